//! Gamma variates in bulk, by the method of Marsaglia and Tsang, with the same bits on every CPU.
//!
//! Everything is plain `f32` arithmetic in loops over slices, which the compiler vectorises and may
//! neither fuse nor reorder. The logarithm and the sine are short series for that reason.
//!
//! A normal variate makes a *proposal*. Its *cost* is minus the logarithm of its chance of being
//! accepted, and it is accepted if an exponential variate, the *budget*, exceeds that. What is left
//! of the budget is exponential again, so one serves until a proposal is rejected:
//!
//! ```text
//!   costs             0.02   0.10   0.75   0.01
//!   budget   0.60     0.58   0.48  spent
//!   drawn again                     1.30   1.29
//! ```

use crate::engine::Stream;
use std::f32::consts::{FRAC_1_SQRT_2, LN_2, PI};

/// A cost that is certain to be rejected.
pub(crate) const CERTAIN: f32 = 1e9;
/// The `d` of a shape of 1. The method's constants are `d = shape − 1/3` and `c = 1 / √(9 d)`.
pub(crate) const FIRST_D: f32 = 1.0 - 1.0 / 3.0;

#[inline(always)]
pub(crate) fn c_of(d: f32) -> f32 {
    1.0 / (9.0 * d).sqrt()
}

/// The natural logarithm of a positive number, to about seven digits.
#[inline(always)]
fn ln(x: f32) -> f32 {
    let exponent = (x.to_bits() as i32 - FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let mantissa = f32::from_bits((x.to_bits() as i32 - (exponent << 23)) as u32);
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    let t = s * s;
    exponent as f32 * LN_2 + s * (2.0 + t * (2.0 / 3.0 + t * (2.0 / 5.0 + t * (2.0 / 7.0))))
}

/// An exponential variate from 32 random bits.
#[inline(always)]
pub(crate) fn exponential_of(bits: u32) -> f32 {
    -ln(((bits >> 1) as i32 as f32 + 0.5) / (1u32 << 31) as f32)
}

/// Two normal variates by the method of Box and Muller, with 21 bits for a radius and 11 for an angle.
#[inline(always)]
fn normals_of(bits: u32) -> [f32; 2] {
    // Half a turn, and a random sign for the other half.
    let radius = (2.0 * exponential_of(bits & !0x7ff | 0x400)).sqrt();
    let radius = f32::from_bits(radius.to_bits() ^ bits << 31);
    let angle = ((bits >> 1 & 0x3ff) as i32 as f32 - 511.5) * (PI / 1024.0);
    let t = angle * angle;
    let sine_over_angle =
        1.0 - t * (1.0 / 6.0 - t * (1.0 / 120.0 - t * (1.0 / 5040.0 - t * (1.0 / 362_880.0))));
    let late_terms = 1.0 / 720.0 - t * (1.0 / 40_320.0 - t * (1.0 / 3_628_800.0));
    let cosine = 1.0 - t * (0.5 - t * (1.0 / 24.0 - t * late_terms));
    [radius * angle * sine_over_angle, radius * cosine]
}

pub(crate) struct Proposal<T> {
    pub variate: T,
    pub cost: T,
}

#[inline(always)]
fn propose(d: f32, c: f32, normal: f32) -> Proposal<f32> {
    let root = 1.0 + c * normal;
    let w = root - 1.0;
    let cost = 3.0 * d * (w * (1.0 - w * (0.5 - w * (1.0 / 3.0))) - ln(root.abs()));
    Proposal { variate: d * root * root * root, cost: if root > 0.0 { cost } else { CERTAIN } }
}

/// What replaces a rejected proposal. It is rejected too unless some of its new budget is left.
pub(crate) struct Retry {
    pub variate: f32,
    pub budget: f32,
}

/// `low` and `high` are the halves of a random word.
#[inline(always)]
pub(crate) fn retry(d: f32, c: f32, [low, high]: [u32; 2]) -> Retry {
    let [normal, _] = normals_of(low);
    let Proposal { variate, cost } = propose(d, c, normal);
    Retry { variate, budget: exponential_of(high) - cost }
}

/// Independent gamma variates, each with a shape of its own that is at least 1.
///
/// Several days can draw at once, each from its own stream. Variate `i` of day `day` is then at
/// `i × days + day`, so that the same loops fill their vectors with days.
pub(crate) struct Gammas {
    pub d: Vec<f32>,
    pub c: Vec<f32>,
    /// For each day, 32 random bits for its budget and 32 for every two variates.
    pub bits: Vec<u32>,
    normals: Vec<f32>,
    pub variates: Vec<f32>,
    pub costs: Vec<f32>,
}

impl Gammas {
    /// For each of so many `days`, `len` variates of shape 1.
    pub fn new(len: usize, days: usize) -> Self {
        let pairs = len.div_ceil(2);
        Self {
            d: vec![FIRST_D; len * days],
            c: vec![c_of(FIRST_D); len * days],
            bits: vec![0; (1 + pairs).next_multiple_of(2) * days],
            normals: vec![0.0; 2 * pairs * days],
            variates: vec![0.0; len * days],
            costs: vec![0.0; len * days],
        }
    }

    /// Sets every shape to 1.
    pub fn reset(&mut self) {
        self.d.fill(FIRST_D);
        self.c.fill(c_of(FIRST_D));
    }

    #[inline]
    pub fn set_shape(&mut self, index: usize, shape: f32) {
        self.d[index] = shape - 1.0 / 3.0;
        self.c[index] = c_of(self.d[index]);
    }

    /// Adds one to a shape.
    #[inline]
    pub fn raise_shape(&mut self, index: usize) {
        self.d[index] += 1.0;
        self.c[index] = c_of(self.d[index]);
    }

    /// Draws every variate of a single day afresh.
    #[inline(always)]
    pub fn draw(&mut self, stream: &mut Stream) -> &[f32] {
        // A copy stays in registers.
        let mut copy = stream.clone();
        let mut next_word = || {
            let word = copy.next_u64();
            [word as u32, (word >> 32) as u32]
        };
        self.bits.as_chunks_mut().0.fill_with(&mut next_word);
        self.propose_all(1);
        let mut budget = exponential_of(self.bits[0]);
        for (index, cost) in self.costs.iter().enumerate() {
            budget -= cost;
            while budget <= 0.0 {
                let retry = retry(self.d[index], self.c[index], next_word());
                self.variates[index] = retry.variate;
                budget = retry.budget;
            }
        }
        *stream = copy;
        &self.variates
    }

    /// Makes a proposal for every variate, from the `bits` of so many `days`.
    #[inline(always)]
    pub fn propose_all(&mut self, days: usize) {
        self.make_normals(days);
        self.make_proposals();
    }

    #[inline(always)]
    fn make_normals(&mut self, days: usize) {
        let pairs = self.normals.len() / 2;
        let (sines, cosines) = self.normals.split_at_mut(pairs);
        for ((&bits, sine), cosine) in self.bits[days..].iter().zip(sines).zip(cosines) {
            [*sine, *cosine] = normals_of(bits);
        }
    }

    #[inline(always)]
    fn make_proposals(&mut self) {
        // Slices of one known length need no checks, which lets the loop be vectorised.
        let len = self.d.len();
        let c = &self.c[..len];
        let normals = &self.normals[..len];
        let variates = &mut self.variates[..len];
        let costs = &mut self.costs[..len];
        for (index, &d) in self.d.iter().enumerate() {
            let proposal = propose(d, c[index], normals[index]);
            variates[index] = proposal.variate;
            costs[index] = proposal.cost;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHAPES: [f32; 20] = [
        1.0, 1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 4.0, 5.0, 7.0, 10.0, 20.0, 50.0, 100.0, 300.0, 1.0, 1.0,
        2.0, 500.0, 1.0,
    ];

    #[test]
    fn variates_follow_the_gamma_distribution() {
        // For a whole shape, the distribution function is one less a Poisson sum.
        let below = |shape: f32, x: f64| {
            1.0 - (0..shape as u32)
                .map(|k| (f64::from(k) * x.ln() - x - libm::lgamma(f64::from(k + 1))).exp())
                .sum::<f64>()
        };
        let mut gammas = Gammas::new(SHAPES.len(), 1);
        for (index, shape) in SHAPES.into_iter().enumerate() {
            gammas.set_shape(index, shape);
        }
        let mut stream = Stream::new(1);
        let draws: Vec<_> = (0..200_000).map(|_| gammas.draw(&mut stream).to_vec()).collect();
        for (index, shape) in SHAPES.into_iter().enumerate() {
            for deviations in [-0.9, -0.3, 0.5, 2.5] {
                let x = shape + deviations * shape.sqrt();
                let share =
                    draws.iter().filter(|draw| draw[index] < x).count() as f64 / draws.len() as f64;
                assert!(
                    (share - below(shape, x.into())).abs() < 0.004,
                    "shape {shape} at {x}: {share}"
                );
            }
        }
    }
}

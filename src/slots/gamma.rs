//! Gamma variates in bulk, with the same bits on every CPU.
//!
//! Everything is plain `f32` arithmetic in loops over slices, which the compiler vectorises and may
//! neither fuse nor reorder. The logarithm and the sine are short series for that reason.
//!
//! Several days can draw at once, each from its own stream. Variate `i` of day `day` is then at
//! `i × days + day`, so that the same loops fill their vectors with days.

use crate::engine::Stream;
use crate::engine::simd::MAX_LANES;
use std::f32::consts::{FRAC_1_SQRT_2, LN_2, PI};

/// A cost that is certain to be rejected.
const CERTAIN: f32 = 1e9;

/// The natural logarithm of a positive number, to about seven digits.
#[inline(always)]
fn ln(x: f32) -> f32 {
    let exponent = (x.to_bits() as i32 - FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let mantissa = f32::from_bits((x.to_bits() as i32 - (exponent << 23)) as u32);
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    let t = s * s;
    exponent as f32 * LN_2 + s * (2.0 + t * (2.0 / 3.0 + t * (2.0 / 5.0 + t * (2.0 / 7.0))))
}

#[inline(always)]
fn exponential_of(bits: u32) -> f32 {
    -ln(((bits >> 1) as i32 as f32 + 0.5) / (1u32 << 31) as f32)
}

pub(super) fn exponential(stream: &mut Stream) -> f32 {
    exponential_of(stream.next_u64() as u32)
}

/// Two normal variates by the method of Box and Muller, with 21 bits for a radius and 11 for an angle.
#[inline(always)]
fn normals_of(bits: u32) -> (f32, f32) {
    // Half a turn, and a random sign for the other half.
    let radius = (2.0 * exponential_of(bits & !0x7ff | 0x400)).sqrt();
    let radius = f32::from_bits(radius.to_bits() ^ bits << 31);
    let angle = ((bits >> 1 & 0x3ff) as i32 as f32 - 511.5) * (PI / 1024.0);
    let t = angle * angle;
    let sine =
        1.0 - t * (1.0 / 6.0 - t * (1.0 / 120.0 - t * (1.0 / 5040.0 - t * (1.0 / 362_880.0))));
    let rest = 1.0 / 720.0 - t * (1.0 / 40_320.0 - t * (1.0 / 3_628_800.0));
    (radius * angle * sine, radius * (1.0 - t * (0.5 - t * (1.0 / 24.0 - t * rest))))
}

/// Marsaglia and Tsang's proposal from a normal variate, and its cost: minus the logarithm of its
/// chance of being accepted.
#[inline(always)]
fn propose(d: f32, c: f32, normal: f32) -> (f32, f32) {
    let root = 1.0 + c * normal;
    let w = root - 1.0;
    let cost = 3.0 * d * (w * (1.0 - w * (0.5 - w * (1.0 / 3.0))) - ln(root.abs()));
    (d * root * root * root, if root > 0.0 { cost } else { CERTAIN })
}

/// A variate in place of one that was rejected, and what is left of the budget that accepted it.
#[cold]
fn redraw(d: f32, c: f32, stream: &mut Stream) -> (f32, f32) {
    loop {
        let word = stream.next_u64();
        let (variate, cost) = propose(d, c, normals_of(word as u32).0);
        let budget = exponential_of((word >> 32) as u32) - cost;
        if budget > 0.0 {
            return (variate, budget);
        }
    }
}

/// Independent gamma variates, each with a shape of its own that is at least 1.
pub(super) struct Gammas {
    /// The method's two constants, by shape.
    d: Vec<f32>,
    c: Vec<f32>,
    /// For each day, 32 random bits for its budget and 32 for every two variates.
    bits: Vec<u32>,
    normals: Vec<f32>,
    variates: Vec<f32>,
    costs: Vec<f32>,
}

impl Gammas {
    /// For each of up to [`MAX_LANES`] days, `len` variates of shape 1.
    pub fn new(len: usize, days: usize) -> Self {
        let (zeros, pairs) = (vec![0.0; len * days], len.div_ceil(2));
        let mut gammas = Self {
            d: zeros.clone(),
            c: zeros.clone(),
            bits: vec![0; (1 + pairs).next_multiple_of(2) * days],
            normals: vec![0.0; 2 * pairs * days],
            variates: zeros.clone(),
            costs: zeros,
        };
        gammas.reset();
        gammas
    }

    /// Sets every shape to 1.
    pub fn reset(&mut self) {
        (0..self.d.len()).for_each(|index| self.set_shape(index, 1.0));
    }

    pub fn set_shape(&mut self, index: usize, shape: f32) {
        self.set_d(index, shape - 1.0 / 3.0);
    }

    /// Adds one to a shape.
    #[inline(always)]
    pub fn raise_shape(&mut self, index: usize) {
        self.set_d(index, self.d[index] + 1.0);
    }

    #[inline(always)]
    fn set_d(&mut self, index: usize, d: f32) {
        (self.d[index], self.c[index]) = (d, 1.0 / (9.0 * d).sqrt());
    }

    /// Draws every variate afresh. `streams` has one for each day.
    ///
    /// A proposal is accepted if an exponential variate, the budget, exceeds its cost. What is left
    /// of the budget is exponential again, so one serves until a proposal is rejected.
    #[inline(always)]
    pub fn draw(&mut self, streams: &mut [Stream]) -> &[f32] {
        let (days, len) = (streams.len(), self.d.len());
        fill(streams, &mut self.bits);
        let ((for_budgets, for_normals), half) = (self.bits.split_at(days), self.normals.len() / 2);
        let (sines, cosines) = self.normals.split_at_mut(half);
        for ((&bits, sine), cosine) in for_normals.iter().zip(sines).zip(cosines) {
            (*sine, *cosine) = normals_of(bits);
        }
        let (d, c, normals) = (&self.d[..len], &self.c[..len], &self.normals[..len]);
        let (variates, costs) = (&mut self.variates[..len], &mut self.costs[..len]);
        for index in 0..len {
            (variates[index], costs[index]) = propose(d[index], c[index], normals[index]);
        }

        let budgets = &mut [0.0; MAX_LANES][..days];
        for (budget, &bits) in budgets.iter_mut().zip(for_budgets) {
            *budget = exponential_of(bits);
        }
        for (variate, costs) in costs.chunks_exact(days).enumerate() {
            let mut is_any_spent = false;
            for day in 0..days {
                budgets[day] -= costs[day];
                is_any_spent |= budgets[day] <= 0.0;
            }
            if is_any_spent {
                for day in 0..days {
                    let index = variate * days + day;
                    if budgets[day] <= 0.0 {
                        (variates[index], budgets[day]) =
                            redraw(d[index], c[index], &mut streams[day]);
                    }
                }
            }
        }
        variates
    }
}

#[inline(always)]
fn fill(streams: &mut [Stream], bits: &mut [u32]) {
    let days = streams.len();
    for (day, kept) in streams.iter_mut().enumerate() {
        let mut stream = kept.clone();
        for two_rows in bits.chunks_exact_mut(2 * days) {
            let word = stream.next_u64();
            (two_rows[day], two_rows[days + day]) = (word as u32, (word >> 32) as u32);
        }
        *kept = stream;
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
        let (mut gammas, mut streams) = (Gammas::new(SHAPES.len(), 1), [Stream::new(1)]);
        SHAPES.iter().enumerate().for_each(|(index, &shape)| gammas.set_shape(index, shape));
        let draws: Vec<_> = (0..200_000).map(|_| gammas.draw(&mut streams).to_vec()).collect();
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

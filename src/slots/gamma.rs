//! Gamma variates in bulk, with the same bits on every CPU.
//!
//! Everything is plain `f32` arithmetic in loops over sixteen lanes, which the compiler vectorises
//! and may neither fuse nor reorder. The logarithm and the sine are short series for that reason.

use crate::engine::Stream;
use crate::engine::simd::{Backend, vectorize};
use std::f32::consts::{FRAC_1_SQRT_2, LN_2, PI};
use std::hint::select_unpredictable;

const LANES: usize = 16;
type Lanes = [f32; LANES];
/// The normal variates that are made at once.
const POOL: usize = 512;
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
fn uniform_of(bits: u32) -> f32 {
    ((bits >> 1) as i32 as f32 + 0.5) / (1u32 << 31) as f32
}

#[inline(always)]
fn exponential_of(bits: u32) -> f32 {
    -ln(uniform_of(bits))
}

pub(super) fn exponential(stream: &mut Stream) -> f32 {
    exponential_of(stream.next_u64() as u32)
}

/// Fills `pool` by the method of Box and Muller, with 21 bits for a radius and 11 for an angle.
#[inline(always)]
fn fill_normals(stream: &mut Stream, pool: &mut [f32; POOL]) {
    let mut draws = [0; POOL / 2];
    for pair in draws.as_chunks_mut::<2>().0 {
        let word = stream.next_u64();
        *pair = [word as u32, (word >> 32) as u32];
    }
    for (index, bits) in draws.into_iter().enumerate() {
        // Half a turn, and a random sign for the other half.
        let radius = (2.0 * exponential_of(bits & !0x7ff | 0x400)).sqrt();
        let radius = f32::from_bits(radius.to_bits() ^ bits << 31);
        let angle = ((bits >> 1 & 0x3ff) as i32 as f32 - 511.5) * (PI / 1024.0);
        let t = angle * angle;
        pool[index] = radius
            * angle
            * (1.0
                - t * (1.0 / 6.0 - t * (1.0 / 120.0 - t * (1.0 / 5040.0 - t * (1.0 / 362_880.0)))));
        pool[index + POOL / 2] = radius
            * (1.0
                - t * (0.5
                    - t * (1.0 / 24.0
                        - t * (1.0 / 720.0 - t * (1.0 / 40_320.0 - t * (1.0 / 3_628_800.0))))));
    }
}

#[inline(always)]
fn c_of(d: f32) -> f32 {
    1.0 / (9.0 * d).sqrt()
}

/// Marsaglia and Tsang's proposal from a normal variate, and a bound on its [`cost`].
#[inline(always)]
fn propose(d: f32, c: f32, normal: f32) -> (f32, f32) {
    let (root, w) = (1.0 + c * normal, c * normal);
    let bound = 0.75 * d * (w * w) * (w * w) * (1.0 + (w.abs() - w));
    (d * root * root * root, if root > 0.3 { bound } else { CERTAIN })
}

/// Minus the logarithm of a proposal's chance of being accepted.
#[inline(always)]
fn cost(d: f32, c: f32, normal: f32) -> f32 {
    let root = 1.0 + c * normal;
    let w = root - 1.0;
    let cost = 3.0 * d * (w * (1.0 - w * (0.5 - w * (1.0 / 3.0))) - ln(root.abs()));
    if root > 0.0 { cost } else { CERTAIN }
}

/// Independent gamma variates, each with a shape of its own that is at least 1.
pub(super) struct Gammas {
    len: usize,
    /// The method's two constants, by shape. Both are 0 in the padding.
    d: Vec<Lanes>,
    c: Vec<Lanes>,
    variates: Vec<Lanes>,
    /// The normal variates behind the proposals.
    proposals: Vec<Lanes>,
    pool: Box<[f32; POOL]>,
    used: usize,
    /// The variate whose shape is still to be raised by one.
    raised: Option<usize>,
    backend: Backend,
}

impl Gammas {
    /// `len` variates of shape 1.
    pub fn new(len: usize) -> Self {
        let zeros = vec![[0.0; LANES]; len.div_ceil(LANES)];
        let (d, c, variates) = (zeros.clone(), zeros.clone(), zeros.clone());
        let mut gammas = Self {
            len,
            d,
            c,
            variates,
            proposals: zeros,
            pool: Box::new([0.0; POOL]),
            used: POOL,
            raised: None,
            backend: Backend::chosen(),
        };
        gammas.reset();
        gammas
    }

    /// Sets every shape to 1, and forgets the random numbers drawn ahead.
    pub fn reset(&mut self) {
        (0..self.len).for_each(|index| self.set_shape(index, 1.0));
        (self.used, self.raised) = (POOL, None);
    }

    pub fn set_shape(&mut self, index: usize, shape: f32) {
        self.set_d(index, shape - 1.0 / 3.0);
    }

    fn set_d(&mut self, index: usize, d: f32) {
        (self.d.as_flattened_mut()[index], self.c.as_flattened_mut()[index]) = (d, c_of(d));
    }

    /// Adds one to a shape. The next draw does that in its lanes, having taken the square root before
    /// it knows which lane needs it: the draw would otherwise wait for it.
    #[inline]
    pub fn raise_shape(&mut self, index: usize) {
        if let Some(earlier) = self.raised.replace(index) {
            self.set_d(earlier, self.d.as_flattened()[earlier] + 1.0);
        }
    }

    /// Sixteen normal variates, of which the first `count` are used up.
    #[inline(always)]
    fn normals(&mut self, count: usize, stream: &mut Stream) -> Lanes {
        if self.used + LANES > POOL {
            self.refill(stream);
        }
        let normals = *self.pool[self.used..].first_chunk().unwrap_or(&[0.0; LANES]);
        self.used += count;
        normals
    }

    #[inline(never)]
    fn refill(&mut self, stream: &mut Stream) {
        vectorize!(self.backend, _ => fill_normals(stream, &mut self.pool));
        self.used = 0;
    }

    /// A proposal is accepted if an exponential variate exceeds its cost. What is left of that
    /// variate is exponential again, so one serves until a proposal is rejected. Mostly it exceeds
    /// the sum of all the bounds, which shows without a logarithm, as −ln u > 1 − u.
    pub fn draw(&mut self, stream: &mut Stream) -> &[f32] {
        vectorize!(self.backend, _ => {
            let (bound, bits) = (self.propose_all(stream), stream.next_u64() as u32);
            if bound >= 1.0 - uniform_of(bits) {
                self.settle(exponential_of(bits), stream);
            }
        });
        &self.variates.as_flattened()[..self.len]
    }

    /// Returns a bound on the total cost.
    #[inline(always)]
    fn propose_all(&mut self, stream: &mut Stream) -> f32 {
        let (mut totals, raised) =
            ([0.0; LANES], self.raised.take().map_or(u32::MAX, |index| index as u32));
        for chunk in 0..self.d.len() {
            let normals = self.normals(LANES.min(self.len - chunk * LANES), stream);
            let (mut d, mut c, mut variates) = (self.d[chunk], self.c[chunk], [0.0; LANES]);
            for lane in 0..LANES {
                let is_raised = (chunk * LANES + lane) as u32 == raised;
                c[lane] = select_unpredictable(is_raised, c_of(d[lane] + 1.0), c[lane]);
                d[lane] += f32::from(is_raised);
                let (variate, bound) = propose(d[lane], c[lane], normals[lane]);
                (variates[lane], totals[lane]) = (variate, totals[lane] + bound);
            }
            (self.d[chunk], self.c[chunk]) = (d, c);
            (self.variates[chunk], self.proposals[chunk]) = (variates, normals);
        }
        sum(totals)
    }

    /// Pays each proposal's cost out of `budget`, and replaces those that it does not cover.
    #[inline(always)]
    fn settle(&mut self, mut budget: f32, stream: &mut Stream) {
        for chunk in 0..self.d.len() {
            let (d, c, normals, mut costs) =
                (self.d[chunk], self.c[chunk], self.proposals[chunk], [0.0; LANES]);
            for lane in 0..LANES {
                costs[lane] = cost(d[lane], c[lane], normals[lane]);
            }
            if budget > sum(costs) {
                budget -= sum(costs);
                continue;
            }
            for lane in 0..LANES.min(self.len - chunk * LANES) {
                budget -= costs[lane];
                while budget <= 0.0 {
                    let normal = self.normals(1, stream)[0];
                    self.variates[chunk][lane] = propose(d[lane], c[lane], normal).0;
                    budget = exponential(stream) - cost(d[lane], c[lane], normal);
                }
            }
        }
    }
}

/// Adds lanes by halves, as vectors do.
#[inline(always)]
pub(super) fn sum(lanes: Lanes) -> f32 {
    let eight: [f32; 8] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 8]);
    let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHAPES: [f32; 20] = [
        1.0, 1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 4.0, 5.0, 7.0, 10.0, 20.0, 50.0, 100.0, 300.0, 1.0, 1.0,
        2.0, 500.0, 1.0,
    ];

    fn gammas(backend: Backend) -> Gammas {
        let mut gammas = Gammas { backend, ..Gammas::new(SHAPES.len()) };
        SHAPES.iter().enumerate().for_each(|(index, &shape)| gammas.set_shape(index, shape));
        gammas
    }

    #[test]
    fn variates_follow_the_gamma_distribution() {
        // For a whole shape, the distribution function is one less a Poisson sum.
        let below = |shape: f32, x: f64| {
            1.0 - (0..shape as u32)
                .map(|k| (f64::from(k) * x.ln() - x - libm::lgamma(f64::from(k + 1))).exp())
                .sum::<f64>()
        };
        let (mut gammas, mut stream) = (gammas(Backend::chosen()), Stream::new(1));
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

    #[test]
    fn the_bound_is_never_under_the_cost() {
        for (d, step) in [0.667f32, 1.667, 9.0, 300.0]
            .into_iter()
            .flat_map(|d| (-600..600).map(move |step| (d, step)))
        {
            let (c, normal) = (c_of(d), step as f32 / 100.0);
            assert!(propose(d, c, normal).1 >= cost(d, c, normal) - 1e-6 * d, "{d} {normal}");
        }
    }

    #[test]
    fn every_back_end_draws_the_same_bits() {
        let draws = |backend| {
            let (mut gammas, mut stream) = (gammas(backend), Stream::new(1));
            (0..2000).flat_map(|_| gammas.draw(&mut stream).to_vec()).collect::<Vec<_>>()
        };
        assert!(
            Backend::available()
                .into_iter()
                .all(|backend| draws(backend) == draws(Backend::chosen()))
        );
    }
}

//! A gamma variate as a polynomial in a normal one.
//!
//! Let `x` be the quantile of the gamma distribution that matches the quantile `z` of the normal.
//! Its eighth root is so smooth in `z` that a polynomial `q` of degree 10 follows it:
//!
//! ```text
//!   x = d (1 + q(z))^8        d = shape − 1/3        w = z / √d
//!   q = w / 8 + (f₀ + f₁ w) / d + f₂ w² + … + f₁₀ w¹⁰
//! ```
//!
//! Each `f` is a cubic in `1 / d`. A shape seldom changes, so the terms of its `q` are kept.

use crate::engine::simd::MAX_LANES;
use crate::slots::lanes::Sixteen;
use fearless_simd::prelude::*;

const TERMS: usize = 11;
/// The cubics, from their constant terms on. They were fitted together by least squares, for shapes
/// from 1 up and `z` within ±6.7, the most that a roll gives. An error in `z` weighed as the normal
/// density, plus 0.003 above 0 and 0.0005 below, so that the tails count too.
const CUBICS: [[f32; 4]; TERMS] = [
    [-1.29330e-5, 2.58757e-3, -1.96346e-4, -5.01329e-5],
    [-3.47841e-3, -1.27133e-3, 3.70750e-4, -1.99633e-5],
    [-1.30246e-2, 1.99263e-3, 9.68516e-5, -9.05588e-5],
    [1.20889e-3, -7.00145e-4, 1.74253e-4, -2.59698e-5],
    [3.36797e-5, 1.79230e-4, -1.06291e-4, 2.27126e-5],
    [-6.27840e-5, -3.15158e-6, 1.88945e-5, -4.11052e-6],
    [1.60220e-5, -1.73201e-5, 6.79101e-6, -1.10247e-6],
    [-2.74475e-7, 3.12436e-6, -2.53081e-6, 5.68302e-7],
    [-4.38379e-7, 3.70658e-7, -7.30627e-8, -3.82037e-9],
    [2.56908e-8, -7.39914e-8, 5.62208e-8, -1.32749e-8],
    [3.21444e-9, -1.48564e-9, -1.04231e-9, 5.29519e-10],
];
/// Keeps the terms of large shapes clear of the subnormal numbers, which are slow.
const LEAST_POWER: f32 = 1e-15;

/// The quantile functions of sixteen gamma distributions.
#[derive(Clone, Default)]
pub(super) struct Quantiles {
    d: Sixteen<f32>,
    /// Of `q`, as a polynomial in `z`.
    terms: [Sixteen<f32>; TERMS],
}

impl Quantiles {
    /// It takes effect at the next [`fit`](Self::fit).
    #[inline(always)]
    pub fn set_shape(&mut self, lane: usize, shape: f32) {
        self.d[lane] = shape - 1.0 / 3.0;
    }

    #[inline(always)]
    pub fn copy_fitted(&mut self, lane: usize, from: &Self) {
        self.d[lane] = from.d[lane];
        for (terms, theirs) in self.terms.iter_mut().zip(&from.terms) {
            terms[lane] = theirs[lane];
        }
    }

    /// Works out the terms from the shapes, each of which is at least 1.
    #[inline(always)]
    pub fn fit<S: Simd>(&mut self, simd: S) {
        for first in (0..MAX_LANES).step_by(S::f32s::LEN) {
            let inverse = S::f32s::splat(simd, 1.0) / self.d.load::<S, S::f32s>(simd, first);
            let root = inverse.sqrt();
            let f = |[a, b, c, d]: [f32; 4]| ((inverse * d + c) * inverse + b) * inverse + a;
            self.terms[0].store(f(CUBICS[0]) * inverse, first);
            self.terms[1].store((f(CUBICS[1]) * inverse + 0.125) * root, first);
            let mut power = inverse;
            for (terms, cubic) in self.terms[2..].iter_mut().zip(&CUBICS[2..]) {
                terms.store(f(*cubic) * power.max(LEAST_POWER), first);
                power *= root;
            }
        }
    }

    /// `q(z)`, from the lane `first` on.
    #[inline(always)]
    pub fn q<S: Simd>(&self, z: S::f32s, first: usize) -> S::f32s {
        let simd = z.token();
        // The even and the odd terms apart, which need not wait for each other.
        let square = z * z;
        let mut even: S::f32s = self.terms[TERMS - 1].load(simd, first);
        let mut odd: S::f32s = self.terms[TERMS - 2].load(simd, first);
        for half in (0..TERMS / 2).rev() {
            even = even * square + self.terms[2 * half].load::<S, S::f32s>(simd, first);
            if half > 0 {
                odd = odd * square + self.terms[2 * half - 1].load::<S, S::f32s>(simd, first);
            }
        }
        even + odd * z
    }

    /// The gamma variates of these values of `q`.
    #[inline(always)]
    pub fn variates<S: Simd>(&self, q: S::f32s, first: usize) -> S::f32s {
        // The `q` of a large shape is small, and `1 + q` would lose a digit more of it.
        let second_power = q * (q + 2.0) + 1.0;
        let fourth_power = second_power * second_power;
        self.d.load::<S, S::f32s>(q.token(), first) * fourth_power * fourth_power
    }
}

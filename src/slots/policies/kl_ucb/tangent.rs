//! A bracket around a machine's bound, as `ln t` grows.
//!
//! The bound is where `f(q) = n × KL(mean, q)` reaches `ln t`. Above the mean `f` is convex, so its
//! tangent at any such point, the *anchor*, reaches `ln t` later: at the *ceiling*.
//!
//! ```text
//!                    f /   . tangent
//!   ln t  ------------+--.+---
//!                   ./ .  |
//!              _ . *  |   |
//!   mean      anchor bound ceiling
//! ```
//!
//! This only rules machines out, with room to spare. So it has a logarithm of its own, which the
//! compiler can put in vectors.

use super::exact::above_bound;
use crate::slots::policies::ranking::Takings;
use std::f64::consts::{FRAC_1_SQRT_2, LN_2};

/// The [slack](Tangent::slack) holds while the curvature times the distance to the anchor is below
/// this. The slope of `f` then changes by under a third on the way.
const MOST_BEND: f64 = 0.25;

/// `ln x` and `ln(1 − x)`. That of 0 is large and finite.
#[derive(Clone, Copy, Default)]
pub(super) struct Logs {
    of_it: f64,
    of_rest: f64,
}

impl Logs {
    #[inline(always)]
    pub fn of(x: f64) -> Self {
        Self { of_it: ln(x), of_rest: ln(1.0 - x) }
    }
}

/// To about 14 digits, by the series of `2 artanh s`, where the mantissa is `(1 + s) / (1 − s)`.
#[inline(always)]
fn ln(x: f64) -> f64 {
    const TERMS: u32 = 9;

    let exponent = (x.to_bits() as i64 - FRAC_1_SQRT_2.to_bits() as i64) >> 52;
    let mantissa = f64::from_bits((x.to_bits() as i64 - (exponent << 52)) as u64);
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    let mut series = 0.0;
    for term in (0..TERMS).rev() {
        series = series * (s * s) + 2.0 / f64::from(2 * term + 1);
    }
    f64::from(exponent as i32) * LN_2 + s * series
}

#[derive(Clone, Copy)]
pub(super) struct Tangent {
    /// The ceiling is `intercept + rise × ln t`.
    intercept: f64,
    rise: f64,
    /// At least `f″ / f′` at the anchor.
    curvature: f64,
    anchor: f64,
    anchor_logs: Logs,
    /// `p ln p + (1 − p) ln(1 − p)` of the mean `p`.
    negentropy: f64,
}

impl Tangent {
    /// It says only that no bound is above 1.
    pub const NONE: Self = Self {
        intercept: 1.0,
        rise: 0.0,
        curvature: f64::INFINITY,
        anchor: 0.0,
        anchor_logs: Logs { of_it: 0.0, of_rest: 0.0 },
        negentropy: 0.0,
    };

    #[inline(always)]
    pub fn ceiling(&self, ln_t: f64) -> f64 {
        self.intercept + self.rise * ln_t
    }

    /// How far the bound can be below the `ceiling`: twice the error of a step of Newton's method.
    #[inline(always)]
    pub fn slack(&self, ceiling: f64) -> f64 {
        let distance = (ceiling - self.anchor).abs();
        let bend = self.curvature * distance;
        if bend < MOST_BEND { bend * distance } else { f64::INFINITY }
    }

    /// Takes in a pull, with the logarithms of the new mean, and keeps the anchor.
    #[inline(always)]
    pub fn update(&mut self, takings: Takings, mean: f64, logs: Logs) {
        self.negentropy = mean * logs.of_it + (1.0 - mean) * logs.of_rest;
        self.touch(takings);
    }

    /// A place for the anchor that is nearer to the bound.
    #[inline(always)]
    pub fn better_anchor(&self, takings: Takings, ln_t: f64) -> f64 {
        match self.ceiling(ln_t) {
            ceiling if self.slack(ceiling).is_finite() => ceiling,
            far => far.min(above_bound(takings.mean(), self.negentropy, ln_t / takings.pulls)),
        }
    }

    #[inline(always)]
    pub fn move_to(&mut self, anchor: f64, logs: Logs, takings: Takings) {
        self.anchor = anchor;
        self.anchor_logs = logs;
        self.touch(takings);
    }

    /// Works out the tangent at the anchor.
    #[inline(always)]
    fn touch(&mut self, takings: Takings) {
        let Takings { pulls, paid } = takings;
        let q = self.anchor;
        let above_mean = pulls * q - paid;
        if paid == pulls {
            // The bound of a machine that has always paid the most is 1.
            *self = Self { anchor: 1.0, curvature: 0.0, ..Self::NONE };
        } else if above_mean <= 0.0 || q == 1.0 {
            *self = Self { negentropy: self.negentropy, ..Self::NONE };
        } else {
            let Logs { of_it, of_rest } = self.anchor_logs;
            let f = pulls * self.negentropy - paid * of_it - (pulls - paid) * of_rest;
            self.rise = q * (1.0 - q) / above_mean;
            self.intercept = q - f * self.rise;
            self.curvature = pulls / above_mean + 1.0 / (1.0 - q);
        }
    }
}

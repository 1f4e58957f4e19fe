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
//! This only rules machines out, with room to spare. So it may use the system's logarithm, which is
//! quick but not the same everywhere.

use super::exact::above_bound;
use crate::slots::policies::ranking::Takings;

/// The [slack](Tangent::slack) holds while the curvature times the distance to the anchor is below
/// this. The slope of `f` then changes by under a third on the way.
const MOST_BEND: f64 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Tangent {
    /// The ceiling is `intercept + rise × ln t`.
    intercept: f64,
    rise: f64,
    /// At least `f″ / f′` at the anchor.
    curvature: f64,
    anchor: f64,
    ln_anchor: f64,
    ln_rest: f64,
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
        ln_anchor: 0.0,
        ln_rest: 0.0,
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

    /// Takes in a pull, and keeps the anchor.
    #[inline(always)]
    pub fn update(&mut self, takings: Takings) {
        let term = |p: f64| p * p.max(f64::MIN_POSITIVE).ln();
        self.negentropy = term(takings.mean()) + term(1.0 - takings.mean());
        self.touch(takings);
    }

    /// Moves the anchor towards the bound.
    #[inline(always)]
    pub fn move_to_bound(&mut self, takings: Takings, ln_t: f64) {
        self.anchor = match self.ceiling(ln_t) {
            ceiling if self.slack(ceiling).is_finite() => ceiling,
            far => far.min(above_bound(takings.mean(), self.negentropy, ln_t / takings.pulls)),
        };
        self.ln_anchor = self.anchor.ln();
        self.ln_rest = (1.0 - self.anchor).ln();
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
            let f = pulls * self.negentropy - paid * self.ln_anchor - (pulls - paid) * self.ln_rest;
            self.rise = q * (1.0 - q) / above_mean;
            self.intercept = q - f * self.rise;
            self.curvature = pulls / above_mean + 1.0 / (1.0 - q);
        }
    }
}

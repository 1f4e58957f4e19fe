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

use super::exact::{above_bound, above_low_bound};
use crate::slots::policies::ranking::{Takings, lesser};
use std::f64::consts::{FRAC_1_SQRT_2, LN_2};

/// The [slack](Tangent::slack) holds while the curvature times the distance to the anchor is below
/// this. The slope of `f` then changes by under a third on the way.
const MOST_BEND: f64 = 0.25;

/// `ln x` and `ln(1 − x)`. That of 0 is large and finite.
#[derive(Clone, Copy)]
pub(super) struct Logs {
    pub of_it: f64,
    pub of_rest: f64,
}

impl Logs {
    #[inline(always)]
    fn of(x: f64) -> Self {
        Self { of_it: ln(x), of_rest: ln(1.0 - x) }
    }
}

/// To within 2e-11, by the series of `2 artanh s`, where the mantissa is `(1 + s) / (1 − s)`. That
/// moves a ceiling by less than the tolerance, also after 10^8 pulls. Below 0 it is nonsense.
#[inline(always)]
fn ln(x: f64) -> f64 {
    let bits = x.to_bits() as i64;
    let exponent = bits.wrapping_sub(FRAC_1_SQRT_2.to_bits() as i64) >> 52;
    let mantissa = f64::from_bits(bits.wrapping_sub(exponent << 52) as u64);
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    let square = s * s;
    // In pairs, which need not wait for each other.
    let pair = |first: f64| 2.0 / first + 2.0 / (first + 2.0) * square;
    let fourth = square * square;
    let series = pair(1.0) + fourth * pair(5.0) + fourth * fourth * pair(9.0);
    f64::from(exponent as i32) * LN_2 + s * series
}

#[derive(Clone, Copy)]
pub(super) struct Tangent {
    /// The ceiling is `intercept + rise × ln t`.
    pub intercept: f64,
    pub rise: f64,
    /// At least `f″ / f′` at the anchor.
    pub curvature: f64,
    pub anchor: f64,
    pub anchor_logs: Logs,
    /// `p ln p + (1 − p) ln(1 − p)` of the mean `p`.
    pub negentropy: f64,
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

    /// Takes in a pull, and moves the anchor at once. It would most often have to be moved for the
    /// next choice anyway. There is no branch here that a vector could not take.
    #[inline(always)]
    pub fn after_pull(self, takings: Takings, ln_t: f64) -> Self {
        let mean = takings.mean();
        let logs = Logs::of(mean);
        let negentropy = mean * logs.of_it + (1.0 - mean) * logs.of_rest;
        let stale = Self::at(self.anchor, self.anchor_logs, takings, negentropy);
        let anchor = lesser(stale.ceiling(ln_t), above_low_bound(mean, ln_t / takings.pulls));
        Self::at(anchor, Logs::of(anchor), takings, negentropy)
    }

    /// A tangent whose anchor is nearer to the bound.
    #[inline(always)]
    pub fn nearer(&self, takings: Takings, ln_t: f64) -> Self {
        let anchor = match self.ceiling(ln_t) {
            ceiling if self.slack(ceiling).is_finite() => ceiling,
            far => far.min(above_bound(takings.mean(), self.negentropy, ln_t / takings.pulls)),
        };
        Self::at(anchor, Logs::of(anchor), takings, self.negentropy)
    }

    /// The tangent at `q`.
    #[inline(always)]
    fn at(q: f64, logs: Logs, takings: Takings, negentropy: f64) -> Self {
        let Takings { pulls, paid } = takings;
        let above_mean = pulls * q - paid;
        let f = pulls * negentropy - paid * logs.of_it - (pulls - paid) * logs.of_rest;
        let inverse = 1.0 / (above_mean * (1.0 - q));
        let rise = q * (1.0 - q) * (1.0 - q) * inverse;
        let curvature = (pulls - paid) * inverse;

        let touches = (above_mean > 0.0) & (q < 1.0);
        // The bound of a machine that has always paid the most is 1, and that needs no slack.
        let no_curvature = if paid == pulls { 0.0 } else { Self::NONE.curvature };
        Self {
            intercept: if touches { q - f * rise } else { Self::NONE.intercept },
            rise: if touches { rise } else { Self::NONE.rise },
            curvature: if touches { curvature } else { no_curvature },
            anchor: if touches { q } else { Self::NONE.anchor },
            anchor_logs: logs,
            negentropy,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::engine::seeded(1000))]

        #[test]
        fn the_logarithm_is_as_close_as_it_says(exact in -30.0..0.0f64) {
            prop_assert!((ln(libm::exp(exact)) - exact).abs() < 2e-11);
        }
    }
}

//! The highest bound, by Newton's method. Between bounds that tie, its roundings decide.
//!
//! The *excess* of a machine at `q` is `KL(mean, q) − ln t / n`, which is negative from its mean up
//! to its bound.

use crate::slots::policies::ranking::{Takings, lesser};

/// A bound `q` is found to within this part of `1 − q`.
pub(super) const TOLERANCE: f64 = 1e-7;
/// The highest value of `q` that is tried, and the least step from one value to the next.
const NEARLY_ONE: f64 = 1.0 - 1e-12;
const LEAST_STEP: f64 = 1e-14;

/// The machine with the highest bound among `contenders`.
///
/// The machine pulled `last` goes first. Its bound is solved for, and another's only if that is seen
/// to be higher.
#[inline(never)]
pub(super) fn highest(takings: &[Takings], contenders: &[usize], last: usize, ln_t: f64) -> usize {
    let first = if contenders.contains(&last) { last } else { contenders[0] };
    let mut best = first;
    let mut solved = BoundSolver::new(takings[best]);
    let mut bound = None;
    for &rival in contenders.iter().filter(|&&rival| rival != first) {
        let level = *bound.get_or_insert_with(|| solved.bound(ln_t));
        // Most rivals have the same takings, and so need no logarithms of their own.
        let is_alike = takings[rival] == solved.takings;
        let machine = if is_alike { solved } else { BoundSolver::new(takings[rival]) };
        if machine.has_bound_above(level, ln_t) {
            best = rival;
            solved = machine;
            bound = is_alike.then_some(level);
        }
    }
    best
}

/// A value that is known to be above the bound of a mean `p`, where `radius` is `ln t / n`.
pub(super) fn above_bound(p: f64, negentropy: f64, radius: f64) -> f64 {
    let near_one = 1.0 - libm::exp((negentropy - radius) / (1.0 - p));
    above_low_bound(p, radius).min(near_one).min(NEARLY_ONE)
}

/// The same with no exponential. It is far off where the bound is near 1.
#[inline(always)]
pub(super) fn above_low_bound(p: f64, radius: f64) -> f64 {
    let by_pinsker = p + (radius / 2.0).sqrt();
    let near_zero = p + radius + (radius * (radius + 2.0 * p)).sqrt();
    lesser(by_pinsker, near_zero)
}

/// A value of `q`, with its logarithms.
#[derive(Clone, Copy)]
struct TrialBound {
    q: f64,
    ln_q: f64,
    ln_rest: f64,
}

#[derive(Clone, Copy)]
struct BoundSolver {
    takings: Takings,
    /// `p ln p + (1 − p) ln(1 − p)` of the mean `p`.
    negentropy: f64,
}

impl BoundSolver {
    fn new(takings: Takings) -> Self {
        let term = |p: f64| if p > 0.0 { p * libm::log(p) } else { 0.0 };
        Self { takings, negentropy: term(takings.mean()) + term(1.0 - takings.mean()) }
    }

    fn excess(&self, level: TrialBound, ln_t: f64) -> f64 {
        let Takings { pulls, paid } = self.takings;
        self.negentropy - (paid * level.ln_q + (pulls - paid) * level.ln_rest + ln_t) / pulls
    }

    fn has_bound_above(&self, level: TrialBound, ln_t: f64) -> bool {
        self.takings.paid > level.q * self.takings.pulls || self.excess(level, ln_t) < 0.0
    }

    /// Comes down on the bound from above.
    fn bound(&self, ln_t: f64) -> TrialBound {
        let p = self.takings.mean();
        let mut q = above_bound(p, self.negentropy, ln_t / self.takings.pulls);
        loop {
            let level = TrialBound { q, ln_q: libm::log(q), ln_rest: libm::log(1.0 - q) };
            let step = self.excess(level, ln_t) * q * (1.0 - q) / (q - p);
            if q <= p || step.is_nan() || step < TOLERANCE * (1.0 - q) + LEAST_STEP {
                return level;
            }
            q -= step;
        }
    }
}

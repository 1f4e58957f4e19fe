//! `explore-commit` in lanes. Each day has the plain policy, which has nothing to do once it commits.

use super::driver::Lanes;
use crate::engine::simd::{MAX_LANES, load};
use crate::slots::day::Day;
use crate::slots::policies::ExploreCommit;
use crate::slots::policy::{Policy, Prize, Setting};
use fearless_simd::prelude::*;

pub(super) struct CommitShared {
    fresh: ExploreCommit,
    /// By outcome.
    prizes: Vec<Prize>,
}

impl CommitShared {
    pub fn new(setting: &Setting, rounds: u32) -> Self {
        Self { fresh: ExploreCommit::new(setting, rounds), prizes: setting.all_prizes().collect() }
    }
}

pub(super) struct CommitLanes<S: Simd> {
    simd: S,
    days: Vec<(ExploreCommit, Day)>,
    /// Of the machines that are pulled next.
    rows: [i32; MAX_LANES],
}

impl<S: Simd> Lanes<S> for CommitLanes<S> {
    type Shared = CommitShared;

    fn new(simd: S, shared: &CommitShared, _: usize, days: &[&Day]) -> Self {
        let first = shared.fresh.next();
        Self {
            simd,
            days: days.iter().map(|&day| (shared.fresh.clone(), day.clone())).collect(),
            rows: std::array::from_fn(|lane| days[lane % days.len()].rows[first].into()),
        }
    }

    #[inline(always)]
    fn choose(&mut self, _: &CommitShared, _: usize) -> S::i32s {
        load(self.simd, &self.rows, 0)
    }

    #[inline(always)]
    fn observe(&mut self, shared: &CommitShared, outcomes: S::i32s) {
        // All the days commit at the same pull.
        if self.days[0].0.has_committed() {
            return;
        }
        let lanes = self.rows.iter_mut().zip(outcomes.as_slice());
        for ((policy, day), (row, &outcome)) in self.days.iter_mut().zip(lanes) {
            policy.observe(policy.next(), shared.prizes[outcome as usize]);
            *row = day.rows[policy.next()].into();
        }
    }
}

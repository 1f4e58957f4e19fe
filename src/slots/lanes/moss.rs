//! `moss` in lanes. Vectors find the highest index, and each day then changes its one machine.

use super::driver::Lanes;
use crate::engine::simd::{MAX_LANES, load, store};
use crate::slots::day::Day;
use crate::slots::policies::{MossRule, Ranking, Takings};
use crate::slots::policy::Setting;
use fearless_simd::prelude::*;

pub(super) struct MossShared {
    rule: MossRule,
    /// By outcome.
    shares: Vec<f64>,
}

impl MossShared {
    pub fn new(setting: &Setting) -> Self {
        let shares = setting.all_prizes().map(|prize| prize.share).collect();
        Self { rule: MossRule::new(setting), shares }
    }
}

/// One machine, on each of the days.
#[derive(Clone)]
#[repr(align(64))]
struct Machine {
    indices: [f64; MAX_LANES],
    takings: [Takings; MAX_LANES],
    rows: [i32; MAX_LANES],
}

pub(super) struct MossLanes<S: Simd> {
    simd: S,
    machines: Vec<Machine>,
    chosen: [i64; MAX_LANES],
}

impl<S: Simd> Lanes<S> for MossLanes<S> {
    type Shared = MossShared;

    #[inline(always)]
    fn new(simd: S, _: &MossShared, machines: usize, days: &[&Day]) -> Self {
        let untried = |machine: usize| Machine {
            indices: [Ranking::UNTRIED; MAX_LANES],
            takings: [Takings::default(); MAX_LANES],
            rows: std::array::from_fn(|lane| days[lane % days.len()].rows[machine].into()),
        };
        Self { simd, machines: (0..machines).map(untried).collect(), chosen: [0; MAX_LANES] }
    }

    #[inline(always)]
    fn choose(&mut self, _: &MossShared, _: usize) -> S::i32s {
        // Doubles fill two vectors.
        for first_lane in [0, S::f64s::LEN] {
            let mut highest = S::f64s::splat(self.simd, -1.0);
            let mut chosen = S::i64s::splat(self.simd, 0);
            for (number, machine) in (0..).zip(&self.machines) {
                // if index > highest { chosen = number; highest = index }
                let index: S::f64s = load(self.simd, &machine.indices, first_lane);
                chosen = index.simd_gt(highest).select(S::i64s::splat(self.simd, number), chosen);
                highest = highest.max(index);
            }
            store(chosen, &mut self.chosen, first_lane);
        }
        S::i32s::from_fn(self.simd, |lane| self.machines[self.chosen[lane] as usize].rows[lane])
    }

    #[inline(always)]
    fn observe(&mut self, shared: &MossShared, outcomes: S::i32s) {
        for (lane, &outcome) in outcomes.as_slice().iter().enumerate() {
            let machine = &mut self.machines[self.chosen[lane] as usize];
            let takings = machine.takings[lane].add(shared.shares[outcome as usize]);
            machine.indices[lane] = shared.rule.index(takings);
        }
    }
}

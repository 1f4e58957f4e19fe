//! `epsilon-greedy` and `epsilon-decay` in lanes.
//!
//! Most pulls go to a day's leader, which then stays the leader. So only the leaders are in vectors:
//!
//! ```text
//!   where a day pulled its leader      pulls += 1; paid += worth
//!   one by one, where it did not       add to that machine's takings, and raise the rival to its mean
//!   one by one, where the leader's mean may have sunk to the rival, rank the machines again
//! ```

use super::choices::Choices;
use super::driver::{Lanes, MACHINES};
use crate::engine::combinations::members;
use crate::engine::simd::{MAX_LANES, load, store};
use crate::slots::day::Day;
use crate::slots::policies::{Epsilon, Ranking, Takings};
use crate::slots::policy::Setting;
use fearless_simd::prelude::*;
use fearless_simd::{f64x8, mask64x8};

/// Vectors compare `paid` with `rival × pulls`, and need no division. This covers the rounding.
const CAUTION: f64 = 1.0 + 1e-12;

pub(super) struct GreedyShared {
    epsilon: Epsilon,
    /// By outcome.
    worths: Vec<f64>,
}

impl GreedyShared {
    pub fn new(setting: &Setting, epsilon: Epsilon) -> Self {
        Self { epsilon, worths: setting.worths() }
    }
}

pub(super) struct GreedyLanes<S: Simd> {
    choices: Choices<S>,
    chosen: S::u32s,
    leaders: Leaders,
}

impl<S: Simd> Lanes<S> for GreedyLanes<S> {
    type Shared = GreedyShared;

    #[inline(always)]
    fn new(simd: S, _: &GreedyShared, machines: usize, days: &[&Day]) -> Self {
        Self {
            choices: Choices::new(simd, machines, days),
            chosen: S::u32s::splat(simd, 0),
            leaders: Leaders::new(machines),
        }
    }

    #[inline(always)]
    fn choose(&mut self, shared: &GreedyShared, pulls: usize) -> S::i32s {
        let leaders = load(self.chosen.token(), &self.leaders.machines, 0);
        let explores = self.choices.with_chance(shared.epsilon.after(pulls));
        self.chosen = explores.select(self.choices.any_machines(explores), leaders);
        self.choices.rows_of(self.chosen)
    }

    #[inline(always)]
    fn observe(&mut self, shared: &GreedyShared, outcomes: S::i32s) {
        let simd = outcomes.token();
        let leaders = &mut self.leaders;
        let strays = !self.chosen.simd_eq(load::<S, S::u32s>(simd, &leaders.machines, 0));
        for lane in members(strays.to_bitmask()) {
            let worth = shared.worths[outcomes[lane] as usize];
            leaders.add_to_another(lane, self.chosen[lane] as usize, worth);
        }

        // To the leader, a pull of another machine is no outcome at all.
        let (low, high) = (outcomes | strays.to_vector()).widen();
        let mut in_doubt = 0;
        for (first_lane, outcomes) in [(0, low), (S::f64s::LEN, high)] {
            let mut pulls: S::f64s = load(simd, &leaders.pulls, first_lane);
            let mut paid: S::f64s = load(simd, &leaders.paid, first_lane);
            pulls = outcomes.simd_ge(0).select(pulls + 1.0, pulls);
            for (outcome, &worth) in (1..).zip(&shared.worths[1..]) {
                paid = outcomes.simd_eq(outcome).select(paid + worth, paid);
            }
            store(pulls, &mut leaders.pulls, first_lane);
            store(paid, &mut leaders.paid, first_lane);
            let rivals: S::f64s = load(simd, &leaders.rivals, first_lane);
            in_doubt |= (!paid.simd_gt(rivals * CAUTION * pulls)).to_bitmask() << first_lane;
        }
        for lane in members(in_doubt) {
            leaders.rank_again(simd, lane);
        }
    }
}

/// The leader of each day, and what it takes to replace one.
#[repr(C, align(64))]
struct Leaders {
    pulls: [f64; MAX_LANES],
    paid: [f64; MAX_LANES],
    /// No other machine has a higher mean.
    rivals: [f64; MAX_LANES],
    machines: [u32; MAX_LANES],
    /// For each day and machine. The leader's are stale.
    means: [[f64; MACHINES]; MAX_LANES],
    takings: [[Takings; MACHINES]; MAX_LANES],
}

impl Leaders {
    /// The mean of a machine that does not exist.
    const NO_MEAN: f64 = -1.0;

    fn new(machines: usize) -> Self {
        let mut means = [Self::NO_MEAN; MACHINES];
        means[..machines].fill(Ranking::UNTRIED);
        Self {
            pulls: [0.0; MAX_LANES],
            paid: [0.0; MAX_LANES],
            rivals: [Ranking::UNTRIED; MAX_LANES],
            machines: [0; MAX_LANES],
            means: [means; MAX_LANES],
            takings: Default::default(),
        }
    }

    #[inline(always)]
    fn add_to_another(&mut self, lane: usize, machine: usize, worth: f64) {
        let mean = self.takings[lane][machine].add(worth).mean();
        self.means[lane][machine] = mean;
        self.rivals[lane] = self.rivals[lane].max(mean);
    }

    /// Here a vector holds the machines of one day.
    #[inline(always)]
    fn rank_again<S: Simd>(&mut self, simd: S, lane: usize) {
        let old = self.machines[lane] as usize;
        let takings = Takings { pulls: self.pulls[lane], paid: self.paid[lane] };
        let means = [load(simd, &self.means[lane], 0), load(simd, &self.means[lane], 8)];
        let [low, high] = replaced(means, old, takings.mean_or(Ranking::UNTRIED));
        store(low, &mut self.means[lane], 0);
        store(high, &mut self.means[lane], 8);
        self.takings[lane][old] = takings;

        let highest = low.max(high).reduce_max();
        let at_the_top =
            low.simd_eq(highest).to_bitmask() | high.simd_eq(highest).to_bitmask() << 8;
        let leader = at_the_top.trailing_zeros() as usize;
        let [low, high] = replaced([low, high], leader, Self::NO_MEAN);
        self.rivals[lane] = low.max(high).reduce_max();
        self.machines[lane] = leader as u32;
        self.pulls[lane] = self.takings[lane][leader].pulls;
        self.paid[lane] = self.takings[lane][leader].paid;
    }
}

/// The means of a day's machines, with another for one of them.
#[inline(always)]
fn replaced<S: Simd>([low, high]: [f64x8<S>; 2], machine: usize, mean: f64) -> [f64x8<S>; 2] {
    let simd = low.token();
    let mean = f64x8::splat(simd, mean);
    let place = 1 << machine;
    [
        mask64x8::from_bitmask(simd, place).select(mean, low),
        mask64x8::from_bitmask(simd, place >> 8).select(mean, high),
    ]
}

//! `epsilon-greedy` and `epsilon-decay` in lanes.
//!
//! Most pulls go to a day's leader, which then stays the leader. So only the leaders are in vectors:
//!
//! ```text
//!   where a day pulled its leader      pulls += 1; paid += units
//!   one by one, where it did not       add to that machine's takings, and raise the rival to its mean
//!   one by one, where the leader's mean may have sunk to the rival, rank the machines again
//! ```

use super::Epsilon;
use crate::engine::Stream;
use crate::engine::simd::{Backend, vectorize};
use crate::slots::lanes::{ByDay, LanePolicy, Party, Payouts};
use crate::slots::policies::exploring::LaneExplorer;
use crate::slots::policies::ranking::{Podium, Takings, UNTRIED_INDEX, greater};
use crate::slots::policy::Setting;
use fearless_simd::prelude::*;

/// Vectors compare `paid` with `rival × pulls`, and need no division. This covers the rounding.
const CAUTION: f64 = 1.0 + 1e-12;

pub(crate) struct GreedyLanes {
    backend: Backend,
    epsilon: Epsilon,
    explorer: LaneExplorer,
    machines: usize,
    party: Party,
    leaders: Leaders,
    /// Day after day, for each machine. The leader's are stale.
    takings: Vec<Takings>,
    means: Vec<f64>,
}

/// The leader of each day, and what it takes to replace one.
#[derive(Default)]
struct Leaders {
    machines: ByDay<i32>,
    pulls: ByDay<f64>,
    paid: ByDay<f64>,
    /// No other machine has a higher mean.
    rivals: ByDay<f64>,
}

impl GreedyLanes {
    pub fn new(setting: &Setting, epsilon: Epsilon, backend: Backend) -> Self {
        Self {
            backend,
            epsilon,
            explorer: LaneExplorer::new(setting.machines(), backend),
            machines: setting.machines(),
            party: Party::default(),
            leaders: Leaders::default(),
            takings: Vec::new(),
            means: Vec::new(),
        }
    }

    /// Returns the days that pulled another machine, a bit for each.
    #[inline(always)]
    fn add_to_leaders<S: Simd>(
        &mut self,
        simd: S,
        machines: &ByDay<i32>,
        units: &ByDay<i32>,
    ) -> u64 {
        let leaders = &mut self.leaders;
        let mut stayed = 0;
        for first in self.party.vectors(S::i32s::LEN) {
            let pulled: S::i32s = machines.load(simd, first);
            let stays = pulled.simd_eq(leaders.machines.load::<S, S::i32s>(simd, first));
            stayed |= stays.to_bitmask() << first;
            let units: S::i32s = units.load(simd, first);
            add_widened::<S>(&mut leaders.pulls, stays.to_vector() & 1, first);
            add_widened::<S>(&mut leaders.paid, stays.to_vector() & units, first);
        }
        !stayed
    }

    fn add_to_another(&mut self, day: usize, machine: usize, units: i32) {
        let place = day * self.machines + machine;
        self.means[place] = self.takings[place].add(units.into()).mean();
        self.leaders.rivals[day] = greater(self.leaders.rivals[day], self.means[place]);
    }

    /// The days whose leader may have lost the lead, a bit for each.
    #[inline(always)]
    fn in_doubt<S: Simd>(&self, simd: S) -> u64 {
        let mut still_lead = 0;
        for first in self.party.vectors(S::f64s::LEN) {
            let pulls: S::f64s = self.leaders.pulls.load(simd, first);
            let paid: S::f64s = self.leaders.paid.load(simd, first);
            let rivals: S::f64s = self.leaders.rivals.load(simd, first);
            still_lead |= paid.simd_gt(rivals * CAUTION * pulls).to_bitmask() << first;
        }
        !still_lead
    }

    fn rank_again(&mut self, day: usize) {
        let leaders = &mut self.leaders;
        let takings = &mut self.takings[day * self.machines..][..self.machines];
        let means = &mut self.means[day * self.machines..][..self.machines];
        let old = leaders.machines[day] as usize;
        takings[old] = Takings { pulls: leaders.pulls[day], paid: leaders.paid[day] };
        means[old] = takings[old].mean_or(UNTRIED_INDEX);

        let podium = Podium::of(means.iter().copied());
        leaders.machines[day] = podium.leader as i32;
        leaders.pulls[day] = takings[podium.leader].pulls;
        leaders.paid[day] = takings[podium.leader].paid;
        leaders.rivals[day] = podium.second;
    }
}

/// Adds a vector of whole numbers, none negative, to the `sums` from the day `first` on.
#[inline(always)]
fn add_widened<S: Simd>(sums: &mut ByDay<f64>, numbers: S::i32s, first: usize) {
    // The bits of 2^52 + n are those of 2^52 with n below them.
    const SHIFTER: f64 = (1u64 << 52) as f64;
    let (early, late) = numbers.cast_unsigned().widen();
    for (first, numbers) in [(first, early), (first + S::f64s::LEN, late)] {
        let numbers = (numbers | SHIFTER.to_bits()).bitcast::<S::f64s>() - SHIFTER;
        sums.add(numbers, first);
    }
}

impl LanePolicy for GreedyLanes {
    fn start_days(&mut self, streams: Vec<Stream>) {
        self.party = Party::of(streams.len());
        self.leaders = Leaders { rivals: ByDay::all(UNTRIED_INDEX), ..Leaders::default() };
        self.takings = vec![Takings::default(); streams.len() * self.machines];
        self.means = vec![UNTRIED_INDEX; self.takings.len()];
        self.explorer.start_days(streams);
    }

    fn choose(&mut self, pulls: usize, machines: &mut ByDay<i32>) {
        self.explorer.choose(self.epsilon.after(pulls), &self.leaders.machines, machines);
    }

    fn observe(&mut self, machines: &ByDay<i32>, Payouts { units, .. }: &Payouts) {
        let strays = vectorize!(self.backend, simd => self.add_to_leaders(simd, machines, units));
        for day in self.party.among(strays) {
            self.add_to_another(day, machines[day] as usize, units[day]);
        }
        let in_doubt = vectorize!(self.backend, simd => self.in_doubt(simd));
        for day in self.party.among(in_doubt) {
            self.rank_again(day);
        }
    }
}

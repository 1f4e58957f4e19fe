//! Each machine in turn for so many rounds, and then the one that did best.

use super::ranking::{Takings, UNTRIED_INDEX, first_greatest};
use crate::engine::Stream;
use crate::slots::lanes::{ByDay, LanePolicy, Party, Payouts};
use crate::slots::policy::{Policy, Prize, Setting};

pub(crate) struct ExploreCommit {
    exploring_pulls: usize,
    pulls: usize,
    next: usize,
    takings: Vec<Takings>,
}

impl ExploreCommit {
    pub fn new(setting: &Setting, rounds: u32) -> Self {
        Self {
            exploring_pulls: rounds as usize * setting.machines(),
            pulls: 0,
            next: 0,
            takings: vec![Takings::default(); setting.machines()],
        }
    }

    #[inline]
    fn has_committed(&self) -> bool {
        self.pulls == self.exploring_pulls
    }
}

impl Policy for ExploreCommit {
    fn start_day(&mut self) {
        self.pulls = 0;
        self.next = 0;
        self.takings.fill(Takings::default());
    }

    #[inline]
    fn choose(&mut self, _: &mut Stream) -> usize {
        self.next
    }

    #[inline]
    fn observe(&mut self, machine: usize, prize: Prize) {
        if self.has_committed() {
            return;
        }
        self.takings[machine].add(prize.units.into());
        self.pulls += 1;
        self.next = if self.has_committed() {
            first_greatest(self.takings.iter().map(|takings| takings.mean_or(UNTRIED_INDEX)))
        } else if self.next + 1 == self.takings.len() {
            0
        } else {
            self.next + 1
        };
    }
}

/// All the days explore the same machine at once, and commit at the same pull.
pub(crate) struct ExploreCommitLanes {
    exploring_pulls: usize,
    party: Party,
    /// The units that each machine has paid.
    paid: Vec<ByDay<i64>>,
    /// The machine that is being explored.
    explored: Option<usize>,
}

impl ExploreCommitLanes {
    pub fn new(setting: &Setting, rounds: u32) -> Self {
        Self {
            exploring_pulls: rounds as usize * setting.machines(),
            party: Party::default(),
            paid: vec![ByDay::all(0); setting.machines()],
            explored: None,
        }
    }
}

impl LanePolicy for ExploreCommitLanes {
    fn start_days(&mut self, streams: Vec<Stream>) {
        self.party = Party::of(streams.len());
        self.paid.fill(ByDay::all(0));
    }

    fn choose(&mut self, pulls: usize, machines: &mut ByDay<i32>) {
        self.explored = (pulls < self.exploring_pulls).then(|| pulls % self.paid.len());
        if let Some(machine) = self.explored {
            machines.fill(machine as i32);
        } else if pulls == self.exploring_pulls {
            for day in self.party.days() {
                machines[day] = first_greatest(self.paid.iter().map(|paid| paid[day])) as i32;
            }
        }
    }

    fn observe(&mut self, _: &ByDay<i32>, payouts: &Payouts) {
        let Some(machine) = self.explored else { return };
        let paid = &mut self.paid[machine];
        for day in self.party.days() {
            paid[day] += i64::from(payouts.units[day]);
        }
    }
}

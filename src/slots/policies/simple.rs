//! Policies that explore blindly.

use super::{Ranking, Record};
use crate::engine::Stream;
use crate::slots::{Policy, Prize, Setting};

/// Any machine.
pub(crate) struct Random {
    machines: usize,
}

impl Random {
    pub fn new(setting: &Setting) -> Self {
        Self { machines: setting.machines() }
    }
}

impl Policy for Random {
    fn start_day(&mut self) {}

    #[inline]
    fn choose(&mut self, stream: &mut Stream) -> usize {
        stream.index(self.machines)
    }

    #[inline]
    fn observe(&mut self, _: usize, _: Prize) {}
}

/// Any machine with chance `epsilon`, and otherwise an untried one or the best so far.
pub(crate) struct EpsilonGreedy {
    epsilon: f64,
    ranking: Ranking,
}

impl EpsilonGreedy {
    pub fn new(setting: &Setting, epsilon: f64) -> Self {
        Self { epsilon, ranking: Ranking::new(setting.machines()) }
    }
}

impl Policy for EpsilonGreedy {
    fn start_day(&mut self) {
        self.ranking.clear();
    }

    fn choose(&mut self, stream: &mut Stream) -> usize {
        if stream.fraction() < self.epsilon {
            stream.index(self.ranking.records.len())
        } else {
            self.ranking.first()
        }
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        self.ranking.add(machine, prize.coins(), Record::mean);
    }
}

/// Each machine in turn for so many `rounds`, and then the one that did best.
pub(crate) struct ExploreCommit {
    rounds: usize,
    pulls: usize,
    ranking: Ranking,
}

impl ExploreCommit {
    pub fn new(setting: &Setting, rounds: f64) -> Self {
        Self { rounds: rounds as usize, pulls: 0, ranking: Ranking::new(setting.machines()) }
    }

    fn is_exploring(&self) -> bool {
        self.pulls < self.rounds * self.ranking.records.len()
    }
}

impl Policy for ExploreCommit {
    fn start_day(&mut self) {
        self.pulls = 0;
        self.ranking.clear();
    }

    fn choose(&mut self, _: &mut Stream) -> usize {
        if self.is_exploring() {
            self.pulls % self.ranking.records.len()
        } else {
            self.ranking.first()
        }
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        if self.is_exploring() {
            self.ranking.add(machine, prize.coins(), Record::mean);
            self.pulls += 1;
        }
    }
}

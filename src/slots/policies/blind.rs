//! Policies that explore blindly.

use super::ranking::{Ranking, Takings, first_greatest};
use crate::engine::Stream;
use crate::slots::policy::{Policy, Prize, Setting};

/// Any machine.
#[derive(Clone)]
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

/// The chance of pulling any machine, whatever is known of it.
#[derive(Clone, Copy)]
pub(crate) enum Epsilon {
    Fixed(f64),
    /// `min(1, C K / t)` at pull `t` on `K` machines, after Auer, Cesa-Bianchi and Fischer, whose
    /// `c / d²` is `C`. This is `C K`.
    Decaying(f64),
}

impl Epsilon {
    pub fn decaying(factor: f64, setting: &Setting) -> Self {
        Self::Decaying(factor * setting.machines() as f64)
    }

    /// It may be above 1.
    #[inline]
    pub fn after(self, pulls: usize) -> f64 {
        match self {
            Self::Fixed(epsilon) => epsilon,
            Self::Decaying(blind_pulls) => blind_pulls / (pulls as f64 + 1.0),
        }
    }
}

/// Any machine with chance `epsilon`, and otherwise an untried one or the best so far.
#[derive(Clone)]
pub(crate) struct EpsilonGreedy {
    epsilon: Epsilon,
    pulls: usize,
    takings: Vec<Takings>,
    /// By today's means, after the machines that are untried.
    ranking: Ranking,
}

impl EpsilonGreedy {
    pub fn new(setting: &Setting, epsilon: Epsilon) -> Self {
        Self {
            epsilon,
            pulls: 0,
            takings: vec![Takings::default(); setting.machines()],
            ranking: Ranking::new(setting.machines(), Ranking::UNTRIED),
        }
    }
}

impl Policy for EpsilonGreedy {
    fn start_day(&mut self) {
        self.pulls = 0;
        self.takings.fill(Takings::default());
        self.ranking.reset(Ranking::UNTRIED);
    }

    #[inline]
    fn choose(&mut self, stream: &mut Stream) -> usize {
        if stream.fraction() < self.epsilon.after(self.pulls) {
            stream.index(self.takings.len())
        } else {
            self.ranking.leader()
        }
    }

    #[inline]
    fn observe(&mut self, machine: usize, prize: Prize) {
        self.pulls += 1;
        let takings = self.takings[machine].add(prize.worth);
        self.ranking.set(machine, takings.mean());
    }
}

/// Each machine in turn for so many rounds, and then the one that did best.
#[derive(Clone)]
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

    /// The machine to pull.
    #[inline]
    pub fn next(&self) -> usize {
        self.next
    }

    #[inline]
    pub fn has_committed(&self) -> bool {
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
        self.takings[machine].add(prize.worth);
        self.pulls += 1;
        self.next = if self.has_committed() {
            first_greatest(self.takings.iter().map(|takings| takings.mean_or(Ranking::UNTRIED)))
        } else if self.next + 1 == self.takings.len() {
            0
        } else {
            self.next + 1
        };
    }
}

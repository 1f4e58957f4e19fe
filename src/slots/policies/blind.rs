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

/// The machines in the order of their means today, after those that are untried.
#[derive(Clone)]
struct Means {
    takings: Vec<Takings>,
    ranking: Ranking,
}

impl Means {
    fn new(setting: &Setting) -> Self {
        Self {
            takings: vec![Takings::default(); setting.machines()],
            ranking: Ranking::new(setting.machines(), Ranking::UNTRIED),
        }
    }

    fn clear(&mut self) {
        self.takings.fill(Takings::default());
        self.ranking.reset(Ranking::UNTRIED);
    }

    #[inline]
    fn add(&mut self, machine: usize, prize: Prize) {
        let takings = self.takings[machine].add(prize.worth);
        self.ranking.set(machine, takings.mean());
    }

    /// Any machine with chance `epsilon`, and otherwise the first in the order.
    #[inline]
    fn choose(&self, epsilon: f64, stream: &mut Stream) -> usize {
        if stream.fraction() < epsilon {
            stream.index(self.takings.len())
        } else {
            self.ranking.leader()
        }
    }
}

/// Any machine with chance `epsilon`, and otherwise an untried one or the best so far.
#[derive(Clone)]
pub(crate) struct EpsilonGreedy {
    epsilon: f64,
    means: Means,
}

impl EpsilonGreedy {
    pub fn new(setting: &Setting, epsilon: f64) -> Self {
        Self { epsilon, means: Means::new(setting) }
    }
}

impl Policy for EpsilonGreedy {
    fn start_day(&mut self) {
        self.means.clear();
    }

    #[inline]
    fn choose(&mut self, stream: &mut Stream) -> usize {
        self.means.choose(self.epsilon, stream)
    }

    #[inline]
    fn observe(&mut self, machine: usize, prize: Prize) {
        self.means.add(machine, prize);
    }
}

/// [`EpsilonGreedy`] with a chance of `min(1, C K / t)` at pull `t` on `K` machines, after Auer,
/// Cesa-Bianchi and Fischer, whose `c / d²` is `C`.
#[derive(Clone)]
pub(crate) struct EpsilonDecay {
    /// `C K`: every pull up to this one explores.
    blind_pulls: f64,
    pulls: f64,
    means: Means,
}

impl EpsilonDecay {
    pub fn new(setting: &Setting, factor: f64) -> Self {
        let blind_pulls = factor * setting.machines() as f64;
        Self { blind_pulls, pulls: 0.0, means: Means::new(setting) }
    }
}

impl Policy for EpsilonDecay {
    fn start_day(&mut self) {
        self.pulls = 0.0;
        self.means.clear();
    }

    #[inline]
    fn choose(&mut self, stream: &mut Stream) -> usize {
        self.means.choose(self.blind_pulls / (self.pulls + 1.0), stream)
    }

    #[inline]
    fn observe(&mut self, machine: usize, prize: Prize) {
        self.pulls += 1.0;
        self.means.add(machine, prize);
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
        if self.pulls == self.exploring_pulls {
            return;
        }
        self.takings[machine].add(prize.worth);
        self.pulls += 1;
        self.next = if self.pulls == self.exploring_pulls {
            first_greatest(self.takings.iter().map(|takings| takings.mean_or(Ranking::UNTRIED)))
        } else if self.next + 1 == self.takings.len() {
            0
        } else {
            self.next + 1
        };
    }
}

//! MOSS, after Audibert and Bubeck: the highest `mean + √(max(0, ln(T / (K n))) / n)`, for `T` pulls
//! a day on `K` machines. Prizes count as shares of the largest.

use super::ranking::{Ranking, Takings};
use crate::engine::Stream;
use crate::slots::policy::{Policy, Prize, Setting};

/// What the plain policy and the lane kernel have in common.
pub(crate) struct MossRule {
    /// The second term, for `n` from 0 to the first at which it vanishes.
    bonuses: Vec<f64>,
}

impl MossRule {
    pub fn new(setting: &Setting) -> Self {
        let fair_pulls = setting.fair_pulls();
        let bonus = |pulls: f64| (libm::log(fair_pulls / pulls).max(0.0) / pulls).sqrt();
        Self { bonuses: (0..=fair_pulls.ceil() as u32).map(f64::from).map(bonus).collect() }
    }

    #[inline(always)]
    pub fn index(&self, takings: Takings) -> f64 {
        let pulls = takings.pulls as u32 as usize;
        takings.mean() + self.bonuses[pulls.min(self.bonuses.len() - 1)]
    }
}

pub(crate) struct Moss {
    rule: MossRule,
    takings: Vec<Takings>,
    ranking: Ranking,
}

impl Moss {
    pub fn new(setting: &Setting) -> Self {
        Self {
            rule: MossRule::new(setting),
            takings: vec![Takings::default(); setting.machines()],
            ranking: Ranking::new(setting.machines(), Ranking::UNTRIED),
        }
    }
}

impl Policy for Moss {
    fn start_day(&mut self) {
        self.takings.fill(Takings::default());
        self.ranking.reset(Ranking::UNTRIED);
    }

    #[inline]
    fn choose(&mut self, _: &mut Stream) -> usize {
        self.ranking.leader()
    }

    #[inline]
    fn observe(&mut self, machine: usize, prize: Prize) {
        let takings = self.takings[machine].add(prize.share);
        self.ranking.set(machine, self.rule.index(takings));
    }
}

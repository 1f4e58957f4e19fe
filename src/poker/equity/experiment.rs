//! A question and a method, as an experiment.

use super::method::EquityMethod;
use super::question::Question;
use super::tally::EquityTally;
use crate::engine::{Block, Experiment, TallyError};

/// The fewest trials whose intervals may end a run.
const FEWEST_TRIALS: f64 = 4096.0;
/// The most nominal nanoseconds that are enumerated unasked.
pub(crate) const QUICK_WORK: f64 = 1.2e9;

/// The usual blocks that are sampled when no count is given: about a second's work at most.
const DEFAULT_BLOCKS: u64 = 256;
/// With more parts than this, adding a block to the tally takes about as long as playing a usual one,
/// so a block is so many of those.
const MANY_PARTS: usize = 2000;
const LONG_BLOCK: u64 = 8;

/// The experiment behind `tahur poker equity`, made from a [`Holdem`](crate::poker::Holdem).
#[derive(Debug)]
pub struct Equity {
    pub(crate) question: Question,
    pub(crate) method: Box<dyn EquityMethod>,
}

impl Equity {
    /// Whether it enumerates.
    pub fn is_exact(&self) -> bool {
        self.population().is_some()
    }

    /// The size of a sample for which no count is given.
    pub(crate) fn default_trials(&self) -> u64 {
        DEFAULT_BLOCKS * self.method.trials().block_size()
    }

    /// The nominal nanoseconds of one core that it takes to enumerate. Infinite if it samples.
    pub(crate) fn work(&self) -> f64 {
        self.method.trials().work()
    }
}

impl Experiment for Equity {
    type Tally = EquityTally;

    fn block_size(&self) -> u64 {
        let partition = self.question.partition.as_ref();
        let has_many_parts = partition.is_some_and(|partition| partition.parts > MANY_PARTS);
        self.method.trials().block_size() * if has_many_parts { LONG_BLOCK } else { 1 }
    }

    fn stream(&self) -> u32 {
        if self.is_exact() { 1 } else { 2 }
    }

    fn population(&self) -> Option<u64> {
        self.method.trials().count
    }

    fn run(&self, block: &Block, tally: &mut EquityTally) {
        tally.add(&self.method.play(block), self.is_exact());
    }

    fn merge(&self, total: &mut EquityTally, part: EquityTally) {
        total.merge(part);
    }

    fn margin(&self, tally: &EquityTally) -> Option<f64> {
        let is_too_early = self.is_exact() || tally.weight() < FEWEST_TRIALS;
        Some(if is_too_early { f64::INFINITY } else { tally.widest_margin() })
    }

    fn check(&self, tally: &EquityTally, trials: u64) -> Result<(), TallyError> {
        let has_every_trial = self.is_exact() || tally.weight() == trials as f64;
        TallyError::unless_counts(has_every_trial && tally.answers(&self.question))
    }
}

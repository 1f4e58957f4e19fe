//! How far a run should go, which blocks are its own, and how far it has come.

use super::Experiment;
use serde::{Deserialize, Serialize};
use std::fmt;

/// When a run is complete.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// After this many trials, over all shards.
    Trials(u64),
    /// Once no interval is wider than plus or minus this.
    Precision(f64),
    /// Never: it runs until it is stopped.
    Open,
}

/// Shard `index` of `count` takes the blocks whose number is `index` modulo `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shard {
    pub count: u64,
    pub index: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
    pub const MAX_COUNT: u64 = 1_000_000;

    pub fn new(index: u64, count: u64) -> Option<Self> {
        (index < count && count <= Self::MAX_COUNT).then_some(Self { index, count })
    }

    /// How many of a run's first `trials` trials fall to this shard.
    pub fn share(self, trials: u64, block_size: u64) -> u64 {
        let blocks = trials / block_size;
        let whole = blocks.saturating_sub(self.index).div_ceil(self.count);
        let owns_tail = blocks % self.count == self.index;
        whole * block_size + if owns_tail { trials % block_size } else { 0 }
    }

    /// The number of this shard's `nth` block.
    pub(crate) fn block(self, nth: u64) -> u64 {
        nth * self.count + self.index
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "shard-{}-of-{}", self.index, self.count)
    }
}

/// The first `trials` trials of a shard.
#[derive(Clone, Debug, Default)]
pub struct Progress<T> {
    pub trials: u64,
    /// The tally of the whole blocks.
    pub tally: T,
    /// The tally of a last, short block. It is kept apart so that a longer run can redo it whole.
    pub tail: Option<T>,
}

impl<T> Progress<T> {
    /// The tally of all the trials.
    pub fn into_total<E: Experiment<Tally = T>>(mut self, experiment: &E) -> T {
        if let Some(tail) = self.tail {
            experiment.merge(&mut self.tally, tail);
        }
        self.tally
    }
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Complete,
    OutOfTime,
    Stopped,
}

/// Watches a run, and may stop it.
pub trait Observer<T>: Sync {
    /// Called many times a second. `tally` holds `trials` trials, though not always the first ones.
    fn advanced(&self, _trials: u64, _tally: &T) {}

    /// Called every few seconds, at a point from which the run can continue.
    fn checkpoint(&self, _progress: &Progress<T>) {}

    fn should_stop(&self) -> bool {
        false
    }
}

impl<T> Observer<T> for () {}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::engine::seeded(256))]

        #[test]
        fn a_share_counts_the_trials_of_its_blocks(
            trials in 0..500u64,
            size in 1..20u64,
            count in 1..9u64,
        ) {
            for index in 0..count {
                let own = (0..trials).filter(|trial| trial / size % count == index).count();
                prop_assert_eq!(Shard { index, count }.share(trials, size), own as u64);
            }
        }
    }
}

//! What the engine runs, and the unit in which it runs it.

use super::Stream;
use super::simd::Backend;
use std::ops::Range;

/// Trials that can run in independent blocks. The [module](super) has an example.
pub trait Experiment: Sync {
    /// What the trials add up to. The default is the tally of no trials.
    type Tally: Default + Send;

    /// Adds the trials of `block` to `tally`, which may already hold other blocks.
    fn run(&self, block: &Block, tally: &mut Self::Tally);

    /// Adds `part` to `total`. The outcome must not depend on the order of merging.
    fn merge(&self, total: &mut Self::Tally, part: Self::Tally);

    /// The trials in a block: a few milliseconds' worth. Changing it changes what a seed gives.
    fn block_size(&self) -> u64 {
        1 << 14
    }

    /// The number of trials that exist, if the experiment enumerates them and does not sample.
    fn population(&self) -> Option<u64> {
        None
    }

    /// Half the width of the widest interval of `tally`, for [`Run::until`](super::Run::until).
    fn margin(&self, _tally: &Self::Tally) -> Option<f64> {
        None
    }

    /// Whether each block builds on the tally of the blocks before it. Such blocks run in turn,
    /// and each spreads its own work over the threads.
    #[doc(hidden)]
    fn is_chained(&self) -> bool {
        false
    }
}

/// Consecutive trials with a random stream of their own.
#[derive(Clone, Debug)]
pub struct Block {
    pub(crate) seed: u64,
    pub(crate) number: u64,
    pub(crate) trials: Range<u64>,
    pub(crate) backend: Backend,
}

impl Block {
    /// A run's first block, for tests and benchmarks.
    #[doc(hidden)]
    pub fn first(seed: u64, trials: u64, backend: Backend) -> Self {
        Self { seed, number: 0, trials: 0..trials, backend }
    }

    /// The numbers of the block's trials, counted from the start of the run.
    pub fn trials(&self) -> Range<u64> {
        self.trials.clone()
    }

    /// The block's random stream, from its start.
    pub fn stream(&self) -> Stream {
        Stream::keyed(self.seed, self.number, 0)
    }

    /// One of many further streams of a single trial, whichever block the trial falls in.
    pub(crate) fn trial_stream(&self, trial: u64, purpose: u64) -> Stream {
        Stream::keyed(self.seed, trial, purpose + 1)
    }

    pub(crate) fn len(&self) -> usize {
        (self.trials.end - self.trials.start) as usize
    }
}

//! The unit of threading, checkpointing and sharding.

use super::Stream;
use super::cancel::Limits;
use super::simd::Backend;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Consecutive trials with a random stream of their own.
#[derive(Clone, Debug)]
pub struct Block {
    pub(crate) seed: u64,
    /// The seed, hashed with the experiment's stream number. All draws start from this.
    pub(crate) key: u64,
    pub(crate) number: u64,
    pub(crate) trials: Range<u64>,
    pub(crate) backend: Backend,
    pub(crate) limits: Limits,
    /// Whether the block may have skipped trials.
    pub(crate) gave_up: Arc<AtomicBool>,
}

impl Block {
    /// The first block of a run that nothing cuts short.
    pub(crate) fn first(seed: u64, trials: u64, backend: Backend) -> Self {
        Self {
            seed,
            key: seed,
            number: 0,
            trials: 0..trials,
            backend,
            limits: Limits::default(),
            gave_up: Arc::default(),
        }
    }

    /// The same, of a run whose time was up well before the block began.
    #[cfg(test)]
    pub(crate) fn overdue(seed: u64, trials: u64) -> Self {
        let deadline = Some(std::time::Instant::now() - std::time::Duration::from_secs(1));
        let limits = Limits { deadline, ..Limits::default() };
        Self { limits, ..Self::first(seed, trials, Backend::chosen()) }
    }

    /// The numbers of the block's trials, counted from the start of the run.
    pub fn trials(&self) -> Range<u64> {
        self.trials.clone()
    }

    /// The block's random stream, from its start.
    pub fn stream(&self) -> Stream {
        Stream::keyed(self.key, self.number, 0)
    }

    /// Whether the run no longer waits for this block: its time was up, or it was cancelled, over
    /// half a second ago. A block that can last that long should ask now and then, and return if
    /// so. Its tally is then thrown away. Asking costs about as much as reading the clock.
    pub fn is_abandoned(&self) -> bool {
        let is_overdue = self.limits.are_overdue();
        if is_overdue {
            self.give_up();
        }
        is_overdue
    }

    /// Tells the runner that the block has skipped trials, because the run should stop.
    pub(crate) fn give_up(&self) {
        self.gave_up.store(true, Ordering::Relaxed);
    }

    /// Gives up, and cancels the run.
    pub(crate) fn stop_run(&self) {
        self.limits.cancel.cancel();
        self.give_up();
    }

    pub(crate) fn has_given_up(&self) -> bool {
        self.gave_up.load(Ordering::Relaxed)
    }

    /// One of many further streams of a single trial, whichever block the trial falls in.
    pub(crate) fn trial_stream(&self, trial: u64, purpose: u64) -> Stream {
        Stream::keyed(self.key, trial, purpose + 1)
    }

    pub(crate) fn len(&self) -> usize {
        (self.trials.end - self.trials.start) as usize
    }
}

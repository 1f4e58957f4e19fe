//! Many questions of one kind, as one run.

pub(crate) mod cases;
mod schedule;

pub use cases::{Sweep, SweepError, SweepTally};

use super::{Job, Storable};
use crate::engine::Goal;

impl<E: Storable> Sweep<E> {
    /// The job that runs every case. Small cases run side by side, and a large one on every thread
    /// and with checkpoints of its own. A shard takes every so many cases.
    pub fn job<'callbacks>(&self) -> Job<'_, 'callbacks, Self> {
        let mut job = Job::new(self, Goal::Open);
        job.is_seeded = self.is_seeded();
        job.driver = schedule::advance;
        job
    }
}

//! Stopping a run before its goal.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// How long a block may go on after its run should have stopped. It leaves three quarters of the
/// two seconds that the program promises for saving and reporting.
const GRACE: Duration = Duration::from_millis(500);

/// A way to stop a run from another thread, or from its own progress callback. Clones share one
/// switch, which is never reset.
///
/// ```
/// use tahur::camicia::{Deck, Stats};
/// use tahur::engine::{Cancel, Goal, Run, Stop};
///
/// let cancel = Cancel::new();
/// let run = Run::new(1).cancelled_by(&cancel);
/// let outcome = run.observe(&Stats::random(Deck::STANDARD), Goal::Open, |progress| {
///     if progress.trials >= 100_000 {
///         cancel.cancel();
///     }
/// });
/// assert_eq!(outcome.stop, Stop::Cancelled);
/// assert_eq!(outcome.tally.deals(), outcome.trials);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<OnceLock<Instant>>);

impl Cancel {
    /// A switch that is not yet thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every run that watches this switch to stop.
    pub fn cancel(&self) {
        self.0.get_or_init(Instant::now);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.get().is_some()
    }
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It did all that was asked.
    GoalReached,
    /// Its time was up.
    OutOfTime,
    /// It was cancelled.
    Cancelled,
}

/// What may cut short a run that has started.
#[derive(Clone, Debug, Default)]
pub(crate) struct Limits {
    pub deadline: Option<Instant>,
    pub cancel: Cancel,
}

impl Limits {
    /// Why no further block should start, if none should.
    pub fn reached(&self) -> Option<Stop> {
        if self.cancel.is_cancelled() {
            Some(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Some(Stop::OutOfTime)
        } else {
            None
        }
    }

    /// Whether the blocks that have started are out of grace.
    pub fn are_overdue(&self) -> bool {
        let mut stops = self.deadline.iter().chain(self.cancel.0.get());
        stops.any(|stop| stop.elapsed() > GRACE)
    }
}

//! Keeping every thread busy with cases of any size, which is not known beforehand.
//!
//! For about a second, each thread takes case after case by itself. Then those still under way have
//! shown themselves to be large: they are *set aside*, and finished one by one on all the threads.
//!
//! ```text
//!   thread 1   | 0 | 2 | 3 |  5 …|   1   | 5 |  6  | 8 …
//!   thread 2   |       1       …|   1   | 5 |   7    …
//!                 side by side     together    side by side
//! ```
//!
//! Rows join the tally in the order of the cases, so it always holds a shard's first so many.

use super::cases::{Sweep, SweepTally, rows_of};
use crate::engine::cancel::Limits;
use crate::engine::progress::{Checkpoint, Observer};
use crate::engine::threads::{Threads, on_each};
use crate::engine::wave::WAVE;
use crate::engine::{Goal, Run, Shard, Stop};
use crate::report::sweep::rows::CaseRows;
use crate::store::Storable;
use serde_json::value::to_raw_value;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How long cases run side by side.
const SIDE_BY_SIDE: Duration = Duration::from_secs(1);
/// The cases that may wait behind a large one, which bounds the memory.
const MOST_WAITING: usize = 2048;

/// A case that has begun, and is not yet in the tally.
enum Begun<T> {
    Finished(CaseRows),
    SetAside(Checkpoint<T>),
}

/// What is the same for every case.
struct Schedule<'a, E> {
    sweep: &'a Sweep<E>,
    /// The sweep's seed and back end, without its shard.
    run: Run,
    shard: Shard,
    limits: &'a Limits,
    /// The number of the shard's cases to do.
    last: u64,
}

/// What changes. Cases are counted within the shard.
struct State<'a, T> {
    done: &'a mut Checkpoint<SweepTally>,
    begun: BTreeMap<u64, Begun<T>>,
    /// The first case that has not begun.
    next: u64,
    observer: &'a mut dyn Observer<SweepTally>,
    last_pause: Instant,
}

/// Takes a sweep towards its last case, in place of [`Run::advance`].
pub(super) fn advance<E: Storable>(
    run: &Run,
    sweep: &Sweep<E>,
    done: &mut Checkpoint<SweepTally>,
    goal: Goal,
    limits: &Limits,
    observer: &mut dyn Observer<SweepTally>,
) -> Stop {
    let share = run.share(sweep, goal).unwrap_or(0);
    let last = share.min(run.first.unwrap_or(u64::MAX));
    let mut of_a_case = Run::new(run.seed).on_current_pool();
    of_a_case.backend = run.backend;
    let schedule = Schedule { sweep, run: of_a_case, shard: run.own_shard(), limits, last };
    let next = done.trials;
    let mut state =
        State { done, begun: BTreeMap::new(), next, observer, last_pause: Instant::now() };
    if next < share
        && let Some(checkpoint) = schedule.resume(state.done)
    {
        state.begun.insert(next, Begun::SetAside(checkpoint));
        state.next += 1;
    }
    let stopped = run.threads.install(|threads| schedule.run(&mut state, threads));
    match stopped {
        _ if state.done.trials >= share => Stop::GoalReached,
        ControlFlow::Break(stop) => stop,
        ControlFlow::Continue(()) => Stop::OutOfTime,
    }
}

impl<E: Storable> Schedule<'_, E> {
    /// The stored checkpoint of the next case. One that cannot be believed only costs its work.
    fn resume(&self, done: &Checkpoint<SweepTally>) -> Option<Checkpoint<E::Tally>> {
        let stored = done.whole_blocks.under_way.as_ref()?;
        let checkpoint: Checkpoint<E::Tally> = serde_json::from_str(stored.get()).ok()?;
        let (experiment, _) = self.sweep.case(self.shard.block(done.trials));
        experiment.check(&checkpoint.clone().into_tally(&experiment), checkpoint.trials).ok()?;
        Some(checkpoint)
    }

    fn run(&self, state: &mut State<E::Tally>, threads: usize) -> ControlFlow<Stop> {
        while state.done.trials < self.last {
            match state.begun.remove(&state.done.trials) {
                Some(Begun::SetAside(checkpoint)) => self.finish_together(state, checkpoint)?,
                _ => self.run_side_by_side(state, threads),
            }
            if let Some(stop) = self.limits.reached() {
                state.keep_the_next_case();
                return ControlFlow::Break(stop);
            }
            if state.last_pause.elapsed() >= WAVE && state.pause().is_break() {
                return ControlFlow::Break(Stop::Cancelled);
            }
        }
        ControlFlow::Continue(())
    }

    fn run_side_by_side(&self, state: &mut State<E::Tally>, threads: usize) {
        let round = Round { began: Instant::now(), is_closed: AtomicBool::new(false) };
        let first = state.next;
        let state = Mutex::new(state);
        let lock = || state.lock().expect("another thread panicked");
        let claim = || {
            let mut state = lock();
            let is_over = round.is_over() || self.limits.reached().is_some();
            // However short the time, a round begins one case.
            if state.next >= self.last
                || state.begun.len() >= MOST_WAITING
                || is_over && state.next > first
            {
                round.is_closed.store(true, Relaxed);
                return None;
            }
            state.next += 1;
            Some(state.next - 1)
        };
        on_each(threads, &|| {
            while let Some(nth) = claim() {
                let begun = self.run_alone(nth, &round);
                lock().hand_in(nth, begun);
            }
        });
    }

    /// Runs a case on this thread, until it is finished or the round is over.
    fn run_alone(&self, nth: u64, mut round: &Round) -> Begun<E::Tally> {
        let number = self.shard.block(nth);
        let (experiment, goal) = self.sweep.case(number);
        let mut run = self.run.clone();
        run.threads = Threads::Caller;
        let mut checkpoint = Checkpoint::default();
        match run.advance(&experiment, &mut checkpoint, goal, self.limits, &mut round) {
            Stop::GoalReached => Begun::Finished(rows_of(number, &experiment, checkpoint)),
            _ => Begun::SetAside(checkpoint),
        }
    }

    /// Takes the next case on from `checkpoint`, on every thread.
    fn finish_together(
        &self,
        state: &mut State<E::Tally>,
        mut checkpoint: Checkpoint<E::Tally>,
    ) -> ControlFlow<Stop> {
        let nth = state.done.trials;
        let number = self.shard.block(nth);
        let (experiment, goal) = self.sweep.case(number);
        match self.run.advance(&experiment, &mut checkpoint, goal, self.limits, state) {
            Stop::GoalReached => {
                state.hand_in(nth, Begun::Finished(rows_of(number, &experiment, checkpoint)));
                ControlFlow::Continue(())
            }
            stop => {
                state.keep(&checkpoint);
                ControlFlow::Break(stop)
            }
        }
    }
}

impl<T: serde::Serialize> State<'_, T> {
    fn hand_in(&mut self, nth: u64, begun: Begun<T>) {
        self.begun.insert(nth, begun);
        while let Some(Begun::Finished(_)) = self.begun.get(&self.done.trials) {
            if let Some(Begun::Finished(rows)) = self.begun.remove(&self.done.trials) {
                self.done.whole_blocks.rows.merge(rows);
                self.done.whole_blocks.under_way = None;
                self.done.trials += 1;
            }
        }
        self.show_progress();
    }

    fn show_progress(&mut self) {
        let _ = self.observer.advanced(self.done.trials, &mut self.done.whole_blocks);
    }

    /// Puts the checkpoint of the next case in the sweep's own.
    fn keep(&mut self, checkpoint: &Checkpoint<T>) {
        self.done.whole_blocks.under_way = to_raw_value(checkpoint).ok();
    }

    fn keep_the_next_case(&mut self) {
        if let Some(Begun::SetAside(checkpoint)) = self.begun.remove(&self.done.trials) {
            self.keep(&checkpoint);
        }
    }

    fn pause(&mut self) -> ControlFlow<()> {
        let outcome = self.observer.paused(self.done);
        self.last_pause = Instant::now();
        outcome
    }
}

/// While a large case runs, its progress and its pauses are the sweep's.
impl<T: serde::Serialize + Send> Observer<T> for State<'_, T> {
    fn advanced(&mut self, _: u64, _: &mut T) -> ControlFlow<()> {
        self.show_progress();
        ControlFlow::Continue(())
    }

    fn paused(&mut self, checkpoint: &Checkpoint<T>) -> ControlFlow<()> {
        self.keep(checkpoint);
        self.pause()
    }
}

/// A spell of running side by side. It closes early when a thread has nothing left to take.
struct Round {
    began: Instant,
    is_closed: AtomicBool,
}

impl Round {
    fn is_over(&self) -> bool {
        self.is_closed.load(Relaxed) || self.began.elapsed() >= SIDE_BY_SIDE
    }
}

impl<T> Observer<T> for &Round {
    fn advanced(&mut self, _: u64, _: &mut T) -> ControlFlow<()> {
        if self.is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

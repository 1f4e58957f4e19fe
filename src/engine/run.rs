//! The runner.
//!
//! Work goes in waves. In a wave, threads claim consecutive blocks from a counter and finish every
//! block that they claim, so between waves the work done is always a run's first so many blocks.
//! That is the whole state of a checkpoint.

use super::progress::{Ending, Goal, Observer, Progress, Shard};
use super::simd::Backend;
use super::{Block, Experiment};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// The time between checkpoints.
const WAVE: Duration = Duration::from_secs(4);
/// How long a thread keeps a tally to itself. This bounds both the lock's use and the memory.
const HAND_IN: Duration = Duration::from_millis(50);

/// A seed and the threads to run on. Only the seed affects the result.
///
/// ```
/// use tahur::{camicia, engine::Run};
///
/// let stats = camicia::Stats::random(camicia::Deck::STANDARD);
/// let tally = Run::new(42).threads(2).trials(&stats, 50_000);
/// assert_eq!(tally.deals(), 50_000);
/// ```
#[derive(Clone, Debug)]
pub struct Run {
    seed: u64,
    threads: usize,
    time: Option<Duration>,
    shard: Shard,
    backend: Backend,
}

impl Run {
    /// A run on every core that the process may use.
    pub fn new(seed: u64) -> Self {
        Self { seed, threads: 0, time: None, shard: Shard::WHOLE, backend: Backend::chosen() }
    }

    /// Runs on this many threads; 0 means every core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Starts no block after this long. The tally then holds the run's first so many trials.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Runs `trials` trials, or all that an enumeration has if those are fewer.
    pub fn trials<E: Experiment>(&self, experiment: &E, trials: u64) -> E::Tally {
        self.total(experiment, Goal::Trials(trials))
    }

    /// Runs every trial of an enumeration. An experiment that samples has no last trial, and runs
    /// until the [`time`](Self::time) is up.
    pub fn all<E: Experiment>(&self, experiment: &E) -> E::Tally {
        self.total(experiment, Goal::Open)
    }

    /// Runs until the experiment's [`margin`](Experiment::margin) is at most `precision`. The margin
    /// is read at fixed numbers of trials, so the result is reproducible.
    pub fn until<E: Experiment>(&self, experiment: &E, precision: f64) -> E::Tally {
        self.total(experiment, Goal::Precision(precision))
    }

    fn total<E: Experiment>(&self, experiment: &E, goal: Goal) -> E::Tally {
        let mut progress = Progress::default();
        self.advance(experiment, &mut progress, goal, &());
        progress.into_total(experiment)
    }

    #[doc(hidden)]
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Takes `progress` towards `goal`.
    #[doc(hidden)]
    pub fn advance<E: Experiment>(
        &self,
        experiment: &E,
        progress: &mut Progress<E::Tally>,
        goal: Goal,
        observer: &impl Observer<E::Tally>,
    ) -> Ending {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let size = experiment.block_size().max(1);
        let waves = Waves { run: self, experiment, observer, size, deadline };
        match rayon::ThreadPoolBuilder::new().num_threads(self.threads).build() {
            Ok(pool) => pool.install(|| waves.advance(progress, goal)),
            // The system has no more threads to give, and fewer give the same result.
            Err(_) => waves.advance(progress, goal),
        }
    }
}

struct Waves<'a, E, O> {
    run: &'a Run,
    experiment: &'a E,
    observer: &'a O,
    size: u64,
    deadline: Option<Instant>,
}

impl<E: Experiment, O: Observer<E::Tally>> Waves<'_, E, O> {
    fn advance(&self, progress: &mut Progress<E::Tally>, goal: Goal) -> Ending {
        let asked = if let Goal::Trials(trials) = goal { trials } else { u64::MAX };
        let trials = asked.min(self.experiment.population().unwrap_or(u64::MAX));
        let share = self.run.shard.share(trials, self.size);
        let (start, mut saved) = (progress.trials, Instant::now());
        while progress.trials < share && !self.is_precise(progress, goal) {
            if self.observer.should_stop() {
                return Ending::Stopped;
            }
            // However short the time, a start does some work, so that there is a result.
            if progress.trials > start && self.deadline.is_some_and(|end| Instant::now() >= end) {
                return Ending::OutOfTime;
            }
            let done = progress.trials / self.size;
            let mut end = share / self.size;
            if let Goal::Precision(_) = goal {
                end = end.min(next_reading(done));
            }
            if done < end {
                let done = self.wave(done..end, &mut progress.tally);
                (progress.trials, progress.tail) = (done * self.size, None);
            } else {
                let mut tail = E::Tally::default();
                self.experiment.run(&self.block(done, share % self.size), &mut tail);
                (progress.trials, progress.tail) = (share, Some(tail));
            }
            if saved.elapsed() >= WAVE / 2 {
                self.observer.checkpoint(progress);
                saved = Instant::now();
            }
        }
        Ending::Complete
    }

    fn is_precise(&self, progress: &Progress<E::Tally>, goal: Goal) -> bool {
        let Goal::Precision(precision) = goal else { return false };
        let blocks = progress.trials / self.size;
        blocks > 0
            && progress.tail.is_none()
            && next_reading(blocks - 1) == blocks
            && self.experiment.margin(&progress.tally).is_none_or(|margin| margin <= precision)
    }

    fn block(&self, nth: u64, len: u64) -> Block {
        let number = self.run.shard.block(nth);
        let first = number * self.size;
        Block { seed: self.run.seed, number, trials: first..first + len, backend: self.run.backend }
    }

    /// Runs the first of `blocks` and as many more as the time allows. Returns the next one to run.
    fn wave(&self, blocks: Range<u64>, total: &mut E::Tally) -> u64 {
        let end = Instant::now() + WAVE;
        let end = self.deadline.map_or(end, |deadline| deadline.min(end));
        let next = AtomicU64::new(blocks.start);
        let claim = || {
            let is_open = Instant::now() < end && !self.observer.should_stop();
            let take = |nth| (nth == blocks.start || is_open && nth < blocks.end).then(|| nth + 1);
            next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).ok()
        };
        if self.experiment.is_chained() {
            while let Some(nth) = claim() {
                self.experiment.run(&self.block(nth, self.size), total);
                self.observer.advanced((nth + 1) * self.size, total);
            }
        } else {
            let shared = Mutex::new((blocks.start, total));
            rayon::broadcast(|_| {
                while let Some((done, part)) = self.stint(claim) {
                    let (blocks, total) = &mut *shared.lock().expect("another thread panicked");
                    *blocks += done;
                    self.experiment.merge(total, part);
                    self.observer.advanced(*blocks * self.size, total);
                }
            });
        }
        next.into_inner()
    }

    /// Runs blocks into a new tally until it is time to hand it in.
    fn stint(&self, claim: impl Fn() -> Option<u64>) -> Option<(u64, E::Tally)> {
        let end = Instant::now() + HAND_IN;
        let (mut done, mut tally) = (0, E::Tally::default());
        while let Some(nth) = claim() {
            self.experiment.run(&self.block(nth, self.size), &mut tally);
            done += 1;
            if Instant::now() >= end {
                break;
            }
        }
        (done > 0).then_some((done, tally))
    }
}

/// The next count of blocks at which a margin is read: those with four significant bits, so that a
/// run overshoots its precision by an eighth at most.
fn next_reading(blocks: u64) -> u64 {
    let step = 1 << blocks.checked_ilog2().unwrap_or(0).saturating_sub(3);
    (blocks / step + 1) * step
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// A tally that shows any trial missed, repeated or given another number.
    struct Fingerprint;

    impl Experiment for Fingerprint {
        type Tally = (u64, u64);

        fn block_size(&self) -> u64 {
            7
        }

        fn run(&self, block: &Block, tally: &mut Self::Tally) {
            let mut stream = block.stream();
            block.trials().for_each(|trial| self.merge(tally, (1, stream.next_u64() ^ trial)));
        }

        fn merge(&self, total: &mut Self::Tally, part: Self::Tally) {
            *total = (total.0 + part.0, total.1.wrapping_add(part.1));
        }

        fn margin(&self, tally: &Self::Tally) -> Option<f64> {
            Some(1.0 / tally.0 as f64)
        }
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(48))]

        #[test]
        fn extending_and_sharding_change_nothing(
            first in 0..200u64,
            more in 0..200u64,
            count in 1..6u64,
        ) {
            let mut total = (0, 0);
            for index in 0..count {
                let run = Run::new(3).threads(3).shard(Shard { index, count });
                let mut progress = Progress::default();
                run.advance(&Fingerprint, &mut progress, Goal::Trials(first), &());
                run.advance(&Fingerprint, &mut progress, Goal::Trials(first + more), &());
                Fingerprint.merge(&mut total, progress.into_total(&Fingerprint));
            }
            prop_assert_eq!(total.0, first + more);
            prop_assert_eq!(total, Run::new(3).threads(1).trials(&Fingerprint, first + more));
        }
    }

    #[test]
    fn a_timed_run_is_the_start_of_a_counted_one() {
        let timed = Run::new(3).time(Duration::from_millis(20)).all(&Fingerprint);
        assert!(timed.0 > 0);
        assert_eq!(timed, Run::new(3).trials(&Fingerprint, timed.0));
    }

    #[test]
    fn a_precision_is_met_at_the_same_trial_after_any_interruption() {
        let (run, goal) = (Run::new(3), Goal::Precision(1e-3));
        let clean = run.until(&Fingerprint, 1e-3);
        assert!((1000..1130).contains(&clean.0));
        for stop in [1, 500, 1001] {
            let mut progress = Progress::default();
            run.advance(&Fingerprint, &mut progress, Goal::Trials(stop), &());
            run.advance(&Fingerprint, &mut progress, goal, &());
            assert_eq!(progress.into_total(&Fingerprint), clean);
        }
    }
}

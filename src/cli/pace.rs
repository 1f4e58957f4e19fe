//! How far a run has come, and how long it has left.

use indicatif::{HumanCount, HumanDuration};
use std::fmt;
use std::time::{Duration, Instant};
use tahur::request::{Event, RunOptions};

/// Follows the events of a run, and prints as `1,200,000 deals, 20.1 M/s, 3 seconds left`.
#[derive(Clone, Debug)]
pub struct Pace {
    unit: &'static str,
    /// When the time is up.
    deadline: Option<Instant>,
    /// When the trials began.
    began: Instant,
    trials: u64,
    /// The trials done before this start.
    resumed: u64,
    /// The trials to do in all, if that is known.
    total: Option<u64>,
}

impl Pace {
    /// That of a run which starts now.
    pub fn new(options: &RunOptions) -> Self {
        Self {
            unit: "trials",
            deadline: options.time.and_then(|time| Instant::now().checked_add(time)),
            began: Instant::now(),
            trials: 0,
            resumed: 0,
            total: None,
        }
    }

    /// Takes in the run's next event.
    pub fn follow(&mut self, event: Event) {
        match event {
            Event::Started { unit, .. } => {
                self.unit = unit;
                self.began = Instant::now();
            }
            Event::Progress { trials, resumed, total, .. } => {
                self.trials = trials;
                self.resumed = resumed;
                self.total = total;
            }
            _ => {}
        }
    }

    /// Takes in the trials that the run ended with.
    pub(super) fn end_at(&mut self, trials: u64) {
        self.trials = trials;
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// The trials a second, of this start.
    pub(super) fn rate(&self) -> f64 {
        self.trials.saturating_sub(self.resumed) as f64 / self.elapsed().as_secs_f64()
    }

    /// The trials and their rate.
    pub(super) fn so_far(&self) -> String {
        let rate = self.rate();
        let prefixes = [(1e9, " G"), (1e6, " M"), (1e3, " k")];
        let (scale, prefix) =
            prefixes.into_iter().find(|&(scale, _)| rate >= scale).unwrap_or((1.0, ""));
        format!("{} {}, {:.1}{prefix}/s", HumanCount(self.trials), self.unit, rate / scale)
    }

    /// Until the count or the time runs out.
    pub(super) fn seconds_left(&self) -> Option<f64> {
        let trials_left = self.total.map(|total| total.saturating_sub(self.trials));
        let by_count = trials_left.map(|left| left as f64 / self.rate());
        let by_time = self.deadline.map(|deadline| (deadline - Instant::now()).as_secs_f64());
        by_count.into_iter().chain(by_time).reduce(f64::min)
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.seconds_left().and_then(in_words) {
            Some(left) => write!(f, "{}, {left} left", self.so_far()),
            None => f.write_str(&self.so_far()),
        }
    }
}

/// So many seconds, as `3 days` or `40 years`. `None` if they are endless.
pub(super) fn in_words(seconds: f64) -> Option<String> {
    const YEAR: f64 = 365.25 * 86_400.0;

    match seconds / YEAR {
        years if !years.is_finite() => None,
        years @ 1e6.. => Some(format!("{years:.0e} years")),
        years @ 2.0.. => Some(format!("{} years", HumanCount(years.round() as u64))),
        _ => Some(HumanDuration(Duration::try_from_secs_f64(seconds).ok()?).to_string()),
    }
}

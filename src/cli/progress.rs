//! Progress on stderr: a bar on a terminal, and a plain line now and then in a log.

use crate::cli::options::SharedOptions;
use crate::cli::output::{note, warn};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};
use tahur::request::Event;

/// How long a run goes before it shows a bar, and before the first line of a log.
const BEFORE_A_BAR: Duration = Duration::from_millis(250);
const BEFORE_A_LINE: Duration = Duration::from_secs(1);
/// The lines of a log come ever further apart, between these limits.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(5);
const LONGEST_INTERVAL: Duration = Duration::from_secs(600);
const BAR_STEPS: u64 = 1000;

pub struct Meter {
    unit: &'static str,
    is_quiet: bool,
    is_terminal: bool,
    /// When the time is up.
    deadline: Option<Instant>,
    /// When the trials began.
    began: Instant,
    /// The trials done before this start.
    resumed: u64,
    /// The trials to do in all, if that is known.
    total: Option<u64>,
    bar: Option<ProgressBar>,
    next_line: Duration,
}

impl Meter {
    pub fn new(options: &SharedOptions) -> Self {
        Self {
            unit: "trials",
            is_quiet: options.quiet,
            is_terminal: io::stderr().is_terminal(),
            deadline: options.time.and_then(|time| Instant::now().checked_add(time)),
            began: Instant::now(),
            resumed: 0,
            total: None,
            bar: None,
            next_line: BEFORE_A_LINE,
        }
    }

    pub fn unit(&self) -> &'static str {
        self.unit
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Started { unit, is_endless, .. } => {
                self.unit = unit;
                self.began = Instant::now();
                if is_endless && !self.is_quiet {
                    note("running until stopped; Ctrl-C gives the result so far");
                }
            }
            Event::Progress { trials, resumed, total, .. } => {
                self.resumed = resumed;
                self.total = total;
                if !self.is_quiet {
                    self.show_progress(trials);
                }
            }
            Event::News(news) if !self.is_quiet => self.above_the_bar(|| {
                let seconds = self.began.elapsed().as_secs();
                let [hours, minutes, seconds] = [seconds / 3600, seconds / 60 % 60, seconds % 60];
                note(format_args!("{hours}:{minutes:02}:{seconds:02} {news}"));
            }),
            Event::Warning(warning) => self.above_the_bar(|| warn(warning)),
            _ => {}
        }
    }

    /// Takes the bar away.
    pub fn clear(&self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }

    /// Says how long the run took, unless that was no time at all. Returns its trials a second.
    pub fn finish(&self, trials: u64) -> f64 {
        let elapsed = self.began.elapsed();
        if !self.is_quiet && elapsed >= BEFORE_A_BAR {
            note(format_args!("{} in {:.1} s", self.pace(trials), elapsed.as_secs_f64()));
        }
        self.rate(trials)
    }

    /// The trials a second, of this start.
    fn rate(&self, trials: u64) -> f64 {
        trials.saturating_sub(self.resumed) as f64 / self.began.elapsed().as_secs_f64()
    }

    fn above_the_bar(&self, write: impl FnOnce()) {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    fn show_progress(&mut self, trials: u64) {
        let elapsed = self.began.elapsed();
        if self.is_terminal && elapsed >= BEFORE_A_BAR {
            self.draw_bar(trials);
        } else if !self.is_terminal && elapsed >= self.next_line {
            note(self.status(trials));
            self.next_line = elapsed + (elapsed / 4).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
        }
    }

    fn draw_bar(&mut self, trials: u64) {
        let status = self.status(trials);
        let left = self.seconds_left(trials);
        let bar = self.bar.get_or_insert_with(|| {
            let template =
                if left.is_some() { "{bar:20} {wide_msg}" } else { "{spinner} {wide_msg}" };
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            ProgressBar::new(BAR_STEPS).with_style(style)
        });
        let elapsed = self.began.elapsed().as_secs_f64();
        let share_done = left.map_or(0.0, |left| elapsed / (elapsed + left));
        bar.set_message(status);
        bar.set_position((share_done * BAR_STEPS as f64) as u64);
    }

    fn status(&self, trials: u64) -> String {
        let pace = self.pace(trials);
        match self.seconds_left(trials).and_then(in_words) {
            Some(left) => format!("{pace}, {left} left"),
            None => pace,
        }
    }

    fn pace(&self, trials: u64) -> String {
        let rate = self.rate(trials);
        let prefixes = [(1e9, " G"), (1e6, " M"), (1e3, " k")];
        let (scale, prefix) =
            prefixes.into_iter().find(|&(scale, _)| rate >= scale).unwrap_or((1.0, ""));
        format!("{} {}, {:.1}{prefix}/s", HumanCount(trials), self.unit, rate / scale)
    }

    /// Until the count or the time runs out.
    fn seconds_left(&self, trials: u64) -> Option<f64> {
        let trials_left = self.total.map(|total| total.saturating_sub(trials));
        let by_count = trials_left.map(|left| left as f64 / self.rate(trials));
        let by_time = self.deadline.map(|deadline| (deadline - Instant::now()).as_secs_f64());
        by_count.into_iter().chain(by_time).reduce(f64::min)
    }
}

/// So many seconds, as `3 days` or `40 years`. `None` if they are endless.
pub fn in_words(seconds: f64) -> Option<String> {
    const YEAR: f64 = 365.25 * 86_400.0;

    match seconds / YEAR {
        years if !years.is_finite() => None,
        years @ 1e6.. => Some(format!("{years:.0e} years")),
        years @ 2.0.. => Some(format!("{} years", HumanCount(years.round() as u64))),
        _ => Some(HumanDuration(Duration::try_from_secs_f64(seconds).ok()?).to_string()),
    }
}

//! Progress on stderr: a bar on a terminal, and a plain line now and then in a log.

use crate::options::RunOptions;
use crate::output::note;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};
use tahur::engine::Progress;
use tahur::internal::thousands;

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
    time: Option<Duration>,
    began: Instant,
    /// The trials done before this start.
    resumed: u64,
    bar: Option<ProgressBar>,
    next_line: Duration,
    news: Option<String>,
}

impl Meter {
    pub fn new(unit: &'static str, options: &RunOptions) -> Self {
        Self {
            unit,
            is_quiet: options.quiet,
            is_terminal: io::stderr().is_terminal(),
            time: options.time_left(),
            began: Instant::now(),
            resumed: 0,
            bar: None,
            next_line: BEFORE_A_LINE,
            news: None,
        }
    }

    /// The trials done before this start.
    pub fn resumed(&self) -> u64 {
        self.resumed
    }

    /// The trials a second, of this start.
    pub fn rate(&self, trials: u64) -> f64 {
        trials.saturating_sub(self.resumed) as f64 / self.began.elapsed().as_secs_f64()
    }

    pub fn show<T>(&mut self, progress: &Progress<T>, news: impl FnOnce() -> Option<String>) {
        self.resumed = progress.resumed;
        if self.is_quiet {
            return;
        }
        if let Some(news) = news() {
            self.announce(news);
        }
        let elapsed = self.began.elapsed();
        if self.is_terminal && elapsed >= BEFORE_A_BAR {
            self.draw_bar(progress);
        } else if !self.is_terminal && elapsed >= self.next_line {
            note(self.status(progress));
            self.next_line = elapsed + (elapsed / 4).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
        }
    }

    /// Takes the bar away, and says how long the run took unless that was no time at all.
    pub fn finish(&self, trials: u64) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
        let elapsed = self.began.elapsed();
        if !self.is_quiet && elapsed >= BEFORE_A_BAR {
            note(format_args!("{} in {:.1} s", self.pace(trials), elapsed.as_secs_f64()));
        }
    }

    /// Prints `news` after the time that the run has taken, unless it is the same as before.
    fn announce(&mut self, news: String) {
        if self.news.as_ref() == Some(&news) {
            return;
        }
        let seconds = self.began.elapsed().as_secs();
        let line =
            format!("{}:{:02}:{:02} {news}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        match &self.bar {
            Some(bar) => bar.suspend(|| note(line)),
            None => note(line),
        }
        self.news = Some(news);
    }

    fn draw_bar<T>(&mut self, progress: &Progress<T>) {
        let status = self.status(progress);
        let left = self.seconds_left(progress);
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

    fn status<T>(&self, progress: &Progress<T>) -> String {
        let pace = self.pace(progress.trials);
        match self.seconds_left(progress).and_then(in_words) {
            Some(left) => format!("{pace}, {left} left"),
            None => pace,
        }
    }

    fn pace(&self, trials: u64) -> String {
        let rate = self.rate(trials);
        let prefixes = [(1e9, " G"), (1e6, " M"), (1e3, " k")];
        let (scale, prefix) =
            prefixes.into_iter().find(|&(scale, _)| rate >= scale).unwrap_or((1.0, ""));
        format!("{} {}, {:.1}{prefix}/s", thousands(trials), self.unit, rate / scale)
    }

    /// Until the count or the time runs out.
    fn seconds_left<T>(&self, progress: &Progress<T>) -> Option<f64> {
        let trials_left = progress.total.map(|total| total.saturating_sub(progress.trials));
        let by_count = trials_left.map(|left| left as f64 / self.rate(progress.trials));
        let by_time = self.time.map(|time| time.saturating_sub(self.began.elapsed()).as_secs_f64());
        by_count.into_iter().chain(by_time).reduce(f64::min)
    }
}

/// So many seconds, as `3 days` or `40 years`. `None` if they are endless.
pub fn in_words(seconds: f64) -> Option<String> {
    const YEAR: f64 = 365.25 * 86_400.0;

    match seconds / YEAR {
        years if !years.is_finite() => None,
        years @ 1e6.. => Some(format!("{years:.0e} years")),
        years @ 2.0.. => Some(format!("{} years", thousands(years.round()))),
        _ => Some(HumanDuration(Duration::try_from_secs_f64(seconds).ok()?).to_string()),
    }
}

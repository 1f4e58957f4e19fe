//! Progress on stderr: a bar on a terminal, and a plain line now and then in a log.

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};
use tahur::engine::findings::thousands;

/// How long a run goes before it shows anything, and between the first lines of a log.
const QUIET_START: Duration = Duration::from_millis(250);
const FIRST_INTERVAL: Duration = Duration::from_secs(5);
const LONGEST_INTERVAL: Duration = Duration::from_secs(600);
const STEPS: u64 = 1000;

/// Writes a line to stderr, which may be closed.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub struct Meter {
    unit: &'static str,
    /// The trials done before this start, and those to do in all.
    earlier: u64,
    total: Option<u64>,
    time: Option<Duration>,
    began: Instant,
    bar: Option<ProgressBar>,
    next_line: Duration,
    news: Option<String>,
}

impl Meter {
    pub fn new(
        unit: &'static str,
        earlier: u64,
        total: Option<u64>,
        time: Option<Duration>,
    ) -> Self {
        Self {
            unit,
            earlier,
            total,
            time,
            began: Instant::now(),
            bar: None,
            next_line: QUIET_START * 4,
            news: None,
        }
    }

    fn rate(&self, trials: u64) -> f64 {
        trials.saturating_sub(self.earlier) as f64 / self.began.elapsed().as_secs_f64()
    }

    fn pace(&self, trials: u64) -> String {
        let rate = self.rate(trials);
        let (scale, prefix) = [(1e9, " G"), (1e6, " M"), (1e3, " k")]
            .into_iter()
            .find(|&(scale, _)| rate >= scale)
            .unwrap_or((1.0, ""));
        format!("{} {}, {:.1}{prefix}/s", thousands(trials), self.unit, rate / scale)
    }

    /// The seconds until the count or the time runs out.
    fn left(&self, trials: u64) -> Option<f64> {
        let by_count =
            self.total.map(|total| total.saturating_sub(trials) as f64 / self.rate(trials));
        let by_time = self.time.map(|time| time.saturating_sub(self.began.elapsed()).as_secs_f64());
        by_count.into_iter().chain(by_time).reduce(f64::min)
    }

    pub fn show(&mut self, trials: u64, news: Option<String>) {
        if let Some(line) = news.filter(|line| self.news.as_ref() != Some(line)) {
            self.bar.as_ref().map_or_else(|| note(&line), |bar| bar.suspend(|| note(&line)));
            self.news = Some(line);
        }
        let (elapsed, left) = (self.began.elapsed(), self.left(trials));
        let time_left =
            left.map(|left| Duration::try_from_secs_f64(left.min(1e17)).unwrap_or_default());
        let status = || {
            self.pace(trials)
                + &time_left.map_or(String::new(), |left| format!(", {} left", HumanDuration(left)))
        };
        if !io::stderr().is_terminal() {
            if elapsed >= self.next_line {
                note(status());
                self.next_line = elapsed + (elapsed / 4).clamp(FIRST_INTERVAL, LONGEST_INTERVAL);
            }
        } else if elapsed >= QUIET_START {
            let (status, template) =
                (status(), if left.is_some() { "{bar:30} {msg}" } else { "{spinner} {msg}" });
            let style = || {
                ProgressStyle::with_template(template)
                    .unwrap_or_else(|_| ProgressStyle::default_bar())
            };
            let bar = self.bar.get_or_insert_with(|| ProgressBar::new(STEPS).with_style(style()));
            bar.set_message(status);
            bar.set_position(
                left.map_or(0.0, |left| STEPS as f64 / (1.0 + left / elapsed.as_secs_f64())) as u64,
            );
        }
    }

    pub fn finish(self, trials: u64) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
        if self.began.elapsed() >= QUIET_START {
            note(format_args!(
                "{} in {:.1} s",
                self.pace(trials),
                self.began.elapsed().as_secs_f64()
            ));
        }
    }
}

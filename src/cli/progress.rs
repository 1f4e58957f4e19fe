//! Progress on stderr: a bar on a terminal, and a plain line now and then in a log.

use crate::cli::Pace;
use crate::cli::output::{note, warn};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, IsTerminal};
use std::time::Duration;
use tahur::request::{Event, RunOptions};

/// How long a run goes before it shows a bar, and before the first line of a log.
const BEFORE_A_BAR: Duration = Duration::from_millis(250);
const BEFORE_A_LINE: Duration = Duration::from_secs(1);
/// The lines of a log come ever further apart, between these limits.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(5);
const LONGEST_INTERVAL: Duration = Duration::from_secs(600);
const BAR_STEPS: u64 = 1000;

pub struct Meter {
    pace: Pace,
    is_quiet: bool,
    is_terminal: bool,
    bar: Option<ProgressBar>,
    next_line: Duration,
}

impl Meter {
    pub fn new(options: &RunOptions, is_quiet: bool) -> Self {
        Self {
            pace: Pace::new(options),
            is_quiet,
            is_terminal: io::stderr().is_terminal(),
            bar: None,
            next_line: BEFORE_A_LINE,
        }
    }

    pub fn show(&mut self, event: Event) {
        self.pace.follow(event);
        match event {
            Event::Warning(warning) => self.above_the_bar(|| warn(warning)),
            _ if self.is_quiet => {}
            Event::Started { is_endless: true, .. } => {
                note("running until stopped; Ctrl-C gives the result so far");
            }
            Event::Progress { .. } => self.show_progress(),
            Event::News(news) => self.above_the_bar(|| {
                let seconds = self.pace.elapsed().as_secs();
                let [hours, minutes, seconds] = [seconds / 3600, seconds / 60 % 60, seconds % 60];
                note(format_args!("{hours}:{minutes:02}:{seconds:02} {news}"));
            }),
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
    pub fn finish(&mut self, trials: u64) -> f64 {
        self.pace.end_at(trials);
        let elapsed = self.pace.elapsed();
        if !self.is_quiet && elapsed >= BEFORE_A_BAR {
            note(format_args!("{} in {:.1} s", self.pace.so_far(), elapsed.as_secs_f64()));
        }
        self.pace.rate()
    }

    fn above_the_bar(&self, write: impl FnOnce()) {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    fn show_progress(&mut self) {
        let elapsed = self.pace.elapsed();
        if self.is_terminal && elapsed >= BEFORE_A_BAR {
            self.draw_bar();
        } else if !self.is_terminal && elapsed >= self.next_line {
            note(&self.pace);
            self.next_line = elapsed + (elapsed / 4).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
        }
    }

    fn draw_bar(&mut self) {
        let left = self.pace.seconds_left();
        let bar = self.bar.get_or_insert_with(|| {
            let template =
                if left.is_some() { "{bar:20} {wide_msg}" } else { "{spinner} {wide_msg}" };
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            ProgressBar::new(BAR_STEPS).with_style(style)
        });
        let elapsed = self.pace.elapsed().as_secs_f64();
        let share_done = left.map_or(0.0, |left| elapsed / (elapsed + left));
        bar.set_message(self.pace.to_string());
        bar.set_position((share_done * BAR_STEPS as f64) as u64);
    }
}

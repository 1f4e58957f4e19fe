//! The result of a check, as a report and as files.

use super::batch::{Trial, answers, write_input};
use super::problem::Problem;
use crate::failure::{Failure, Result};
use crate::judge::referee::{Contest, DayResult, real_figure};
use crate::judge::verdict::{Foul, Verdict};
use crate::report::{Cell, Figure, Report, Table};
use std::fs;
use std::path::Path;
use std::time::Duration;

const SUBJECT: &str = "program";
/// The most cases, and lines of stderr, that a report shows.
const MOST_SHOWN: usize = 5;
/// The most characters of an answer that fit beside another.
const ANSWER_WIDTH: usize = 36;

pub struct Checked {
    pub(super) game: &'static str,
    pub(super) cases: u64,
    pub(super) seed: u64,
    /// Of the run on all the cases.
    pub(super) time: Duration,
    pub(super) failing: Option<Failing>,
    pub(super) score: Option<Score>,
}

/// The smallest input found that a program fails.
pub(super) struct Failing {
    pub foul: Foul,
    pub input: String,
    pub expected: String,
    pub got: String,
    /// How many the input has, unless it is one side of a dialogue.
    pub cases: Option<usize>,
    pub last_errors: String,
}

/// A whole game of slots.
pub(super) struct Score {
    pub contest: Contest,
    pub days: Vec<DayResult>,
}

impl Checked {
    pub fn verdict(&self) -> Verdict {
        self.failing.as_ref().map_or(Verdict::Accepted, |failing| failing.foul.verdict)
    }

    pub fn report(&self) -> Report<'static> {
        let verdict = self.verdict();
        let mut report = Report::new(format!("Judge of {}: {}", self.game, verdict.in_words()));
        report.label("seed", self.seed);
        if let Some(failing) = &self.failing {
            failing.describe(&mut report);
        }
        report.measure(SUBJECT, verdict.name(), Figure::Count(1));
        report.measure(SUBJECT, "cases", Figure::Count(self.cases));
        report.measure(SUBJECT, "seconds", real_figure(self.time.as_secs_f64(), 3));
        if let Some(Score { contest, days }) = &self.score {
            contest.score(days, SUBJECT, &mut report);
        }
        report.show_measured("Summary", SUBJECT);
        report
    }

    /// Writes the failing input, if there is one, with what was expected and what was got.
    pub fn keep(&self, folder: &Path) -> Result<()> {
        let Some(Failing { input, expected, got, .. }) = &self.failing else { return Ok(()) };
        for (name, text) in [("input.txt", input), ("expected.txt", expected), ("got.txt", got)] {
            let path = folder.join(name);
            fs::write(&path, text).map_err(|error| Failure::of_file("write", &path, &error))?;
        }
        Ok(())
    }
}

impl Failing {
    /// `None` if the program was accepted.
    pub fn of_trial<P: Problem>(trial: Trial<P>) -> Option<Self> {
        let Trial { cases, expected, got, last_errors, foul, .. } = trial;
        let mut input = Vec::new();
        write_input::<P>(&cases, &mut input).expect("memory takes any bytes");
        let input = String::from_utf8_lossy(&input).into_owned();
        Some(Self { foul: foul?, input, expected, got, cases: Some(cases.len()), last_errors })
    }

    fn describe(&self, report: &mut Report<'static>) {
        report.label("cause", &self.foul.cause);
        let errors: Vec<_> =
            self.last_errors.lines().filter(|line| !line.trim().is_empty()).collect();
        for line in &errors[errors.len().saturating_sub(MOST_SHOWN)..] {
            report.label("stderr", line.replace(char::is_control, " "));
        }
        match self.cases {
            Some(cases @ ..=MOST_SHOWN) => {
                let lines: Vec<_> = self.input.lines().collect();
                for question in &lines[lines.len() - cases..] {
                    report.label("input", question);
                }
                report.show(self.side_by_side(cases));
            }
            Some(cases) => {
                report.label("input", format!("{cases} cases, as no fewer were found to fail"))
            }
            None => {}
        }
    }

    fn side_by_side(&self, cases: usize) -> Table<'static> {
        let cell = |output: &str, line: usize| {
            let answer = answers(output).nth(line).unwrap_or_default();
            Cell::from(answer.chars().take(ANSWER_WIDTH).collect::<String>())
        };
        // One line too many shows that there are too many.
        let lines = cases + usize::from(answers(&self.got).nth(cases).is_some());
        let rows = (0..lines).map(|line| vec![cell(&self.expected, line), cell(&self.got, line)]);
        Table::new("Answers", ["expected", "got"], rows.collect::<Vec<_>>())
    }
}

//! The result of a check, as a report and as files.

use super::attempt::{Attempt, answers};
use crate::engine::Estimate;
use crate::judge::camicia::GameResult;
use crate::judge::verdict::{Foul, Verdict};
use crate::judge::{Result, Winnings};
use crate::report::{Cell, Figure, Report, Table};
use crate::store::OwnFiles;
use std::time::Duration;

pub(super) const KEPT_FILES: [&str; 3] = ["input.txt", "expected.txt", "got.txt"];
const SUBJECT: &str = "program";
/// The most cases, and lines of stderr, that a report shows.
const MOST_SHOWN: usize = 5;
/// The most characters of an answer that fit beside another.
const ANSWER_WIDTH: usize = 36;

/// What a [`Check`](super::Check) found.
#[derive(Debug)]
pub struct Checked {
    pub(super) game: &'static str,
    pub(super) cases: u64,
    /// `None` if the cases were given.
    pub(super) seed: Option<u64>,
    /// Of the run on all the cases.
    pub(super) time: Duration,
    pub(super) failing: Option<Failing>,
    pub(super) winnings: Option<Winnings>,
}

/// The smallest input found that a program fails.
#[derive(Debug)]
pub(super) struct Failing {
    pub foul: Foul,
    pub input: String,
    pub expected: String,
    pub got: String,
    /// How many the input has, unless it is one side of a dialogue.
    pub cases: Option<usize>,
    pub last_errors: String,
}

impl Checked {
    /// What the judge makes of the program.
    pub fn verdict(&self) -> Verdict {
        self.failing.as_ref().map_or(Verdict::Accepted, |failing| failing.foul.verdict)
    }

    /// The verdict with its figures, and the smallest failing case that was found.
    pub fn report(&self) -> Report<'static> {
        let verdict = self.verdict();
        let mut report = Report::new(format!("Judge of {}: {verdict}", self.game));
        if let Some(seed) = self.seed {
            report.label("seed", seed);
        }
        if let Some(failing) = &self.failing {
            failing.describe(&mut report);
        }
        report.measure(SUBJECT, verdict.name(), Figure::Count(1));
        report.measure(SUBJECT, "cases", Figure::Count(self.cases));
        let seconds = (self.time.as_secs_f64() * 1000.0).round() / 1000.0;
        report.measure(SUBJECT, "seconds", Figure::Real(Estimate::exact(seconds)));
        match &self.winnings {
            Some(winnings) => winnings.summarise(SUBJECT, &mut report),
            None => report.show_measured("Summary", SUBJECT),
        }
        report
    }

    /// Writes the failing input, if there is one, with what was expected and what was got.
    pub(super) fn keep(&self, files: &OwnFiles) -> Result<()> {
        let Some(Failing { input, expected, got, .. }) = &self.failing else { return Ok(()) };
        let texts = [input, expected, got].map(String::as_bytes);
        Ok(files.write(&Vec::from_iter(KEPT_FILES.into_iter().zip(texts)))?)
    }
}

impl Failing {
    /// `None` if the program was accepted.
    pub fn of(attempt: Attempt) -> Option<Self> {
        let Attempt { problem, cases, expected, got, last_errors, foul, .. } = attempt;
        let mut input = Vec::new();
        let written =
            problem.write_input(cases.len() as u64, &mut cases.iter().cloned(), &mut input);
        written.expect("memory takes any bytes");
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
            // An answer in JSON is too wide, so it is shown as a line would be.
            let answer = serde_json::from_str::<GameResult>(answer).map_or_else(
                |_| answer.into(),
                |answer| {
                    let mut line = Vec::new();
                    answer.write(false, &mut line);
                    String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
                },
            );
            Cell::from(answer.chars().take(ANSWER_WIDTH).collect::<String>())
        };
        // One line too many shows that there are too many.
        let lines = cases + usize::from(answers(&self.got).nth(cases).is_some());
        let rows = (0..lines).map(|line| vec![cell(&self.expected, line), cell(&self.got, line)]);
        Table::new("Answers", ["expected", "got"], rows)
    }
}

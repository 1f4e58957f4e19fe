//! Which rows of each case a sweep shows to people.

use super::rows::{CaseLine, CaseRows, Layout, estimate_of};
use crate::engine::Estimate;
use crate::report::Figure;

/// The metrics that are taken where an experiment names none, and the most subjects of a metric.
const FIRST_FEW: usize = 3;
const MOST_SUBJECTS: usize = 14;

/// A metric of one subject, followed from case to case.
#[derive(Clone)]
pub(super) struct MainFigure<'a> {
    pub metric: &'a str,
    pub subject: Subject<'a>,
    pub is_share: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject<'a> {
    Named(&'a str),
    /// One whose name is the number of a player.
    Player(&'a str),
    /// The `nth` that has the metric, where its name changes with the case, as a policy's does.
    /// Its `stem` is what comes before the `:` in all those names, if that tells it from the others.
    Nth {
        nth: usize,
        stem: Option<&'a str>,
    },
}

impl Subject<'_> {
    fn in_a_run_of(self, kind: &str) -> Self {
        // The least pair, `22`, is a subject of `--by hand`.
        let is_a_seat = |name: &str| matches!(name.parse(), Ok(1..22));
        match self {
            Self::Named(name) if kind == "poker equity" && is_a_seat(name) => Self::Player(name),
            _ => self,
        }
    }
}

impl<'a> MainFigure<'a> {
    /// By metric, and then by subject.
    pub fn all(kind: &str, rows: &'a CaseRows, main_metrics: &[&'a str]) -> Vec<Self> {
        let mut metrics = main_metrics.to_vec();
        if metrics.is_empty() {
            for row in rows.layouts().take(1).flatten() {
                if metrics.len() < FIRST_FEW && !metrics.contains(&&*row.metric) {
                    metrics.push(&row.metric);
                }
            }
        }
        let mut figures = Vec::new();
        for metric in metrics {
            let is_share = rows.layouts().flatten().any(|row| row.metric == metric && row.is_share);
            let subjects = subjects_of(rows, metric).into_iter().take(MOST_SUBJECTS);
            for subject in subjects {
                figures.push(Self { metric, subject: subject.in_a_run_of(kind), is_share });
            }
        }
        figures
    }

    pub fn estimate(&self, line: CaseLine) -> Option<Estimate> {
        let mut rows = line.rows().filter(|(name, _)| name.metric == self.metric);
        let (_, digits) = match self.subject {
            Subject::Named(subject) | Subject::Player(subject) => {
                rows.find(|(name, _)| name.subject == subject)
            }
            Subject::Nth { nth, .. } => rows.nth(nth),
        }?;
        estimate_of(digits)
    }

    pub fn figure(&self, line: CaseLine) -> Option<Figure> {
        self.estimate(line).map(if self.is_share { Figure::Share } else { Figure::Real })
    }

    /// The estimate as it is plotted: a share in percent.
    pub fn plotted(&self, line: CaseLine) -> Option<Estimate> {
        let scale = if self.is_share { 100.0 } else { 1.0 };
        Some(self.estimate(line)?.map(|value| scale * value))
    }

    /// The name of the metric on an axis.
    pub fn axis(&self) -> String {
        self.metric.replace('_', " ") + if self.is_share { " (%)" } else { "" }
    }

    /// Its name among `all` the main figures: with its subject, if others have the same metric.
    pub fn heading(&self, all: &[Self]) -> String {
        let metric = self.metric.replace('_', " ");
        let is_alone = all.iter().filter(|other| other.metric == self.metric).count() == 1;
        match self.subject {
            _ if is_alone => metric,
            Subject::Named(name) | Subject::Nth { stem: Some(name), .. } => {
                format!("{metric}: {name}")
            }
            Subject::Player(number) => format!("{metric}: player {number}"),
            Subject::Nth { nth, stem: None } => format!("{metric}: no. {}", nth + 1),
        }
    }
}

/// Where every case has equally many subjects, they are matched by place, and otherwise by name.
fn subjects_of<'a>(rows: &'a CaseRows, metric: &str) -> Vec<Subject<'a>> {
    let of_layout = |layout: &'a Layout| -> Vec<&str> {
        layout.iter().filter(|row| row.metric == metric).map(|row| &row.subject[..]).collect()
    };
    let lists: Vec<_> = rows.layouts().map(of_layout).filter(|list| !list.is_empty()).collect();
    let Some(longest) = lists.iter().max_by_key(|list| list.len()) else { return Vec::new() };
    let are_equally_many = lists.iter().all(|list| list.len() == longest.len());
    let subject = |(nth, &name): (usize, &&'a str)| {
        let changes = are_equally_many && lists.iter().any(|list| list[nth] != name);
        if !changes {
            return Subject::Named(name);
        }
        let is_shared = lists.iter().all(|list| stem(list[nth]) == stem(name));
        let is_unique = longest.iter().filter(|other| stem(other) == stem(name)).count() == 1;
        Subject::Nth { nth, stem: (is_shared && is_unique).then(|| stem(name)) }
    };
    longest.iter().enumerate().map(subject).collect()
}

fn stem(name: &str) -> &str {
    name.split_once(':').map_or(name, |(stem, _)| stem)
}

//! Which rows of each case a sweep shows to people.

use super::rows::{CaseLine, CaseRows, Layout, estimate_of};
use crate::engine::Estimate;
use crate::poker::HandClass;
use crate::report::Figure;

/// The metrics that are taken where an experiment names none, and the most subjects of a metric.
const FIRST_FEW: usize = 3;
const MOST_SUBJECTS: usize = 14;
/// The classes of hands that players ask about first.
const USUAL_CLASSES: [HandClass; 8] = {
    use HandClass::*;
    [TopPair, FlushDraw, NoPair, Overpair, Set, TwoPair, MiddlePair, OpenEnder]
};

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

/// The `subjects` to follow in a run of `kind`, the most telling first.
fn worth_following<'a>(kind: &str, subjects: Vec<Subject<'a>>) -> Vec<Subject<'a>> {
    let class = |class: HandClass| Subject::Named(class.name());
    // The least pair, `22`, is a subject of `--by hand`.
    let is_a_seat = |name: &str| matches!(name.parse(), Ok(1..22));
    let seats = subjects.iter().filter_map(|&subject| match subject {
        Subject::Named(name) if is_a_seat(name) => Some(Subject::Player(name)),
        _ => None,
    });
    let classes = USUAL_CLASSES.map(class).into_iter().filter(|class| subjects.contains(class));
    match kind {
        // Any few of a breakdown's hands, cards or flops would say little.
        "poker equity" | "poker hits" => seats.chain(classes).collect(),
        _ => subjects,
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
            let subjects = worth_following(kind, subjects_of(rows, metric));
            for subject in subjects.into_iter().take(MOST_SUBJECTS) {
                figures.push(Self { metric, subject, is_share });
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
                format!("{metric}: {}", name.replace('_', " "))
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

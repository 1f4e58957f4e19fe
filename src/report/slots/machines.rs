//! The machines of a comparison, for people.

use crate::engine::stats::digits::short;
use crate::engine::stats::thousands;
use crate::report::model::Report;
use crate::report::table::{Cell, Table};
use crate::slots::{ArmMean, Arms, Bandit, Machines};

/// The most prizes side by side in a table of 80 columns.
const PRIZES_IN_A_TABLE: usize = 5;

/// A table of machines in words.
pub(crate) fn describe(machines: &Machines) -> String {
    let is_stand_in = machines.is_stand_in();
    let note = if is_stand_in { " (the stand-in table: the problem's own is lost)" } else { "" };
    format!("{}, with a best mean of {:.4}{note}", thousands(machines.len()), machines.best_mean())
}

pub(super) fn describe_any(bandit: &Bandit) -> String {
    let arms = match bandit {
        Bandit::Table(table) => return describe(table),
        Bandit::Arms(arms) => arms,
    };
    let family = arms.sd.map_or("Bernoulli".into(), |sd| format!("Gaussian, with an sd of {sd}"));
    let drawn = if arms.fixed_means().is_none() { "; means drawn anew each day" } else { "" };
    format!("{} {family}{drawn}", thousands(arms.means.len()))
}

pub(super) fn show(report: &mut Report, bandit: &Bandit) {
    match bandit {
        Bandit::Table(table) => show_table(report, table),
        Bandit::Arms(arms) => show_arms(report, arms),
    }
}

fn show_arms(report: &mut Report, arms: &Arms) {
    let row = |(numbers, mean): (Cell, &ArmMean)| {
        let mean = match mean {
            ArmMean::Fixed(_) => mean.to_string(),
            ArmMean::Uniform => "uniform, from 0 to 1".into(),
            ArmMean::Normal => "standard normal".into(),
        };
        vec![numbers, mean.into()]
    };
    report.show(Table::new("Machines", ["row", "mean"], numbered_runs(&arms.means).map(row)));
}

/// Each row's mean and its chance of each prize, in as many tables as the prizes need.
fn show_table(report: &mut Report, machines: &Machines) {
    let outcomes = machines.outcomes();
    let rows = Vec::from_iter(machines.means().into_iter().zip(machines.rows()));
    for first in (1..outcomes.len()).step_by(PRIZES_IN_A_TABLE) {
        let shown = first..outcomes.len().min(first + PRIZES_IN_A_TABLE);
        let heading = match first {
            1 => "Machines: the chance of each prize".into(),
            _ => format!("Machines: from x{} on", outcomes[first]),
        };
        let prizes = outcomes[shown.clone()].iter().map(|coins| format!("x{coins}"));
        let columns = ["row".into(), "mean".into()].into_iter().chain(prizes);
        let cells = numbered_runs(&rows).map(|(numbers, (mean, chances))| {
            let chances = chances[shown.clone()].iter().map(|&chance| short(chance).into());
            [numbers, short(*mean).into()].into_iter().chain(chances).collect()
        });
        report.show(Table::new(&heading, columns, cells));
    }
}

/// Each run of rows that are alike, with their numbers, such as `2-4`.
fn numbered_runs<T: PartialEq>(rows: &[T]) -> impl Iterator<Item = (Cell, &T)> {
    let mut last = 0;
    rows.chunk_by(T::eq).map(move |alike| {
        let first = last + 1;
        last += alike.len();
        let numbers = if first == last { first.to_string() } else { format!("{first}-{last}") };
        (numbers.into(), &alike[0])
    })
}

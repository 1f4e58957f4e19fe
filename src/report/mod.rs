//! Findings written out: for people on a terminal or in a browser, and for programs as CSV or JSON.

pub mod html;
mod numbers;
mod plot;
mod rows;
mod terminal;

pub use rows::Rows;

use crate::engine::Estimate;
use crate::engine::findings::{Cell, Findings, Metric, Table};
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Table,
    Csv,
    Json,
}

/// The rows of `summary.csv`.
pub fn summary<'a>(findings: &'a Findings) -> Table<'a> {
    let row = |Metric { subject, metric, value }: &Metric| {
        let real = |end| Cell::Real(Estimate::exact(end));
        let share = |end| Cell::Share(Estimate::exact(end));
        let (low, high) = match *value {
            Cell::Events(_, interval) | Cell::Real(Estimate { interval, .. }) => {
                interval.map(|(low, high)| (real(low), real(high)))
            }
            Cell::Share(Estimate { interval, .. }) => {
                interval.map(|(low, high)| (share(low), share(high)))
            }
            _ => None,
        }
        .unzip();
        vec![subject.as_str().into(), (*metric).into(), value.clone(), low.into(), high.into()]
    };
    Table::lazy(
        "summary",
        ["subject", "metric", "value", "ci_low", "ci_high"],
        findings.summary.iter().map(row),
    )
}

pub fn write_table(table: &Table, format: Format, output: &mut impl Write) -> io::Result<()> {
    let mut rows = Rows::new(format, &table.columns, output)?;
    table.rows().try_for_each(|row| rows.push(row))?;
    rows.finish()
}

/// Writes everything for people, or the summary for programs.
pub fn write(findings: &Findings, format: Format, output: &mut impl Write) -> io::Result<()> {
    if format == Format::Table {
        terminal::write(findings, output)
    } else {
        write_table(&summary(findings), format, output)
    }
}

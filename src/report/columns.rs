//! Tables that own their values, and are read by column.

use super::table::Content;
use super::{Cell, Figure, Report, Table};
use crate::engine::Estimate;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

/// A table, with the very values of its CSV file.
#[derive(Clone, Debug, PartialEq)]
pub struct Columns(Vec<(String, Column)>);

/// The values of a column, from the first row to the last.
#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    /// Every cell is a count.
    Counts(Vec<u64>),
    /// Every cell is a number, or is empty.
    Numbers(Vec<Option<f64>>),
    /// Some cell is text. Unlike a CSV file, this puts no apostrophe before a formula.
    Texts(Vec<String>),
}

impl Columns {
    /// The column of this name.
    pub fn column(&self, name: &str) -> Option<&Column> {
        self.iter().find(|&(own, _)| own == name).map(|(_, column)| column)
    }

    /// Each column in order, with its name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Column)> {
        self.0.iter().map(|(name, column)| (&name[..], column))
    }
}

impl Table<'_> {
    /// Its values, by column.
    pub fn to_columns(&self) -> Columns {
        let mut texts = vec![Vec::new(); self.columns.len()];
        let mut contents = vec![None; self.columns.len()];
        self.for_each_row(&mut |row| {
            for ((cell, texts), holds) in row.iter().zip(&mut texts).zip(&mut contents) {
                texts.push(cell.for_programs().into_owned());
                *holds = Some(ColumnKind::of(cell)).max(*holds);
            }
            ControlFlow::Continue(())
        });
        let kinds = contents.into_iter().zip(&self.columns);
        let kinds = kinds.map(|(holds, name)| holds.unwrap_or_else(|| ColumnKind::usual_for(name)));
        let columns = texts.into_iter().zip(kinds).map(|(texts, holds)| match holds {
            ColumnKind::Counts => {
                Column::Counts(texts.iter().flat_map(|text| text.parse()).collect())
            }
            ColumnKind::Numbers => {
                Column::Numbers(texts.iter().map(|text| text.parse().ok()).collect())
            }
            ColumnKind::Texts => Column::Texts(texts),
        });
        Columns(self.columns.iter().cloned().zip(columns).collect())
    }
}

/// The narrowest kind of [`Column`] for some cells. A figure goes by its kind, not by its value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ColumnKind {
    Counts,
    Numbers,
    Texts,
}

impl ColumnKind {
    /// That of a column with no cells, so that it joins those of other runs.
    fn usual_for(name: &str) -> Self {
        match name {
            "subject" | "metric" | "deal" | "cycle" | "source" | "policy" => Self::Texts,
            "value" | "ci_low" | "ci_high" | "regret" | "best_machine_share" => Self::Numbers,
            _ => Self::Counts,
        }
    }

    fn of(cell: &Cell) -> Self {
        match &cell.0 {
            Content::Figure(Figure::Count(_) | Figure::Observed(..)) => Self::Counts,
            Content::Digits(digits) if digits.parse::<u64>().is_ok() => Self::Counts,
            Content::Figure(_) | Content::Digits(_) | Content::Empty => Self::Numbers,
            Content::Text(_) | Content::Code { .. } => Self::Texts,
        }
    }
}

impl Report<'_> {
    /// Each table that a run's folder would get as `NAME.csv`, by that name. `summary` is one.
    pub fn tables(&self) -> BTreeMap<String, Columns> {
        let summary = self.summary_table();
        let named = |table: &Table| (table.name.clone(), table.to_columns());
        self.files.iter().map(named).chain([named(&summary)]).collect()
    }

    /// Each row of the summary: its subject, its metric and its figure.
    pub fn estimates(&self) -> impl Iterator<Item = (&str, &'static str, Estimate)> {
        self.summary.iter().map(|row| (&row.subject[..], row.metric, row.figure.estimate()))
    }

    /// The row of the summary about this `subject` and `metric`.
    pub fn estimate(&self, subject: &str, metric: &str) -> Option<Estimate> {
        let row = self.summary.iter().find(|row| row.subject == subject && row.metric == metric)?;
        Some(row.figure.estimate())
    }
}

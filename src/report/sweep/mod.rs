//! The report of a sweep: every row of every case for programs, and the main figures for people.

mod charts;
mod main_figures;
pub(crate) mod rows;
pub(crate) mod variables;

use super::grid::{PADDING, WIDTH};
use super::model::SUMMARY_COLUMNS;
use super::{Cell, Figure, Report, Table};
use crate::engine::stats::thousands;
use main_figures::MainFigure;
use rows::{CaseLine, CaseRows};
use std::ops::ControlFlow;
use std::rc::Rc;
use variables::Grid;

/// The report of the cases in `rows`, which are runs of this `kind`.
pub(crate) fn report<'a>(
    kind: &str,
    main_metrics: &'static [&'static str],
    grid: &'a Grid,
    rows: &'a CaseRows,
) -> Report<'a> {
    let lines: Rc<[CaseLine]> = rows.lines().into();
    let figures = MainFigure::all(kind, rows, main_metrics);
    let mut report = Report::new(format!("Sweep: {kind}"));
    if lines.len() > charts::MOST_BARS {
        report.label("cases", thousands(lines.len()));
    }
    report.measure("all", "cases", Figure::Count(lines.len() as u64));
    for (case, warning) in rows.warnings() {
        report.warn(format!("{}: {warning}", grid.describe(case)));
    }
    if rows.may_lack_warnings() {
        report.warn("later cases may have warnings too; run one by itself to see its own");
    }
    report.show(main_table(grid, lines.clone(), &figures));
    report.file(every_row(grid, lines.clone()));
    report.main_file = Some(0);
    report.plot(move || charts::charts(grid, &lines, &figures));
    report
}

fn names(grid: &Grid) -> impl Iterator<Item = &str> {
    grid.variables.iter().map(|variable| &variable.name[..])
}

/// `sweep.csv`. It can have millions of rows, so one row's cells are used again and again.
fn every_row<'a>(grid: &'a Grid, lines: Rc<[CaseLine<'a>]>) -> Table<'a> {
    let columns: Vec<_> = names(grid).chain(SUMMARY_COLUMNS).collect();
    let width = columns.len();
    Table::streamed("sweep", columns, move |emit| {
        let makers = grid.cell_makers();
        let mut row = vec![Cell::EMPTY; width];
        for line in lines.iter() {
            for ((cell, make), value) in row.iter_mut().zip(&makers).zip(grid.case(line.case)) {
                *cell = make(value);
            }
            for (name, digits) in line.rows() {
                let (texts, numbers) = row[makers.len()..].split_at_mut(2);
                texts[0].set_text(&name.subject);
                texts[1].set_text(&name.metric);
                for (cell, digits) in numbers.iter_mut().zip(digits) {
                    cell.set_digits(digits);
                }
                emit(&row)?;
            }
        }
        ControlFlow::Continue(())
    })
}

/// A row for each case, with as many main figures as fit a terminal, and at least one.
fn main_table<'a>(grid: &'a Grid, lines: Rc<[CaseLine<'a>]>, all: &[MainFigure<'a>]) -> Table<'a> {
    /// The cases by which the widths of the figures are judged.
    const SAMPLE: usize = 200;

    let widest = |name: &str, texts: &mut dyn Iterator<Item = usize>| {
        PADDING + texts.fold(name.chars().count(), usize::max)
    };
    let of_variable = |(variable, name)| {
        widest(name, &mut grid.column(variable).map(|value| value.chars().count()))
    };
    // Long values go under their row, and take none of its width.
    let beside = names(grid).enumerate().filter(|&(variable, _)| !grid.is_long(variable));
    let numbers = grid.is_numbered().then_some("case");
    let mut width = beside.map(of_variable).sum::<usize>();
    width += numbers.map_or(0, |heading| PADDING + heading.len());
    let mut columns: Vec<_> = numbers.into_iter().chain(names(grid)).map(String::from).collect();
    let mut shown = Vec::new();
    for figure in all {
        let sample = lines.iter().take(SAMPLE).filter_map(|&line| figure.figure(line));
        let heading = figure.heading(all);
        width += widest(&heading, &mut sample.map(|figure| figure.for_people().chars().count()));
        if width > WIDTH && !shown.is_empty() {
            break;
        }
        columns.push(heading);
        shown.push(figure.clone());
    }
    let heading = if shown.len() < all.len() {
        format!("Main figures: the {} of {} that fit; the CSV has them all", shown.len(), all.len())
    } else {
        "Main figures".into()
    };
    Table::streamed(&heading, columns, move |emit| {
        let makers = grid.cell_makers();
        for &line in lines.iter() {
            let values = makers.iter().zip(grid.case(line.case)).map(|(make, value)| make(value));
            let figures = shown.iter().map(|figure| figure.figure(line).into());
            let number = numbers.map(|_| Cell::from(line.case as u64 + 1));
            emit(&number.into_iter().chain(values).chain(figures).collect::<Vec<_>>())?;
        }
        ControlFlow::Continue(())
    })
}

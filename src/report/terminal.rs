//! A report as aligned plain text, for a terminal of 80 columns.

use super::model::TextBars;
use super::{Cell, Report};
use comfy_table::{CellAlignment, LineStyle, TableStyle};
use std::io::{self, Write};

const WIDTH: usize = 80;
/// The length of the longest bar.
const BAR: u128 = 40;

pub(super) fn write(report: &Report, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{}", report.title)?;
    let indents = textwrap::Options::new(WIDTH)
        .initial_indent("  ")
        .subsequent_indent("    ")
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    for label in &report.labels {
        let line = printable(&format!("{}: {}", label.name, label.text));
        writeln!(output, "{}", textwrap::fill(&line, &indents))?;
    }
    for view in report.views.iter().filter(|view| !view.is_empty()) {
        writeln!(output, "\n{}", view.name)?;
        write_grid(&view.columns, view.rows().collect(), output)?;
    }
    match &report.bars {
        Some(bars) if !bars.bins.is_empty() => write_bars(bars, output),
        _ => Ok(()),
    }
}

fn write_bars(bars: &TextBars, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "\n{}", bars.caption)?;
    let most = bars.bins.iter().map(|bin| u128::from(bin.count)).fold(1, u128::max);
    let bar = |count: u64| "█".repeat((BAR * u128::from(count)).div_ceil(most) as usize);
    let rows = bars
        .bins
        .iter()
        .map(|bin| vec![bin.name().into(), bin.count.into(), bar(bin.count).into()]);
    write_grid(&[], rows.collect(), output)
}

/// Writes rows under a header, unless there are no `columns`.
pub(super) fn write_grid(
    columns: &[String],
    rows: Vec<Vec<Cell>>,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut grid = comfy_table::Table::new();
    grid.load_style(TableStyle::new().header_separator(LineStyle::none().fill('-')));
    if !columns.is_empty() {
        grid.set_header(columns.iter().map(|column| printable(&column.replace('_', " "))));
    }
    for row in &rows {
        grid.add_row(row.iter().map(|cell| printable(&cell.for_people())));
    }
    for (index, column) in grid.column_iter_mut().enumerate() {
        if rows.iter().any(|row| row.get(index).is_some_and(Cell::is_number)) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    writeln!(output, "{}", grid.trim_fmt())
}

/// Users' text must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

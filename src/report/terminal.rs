//! Findings as aligned plain text.

use super::numbers::{for_people, is_number};
use crate::engine::findings::{Cell, Findings};
use comfy_table::{CellAlignment, LineStyle, TableStyle};
use std::io::{self, Write};

/// The length of the longest bar.
const BAR: u128 = 40;

pub(super) fn write(findings: &Findings, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "{}", findings.title)?;
    findings.labels.iter().try_for_each(|(name, text)| writeln!(output, "  {name}: {text}"))?;
    for view in findings.views.iter().filter(|view| view.rows().next().is_some()) {
        writeln!(output, "\n{}", view.name)?;
        write_grid(&view.columns, view.rows(), output)?;
    }
    if let Some((caption, bars)) = &findings.bars {
        writeln!(output, "\n{caption}")?;
        let most = bars.iter().map(|&(_, count)| u128::from(count)).fold(1, u128::max);
        let bar = |count: u64| "█".repeat((BAR * u128::from(count)).div_ceil(most) as usize);
        let rows = bars
            .iter()
            .map(|(name, count)| vec![name.as_str().into(), (*count).into(), bar(*count).into()]);
        write_grid(&[], rows, output)?;
    }
    Ok(())
}

pub(super) fn write_grid(
    columns: &[String],
    rows: impl Iterator<Item = Vec<Cell>>,
    output: &mut impl Write,
) -> io::Result<()> {
    let (mut grid, mut numeric) = (comfy_table::Table::new(), Vec::new());
    grid.load_style(TableStyle::new().header_separator(LineStyle::none().fill('-')));
    if !columns.is_empty() {
        grid.set_header(columns.iter().map(|column| column.replace('_', " ")));
    }
    for row in rows {
        numeric.resize(row.len(), false);
        numeric.iter_mut().zip(&row).for_each(|(numeric, cell)| *numeric |= is_number(cell));
        grid.add_row(row.iter().map(for_people));
    }
    for (column, _) in grid.column_iter_mut().zip(numeric).filter(|&(_, numeric)| numeric) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    writeln!(output, "{}", grid.trim_fmt())
}

//! Rows as aligned plain text, for a terminal.

use super::Cell;
use comfy_table::{CellAlignment, LineStyle, TableStyle};
use std::io::{self, Write};

/// The columns of a terminal.
pub(super) const WIDTH: usize = 80;
/// What a column takes besides its text.
pub(super) const PADDING: usize = 2;

/// Writes rows under a header, unless there are no `columns`.
pub(super) fn write(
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
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

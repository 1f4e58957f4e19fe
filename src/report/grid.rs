//! Rows as aligned plain text, within the width of a terminal.
//!
//! A table that is too wide is folded. Its long columns, such as ranges and deals, go under each row.
//! If that is not enough it is cut into *panels*, one under the other, that each repeat its first
//! column.
//!
//! ```text
//!    player  combos    equity
//!   --------------------------
//!         1     260  57.4210%
//!      range: 55+,A4s+,K9s+,Q9s+,J9s+,T9s,A9o+,KTo+,QTo+,JTo
//! ```

use super::Cell;
use super::long_text::{is_long, wrapping};
use comfy_table::{CellAlignment, ContentArrangement, LineStyle, TableStyle};
use std::io::{self, Write};

/// The columns of a terminal.
pub(super) const WIDTH: usize = 80;
/// What a column takes besides its text.
pub(super) const PADDING: usize = 2;

struct TextColumn {
    heading: Option<String>,
    texts: Vec<String>,
    /// With its padding.
    width: usize,
    has_numbers: bool,
    has_code: bool,
}

impl TextColumn {
    fn of(nth: usize, headings: &[String], rows: &[Vec<Cell>]) -> Self {
        let cells = || rows.iter().map(|row| row.get(nth).unwrap_or(&Cell::EMPTY));
        let heading = headings.get(nth).map(|heading| printable(&heading.replace('_', " ")));
        let texts: Vec<_> = cells().map(|cell| printable(&cell.for_people())).collect();
        let widest = texts.iter().chain(&heading).map(|text| text.chars().count()).max();
        Self {
            width: widest.unwrap_or(0) + PADDING,
            has_numbers: cells().any(Cell::is_number),
            has_code: cells().any(Cell::is_code),
            heading,
            texts,
        }
    }

    fn is_long(&self) -> bool {
        !self.has_numbers && self.texts.iter().any(|text| is_long(text))
    }

    /// Its text in `row` as lines of their own: a deal as it is, and other text after its heading.
    fn lines_under(&self, row: usize) -> String {
        const INDENT: &str = "   ";

        let text = &self.texts[row];
        match &self.heading {
            _ if text.is_empty() => String::new(),
            Some(heading) if !self.has_code => {
                let options = wrapping(WIDTH).initial_indent(INDENT).subsequent_indent("     ");
                textwrap::fill(&format!("{heading}: {text}"), options.break_words(true)) + "\n"
            }
            _ => {
                let room = WIDTH.saturating_sub(text.chars().count());
                format!("{INDENT:.room$}{text}\n")
            }
        }
    }
}

/// Writes rows under a header, unless there are no `headings`.
pub(super) fn write(
    headings: &[String],
    rows: &[Vec<Cell>],
    output: &mut dyn Write,
) -> io::Result<()> {
    let count = rows.iter().map(Vec::len).fold(headings.len(), usize::max);
    let columns: Vec<_> = (0..count).map(|nth| TextColumn::of(nth, headings, rows)).collect();
    let mut beside: Vec<_> = columns.iter().collect();
    let mut under = Vec::new();
    if !headings.is_empty() && !fit(&beside) && !columns[0].is_long() {
        (under, beside) = columns.iter().partition(|column| column.is_long());
    }
    for (nth, panel) in panels(&beside).iter().enumerate() {
        let text = aligned(panel);
        if nth == 0 {
            write_with_columns_under(&text, &under, output)?;
        } else {
            writeln!(output, "\n{text}")?;
        }
    }
    Ok(())
}

fn write_with_columns_under(
    panel: &str,
    under: &[&TextColumn],
    output: &mut dyn Write,
) -> io::Result<()> {
    let rows = under.first().map_or(0, |column| column.texts.len());
    let header_lines = panel.split('\n').count().saturating_sub(rows);
    for (nth, line) in panel.split('\n').enumerate() {
        writeln!(output, "{line}")?;
        let Some(row) = nth.checked_sub(header_lines) else { continue };
        for column in under {
            write!(output, "{}", column.lines_under(row))?;
        }
    }
    Ok(())
}

fn fit(columns: &[&TextColumn]) -> bool {
    columns.iter().map(|column| column.width).sum::<usize>() <= WIDTH
}

/// Whether it is a grid of short cells that fits only with one blank between them.
fn is_set_closer(columns: &[&TextColumn]) -> bool {
    const SHORT: usize = 4;

    let is_short = columns.iter().all(|column| column.width <= SHORT + PADDING);
    let closer: usize = columns.iter().map(|column| column.width - 1).sum();
    is_short && !fit(columns) && closer <= WIDTH
}

/// Each is the first column and as many others as fit beside it.
fn panels<'a>(columns: &[&'a TextColumn]) -> Vec<Vec<&'a TextColumn>> {
    let Some((&first, others)) = columns.split_first() else { return Vec::new() };
    if is_set_closer(columns) || !others.iter().all(|&other| fit(&[first, other])) {
        return vec![columns.to_vec()];
    }
    let mut panels = Vec::new();
    let mut panel = vec![first];
    for &column in others {
        if !fit(&[&panel[..], &[column]].concat()) {
            panels.push(std::mem::replace(&mut panel, vec![first]));
        }
        panel.push(column);
    }
    panels.push(panel);
    panels
}

/// What is still too wide is wrapped in its cells, unless it holds code, which is never broken.
fn aligned(columns: &[&TextColumn]) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_style(TableStyle::new().header_separator(LineStyle::none().fill('-')));
    let is_closer = is_set_closer(columns);
    if !fit(columns) && !is_closer && !columns.iter().any(|column| column.has_code) {
        grid.set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH as u16);
    }
    if columns[0].heading.is_some() {
        grid.set_header(columns.iter().map(|column| column.heading.as_deref().unwrap_or("")));
    }
    for row in 0..columns[0].texts.len() {
        grid.add_row(columns.iter().map(|column| &column.texts[row]));
    }
    for (shown, column) in grid.column_iter_mut().zip(columns) {
        if is_closer {
            shown.set_padding((1, 0));
        }
        if column.has_numbers {
            shown.set_cell_alignment(CellAlignment::Right);
        }
    }
    grid.trim_fmt()
}

/// Users' text must not steer the terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(row: Vec<Cell>) -> Vec<String> {
        let headings: Vec<_> = (0..row.len()).map(|nth| format!("c{nth}")).collect();
        let mut bytes = Vec::new();
        write(&headings, &[row], &mut bytes).unwrap();
        let lines: Vec<_> = String::from_utf8(bytes).unwrap().lines().map(String::from).collect();
        assert!(lines.iter().all(|line| line.chars().count() <= WIDTH), "{lines:#?}");
        lines
    }

    #[test]
    fn a_deal_that_does_not_fit_goes_under_its_row() {
        let deal = "-".repeat(79);
        let lines = lines(vec![7.into(), Cell::code(String::new(), deal.clone())]);
        assert_eq!(lines[2..], ["  7".to_owned(), format!(" {deal}")]);
    }

    #[test]
    fn a_range_goes_whole_under_its_row_unless_it_lists_thousands_of_hands() {
        let range = "AKs:0.25,".repeat(169);
        let whole = lines(vec![1.into(), range.as_str().into(), 2.into()]);
        assert_eq!(whole[2], "  1   2");
        assert_eq!(whole[3..].concat().replace(' ', ""), format!("c1:{range}"));

        let excerpt = lines(vec![1.into(), "AsKsQhJh,".repeat(270_000).into()]).concat();
        assert!(excerpt.len() < 300 && excerpt.contains("2,430,000"), "{excerpt}");
    }

    #[test]
    fn many_columns_become_panels_and_long_text_is_wrapped() {
        let panels = lines((0..12).map(|nth| Cell::from(1_000_000 + nth)).collect());
        assert_eq!(panels.iter().filter(|line| line.starts_with(" 1,000,000")).count(), 2);
        assert!(panels.last().unwrap().ends_with("1,000,011"));
        assert_eq!(
            lines(vec!["word ".repeat(30).into(), 1.into()]).concat().matches("word").count(),
            30
        );
    }
}

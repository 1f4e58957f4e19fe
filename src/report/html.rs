//! `report.html`: one file, with no script and nothing to fetch.

use super::long_text::{abridged, is_long, pieces};
use super::model::Label;
use super::plot::Drawing;
use super::{Cell, Report, Table};
use crate::engine::stats::thousands;
use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};
use std::io::{self, Write};

/// The most rows of a table on a page. The CSV files have them all.
const MOST_ROWS: usize = 1000;
/// The most rows of a table that comes before the charts.
const HEADLINE_ROWS: usize = 20;
/// The most rows of a table that does not scroll in a box of its own.
const UNBOXED_ROWS: usize = 50;

/// Every page that any version wrote has this in its foot.
pub(crate) const SIGNATURE: &str = "Written by tahur";

const STYLE: &str = include_str!("page.css");

impl Report<'_> {
    /// Writes the tables and the charts as one web page, which needs no network.
    pub fn write_html(&self, output: &mut impl Write) -> io::Result<()> {
        self.write_page(&self.drawings(), output)
    }

    /// The charts that have something to show.
    pub(crate) fn drawings(&self) -> Vec<Drawing> {
        self.charts().iter().filter_map(Drawing::of).collect()
    }

    pub(crate) fn write_page(
        &self,
        drawings: &[Drawing],
        output: &mut dyn Write,
    ) -> io::Result<()> {
        write_head(self, output)?;
        // A short first table is the headline, and the charts come before the details.
        let is_short = |view: &&Table| view.first_rows(HEADLINE_ROWS + 1).len() <= HEADLINE_ROWS;
        let mut views = self.views.iter().filter(|view| !view.is_empty()).peekable();
        if let Some(headline) = views.next_if(is_short) {
            write_table(headline, output)?;
        }
        for drawing in drawings {
            writeln!(output, "<h2>{}</h2>", text(&drawing.title))?;
            writeln!(output, r#"<figure role="img" aria-label="{}">"#, attribute(&drawing.title))?;
            writeln!(output, "{}</figure>", drawing.svg)?;
        }
        for view in views {
            write_table(view, output)?;
        }
        if !self.terms.is_empty() {
            writeln!(output, "<h2>Terms</h2>")?;
            write_labels(self.terms.iter(), output)?;
        }
        write_commands(&self.commands, output)?;
        write_foot(self, output)
    }
}

fn write_head(report: &Report, output: &mut dyn Write) -> io::Result<()> {
    let title = text(&report.title);
    write!(
        output,
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>{title}</h1>
"#
    )?;
    write_labels(report.labels.iter().chain(&report.page_labels), output)?;
    for warning in &report.warnings {
        writeln!(output, r#"<p class="warning">Warning: {}</p>"#, text(warning))?;
    }
    Ok(())
}

fn write_labels<'a>(
    labels: impl Iterator<Item = &'a Label>,
    output: &mut dyn Write,
) -> io::Result<()> {
    writeln!(output, "<dl>")?;
    for label in labels {
        writeln!(
            output,
            "<dt>{}</dt><dd>{}</dd>",
            text(&label.name),
            text(&abridged(&label.text))
        )?;
    }
    writeln!(output, "</dl>")
}

fn write_table(table: &Table, output: &mut dyn Write) -> io::Result<()> {
    let mut rows = table.first_rows(MOST_ROWS + 1);
    let has_more = rows.len() > MOST_ROWS;
    rows.truncate(MOST_ROWS);
    let class = |column: usize| {
        let has_numbers =
            rows.iter().any(|row| row.get(column).is_some_and(|cell| cell.is_number()));
        if has_numbers { r#" class="number""# } else { "" }
    };
    let classes: Vec<_> = (0..table.columns.len()).map(class).collect();

    let frame = if rows.len() > UNBOXED_ROWS { "scroll tall" } else { "scroll" };
    write!(output, "<h2>{}</h2>\n<div class=\"{frame}\"><table>\n<tr>", text(&table.name))?;
    for (column, class) in table.columns.iter().zip(&classes) {
        write!(output, "<th{class}>{}</th>", text(column))?;
    }
    for row in &rows {
        write!(output, "</tr>\n<tr>")?;
        for (cell, class) in row.iter().zip(&classes) {
            write!(output, "<td{class}>{}</td>", markup(cell))?;
        }
    }
    writeln!(output, "</tr>\n</table></div>")?;
    if has_more {
        let rows = thousands(MOST_ROWS);
        writeln!(output, "<p>These are the first {rows} rows. The CSV files have them all.</p>")?;
    }
    Ok(())
}

/// What goes inside a cell's element.
fn markup(cell: &Cell) -> String {
    let shown = cell.for_people();
    if cell.is_code() {
        format!("<code>{}</code>", text(&shown))
    } else if is_long(&shown) && !cell.is_number() {
        let pieces: Vec<_> = pieces(&shown).map(text).collect();
        format!(r#"<div class="long">{}</div>"#, pieces.join("<wbr>").replace(" <wbr>", " "))
    } else {
        text(&shown).into()
    }
}

fn write_commands(commands: &[String], output: &mut dyn Write) -> io::Result<()> {
    if !commands.is_empty() {
        writeln!(output, "<h2>To reproduce</h2>\n<pre>{}</pre>", text(&commands.join("\n")))?;
    }
    if commands.len() > 1 {
        let merge = "<code>tahur merge --partial</code>";
        let folders =
            "Run them in this order, with one <code>--out</code> for all the parts of a run";
        writeln!(output, "<p>{folders}, and join the runs with {merge}.</p>")?;
    }
    Ok(())
}

fn write_foot(report: &Report, output: &mut dyn Write) -> io::Result<()> {
    let has_interval_column = |file: usize| report.files[file].columns.contains(&"ci_low".into());
    let has_intervals = report.main_file.is_some_and(has_interval_column)
        || report.summary.iter().any(|row| row.figure.ends().is_some());
    let intervals = if has_intervals { "Intervals are 95%. " } else { "" };
    let version = env!("CARGO_PKG_VERSION");
    writeln!(output, "<footer>{intervals}{SIGNATURE} {version}.</footer>\n</body>\n</html>")
}

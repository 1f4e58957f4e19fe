//! `report.html`: one file, with no script and nothing to fetch.

use super::numbers::{for_people, is_number};
use super::plot;
use crate::engine::findings::{Cell, Findings, Table};
use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};
use std::io::{self, Write};

const STYLE: &str = "
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.6rem; margin-bottom: .5rem } h2 { font-size: 1.15rem; margin: 2rem 0 .5rem }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1rem; margin: 0 } dt, footer { color: #555 } dd { margin: 0; overflow-wrap: anywhere }
.scroll { overflow-x: auto } table { font-size: 14px; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .6rem; text-align: left; white-space: nowrap; border-bottom: 1px solid #ddd } th { border-color: #555; white-space: normal }
.number { text-align: right } code, pre { font: 13px/1.5 ui-monospace, monospace; font-variant-ligatures: none }
pre { background: #f4f4f4; padding: .7rem; white-space: pre-wrap; overflow-wrap: anywhere }
figure { margin: 0 } svg { max-width: 100%; height: auto } footer { margin-top: 2rem }
";

/// `commands` are those that reproduce the findings: one, or several whose runs are then merged.
pub fn write(findings: &Findings, commands: &[String], output: &mut impl Write) -> io::Result<()> {
    let title = text(&findings.title);
    writeln!(output, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">")?;
    writeln!(output, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
    writeln!(
        output,
        "<title>{title}</title>\n<style>{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n<dl>"
    )?;
    findings.labels.iter().try_for_each(|(name, label)| {
        writeln!(output, "<dt>{}</dt><dd>{}</dd>", text(name), text(label))
    })?;
    writeln!(output, "</dl>")?;
    // The first table is the headline, and the charts come before the details.
    let mut views = findings.views.iter().filter(|view| view.rows().next().is_some());
    views.next().into_iter().try_for_each(|view| write_table(view, output))?;
    for chart in (findings.charts)() {
        if let Some(svg) = plot::draw(&chart) {
            writeln!(
                output,
                "<h2>{}</h2>\n<figure role=\"img\" aria-label=\"{}\">\n{svg}</figure>",
                text(&chart.title),
                attribute(&chart.title)
            )?;
        }
    }
    views.try_for_each(|view| write_table(view, output))?;
    let then = if commands.len() > 1 {
        "<p>Give each an <code>--out</code>, and join them with <code>tahur merge</code>.</p>\n"
    } else {
        ""
    };
    writeln!(output, "<h2>To reproduce</h2>\n<pre>{}</pre>\n{then}", text(&commands.join("\n")))?;
    writeln!(
        output,
        "<footer>Intervals are 95%. Written by tahur {}.</footer>\n</body>\n</html>",
        env!("CARGO_PKG_VERSION")
    )
}

fn write_table(table: &Table, output: &mut impl Write) -> io::Result<()> {
    let class = |column: usize| {
        if table.rows().any(|row| row.get(column).is_some_and(is_number)) {
            " class=\"number\""
        } else {
            ""
        }
    };
    let classes: Vec<_> = (0..table.columns.len()).map(class).collect();
    write!(output, "<h2>{}</h2>\n<div class=\"scroll\"><table>\n<tr>", text(&table.name))?;
    table
        .columns
        .iter()
        .zip(&classes)
        .try_for_each(|(column, class)| write!(output, "<th{class}>{}</th>", text(column)))?;
    for row in table.rows() {
        write!(output, "</tr>\n<tr>")?;
        for (cell, class) in row.iter().zip(&classes) {
            let (open, close) =
                if matches!(cell, Cell::Code { .. }) { ("<code>", "</code>") } else { ("", "") };
            write!(output, "<td{class}>{open}{}{close}</td>", text(&for_people(cell)))?;
        }
    }
    writeln!(output, "</tr>\n</table></div>")
}

//! One table in any format, written as its rows come.

use super::numbers::{for_programs, is_number};
use super::{Format, terminal};
use crate::engine::findings::Cell;
use std::io::{self, Write};

/// The most rows that are lined up together.
const PAGE: usize = 10_000;

pub struct Rows<W: Write> {
    columns: Vec<String>,
    sink: Sink<W>,
}

enum Sink<W: Write> {
    Table { output: W, page: Vec<Vec<Cell>> },
    Csv(Box<csv::Writer<W>>),
    Json { output: W, is_empty: bool },
}

/// Keeps the kind of an error of the output, which `csv` would wrap.
fn unwrapped(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

impl<W: Write> Rows<W> {
    pub fn new(format: Format, columns: &[impl AsRef<str>], output: W) -> io::Result<Self> {
        let columns: Vec<String> = columns.iter().map(|column| column.as_ref().into()).collect();
        let sink = match format {
            Format::Table => Sink::Table { output, page: Vec::new() },
            Format::Json => Sink::Json { output, is_empty: true },
            Format::Csv => {
                let mut writer = csv::Writer::from_writer(output);
                writer.write_record(&columns).map_err(unwrapped)?;
                Sink::Csv(Box::new(writer))
            }
        };
        Ok(Self { columns, sink })
    }

    pub fn push(&mut self, row: Vec<Cell>) -> io::Result<()> {
        match &mut self.sink {
            Sink::Table { output, page } => {
                page.push(row);
                if page.len() < PAGE {
                    Ok(())
                } else {
                    terminal::write_grid(&self.columns, page.drain(..), output)
                }
            }
            Sink::Csv(writer) => {
                writer.write_record(row.iter().map(for_programs)).map_err(unwrapped)
            }
            Sink::Json { output, is_empty } => {
                let text = |text: &str| serde_json::Value::from(text).to_string();
                let member = |(column, cell): (&String, &Cell)| match for_programs(cell) {
                    _ if *cell == Cell::Empty => format!("{}:null", text(column)),
                    number if is_number(cell) => format!("{}:{number}", text(column)),
                    other => format!("{}:{}", text(column), text(&other)),
                };
                let members: Vec<_> = self.columns.iter().zip(&row).map(member).collect();
                write!(
                    output,
                    "{}\n  {{{}}}",
                    if std::mem::take(is_empty) { "[" } else { "," },
                    members.join(",")
                )
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self.sink {
            Sink::Table { page, .. } if page.is_empty() => Ok(()),
            Sink::Table { mut output, page } => {
                terminal::write_grid(&self.columns, page.into_iter(), &mut output)
            }
            Sink::Csv(mut writer) => writer.flush(),
            Sink::Json { mut output, is_empty } => {
                writeln!(output, "{}", if is_empty { "[]" } else { "\n]" })
            }
        }
    }
}

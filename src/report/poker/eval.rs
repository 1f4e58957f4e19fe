//! The rows of `poker eval`.

use super::categories::in_words;
use crate::poker::{Card, Category, Hand, Notation, Rules, Strength};
use crate::report::rows::Rows;
use crate::report::{Cell, Format};
use std::io::{self, Write};

const COLUMNS: [&str; 6] = ["line", "seat", "rank", "category", "best_five", "hand"];
/// The first columns, which only showdowns have.
const OF_SHOWDOWNS: usize = 2;
/// The room in each column of a table for people, where the first few hold numbers.
const WIDTHS: [usize; 6] = [7, 4, 7, 14, 14, 20];
const NUMBERS: usize = 3;

/// Ranked hands, written as they come. One row is filled again and again, since there may be millions.
pub struct HandRows<W: Write> {
    sink: Sink<W>,
    first_column: usize,
    /// The line and the seat of the next hand.
    position: [u64; 2],
    best_five: String,
    given: String,
    /// From the weakest.
    categories: Vec<String>,
    notation: Notation,
    rules: Rules,
}

enum Sink<W: Write> {
    /// Every cell's width is known, so no row waits for the others to be measured.
    People {
        output: W,
        line: Vec<u8>,
    },
    Programs {
        rows: Box<Rows<W>>,
        row: Vec<Cell>,
    },
}

impl<W: Write> HandRows<W> {
    /// Starts the table, with the columns `line` and `seat` if it `has_showdowns`.
    pub fn new(
        format: Format,
        has_showdowns: bool,
        notation: Notation,
        rules: Rules,
        mut output: W,
    ) -> io::Result<Self> {
        let first_column = if has_showdowns { 0 } else { OF_SHOWDOWNS };
        let name = |category: Category| match format {
            Format::Table => in_words(category),
            _ => category.to_string(),
        };
        let sink = if format == Format::Table {
            write_header(first_column, &mut output)?;
            Sink::People { output, line: Vec::new() }
        } else {
            let rows = Box::new(Rows::new(format, &COLUMNS[first_column..], output)?);
            Sink::Programs { rows, row: vec![Cell::EMPTY; COLUMNS.len()] }
        };
        Ok(Self {
            sink,
            first_column,
            position: [0; 2],
            best_five: String::new(),
            given: String::new(),
            categories: Category::ALL.into_iter().rev().map(name).collect(),
            notation,
            rules,
        })
    }

    /// Says where in a file of showdowns the next hand is.
    pub fn seat(&mut self, line: u64, seat: u64) {
        self.position = [line, seat];
    }

    /// Adds `hand`, which has this `strength` and whose cards were `given` in this order.
    pub fn push(
        &mut self,
        rank: usize,
        hand: Hand,
        strength: Strength,
        given: &[Card],
    ) -> io::Result<()> {
        let best_five = hand.five_worth(strength, self.rules);
        for (text, cards) in [(&mut self.best_five, &best_five[..]), (&mut self.given, given)] {
            text.clear();
            self.notation.append_text(cards.iter().copied(), text);
        }
        let numbers = [self.position[0], self.position[1], rank as u64];
        let texts = [&self.categories[strength.category() as usize], &self.best_five, &self.given];
        match &mut self.sink {
            Sink::People { output, line } => {
                line.clear();
                for (column, number) in numbers.into_iter().enumerate().skip(self.first_column) {
                    append_cell(column, itoa::Buffer::new().format(number), line);
                }
                for (column, text) in (NUMBERS..).zip(texts) {
                    append_cell(column, text, line);
                }
                write_line(line, output)
            }
            Sink::Programs { rows, row } => {
                for (cell, number) in row.iter_mut().zip(numbers) {
                    *cell = number.into();
                }
                for (cell, text) in row[NUMBERS..].iter_mut().zip(texts) {
                    cell.set_text(text);
                }
                rows.push(&row[self.first_column..])
            }
        }
    }

    /// Ends the table.
    pub fn finish(self) -> io::Result<()> {
        match self.sink {
            Sink::People { .. } => Ok(()),
            Sink::Programs { rows, .. } => rows.finish(),
        }
    }
}

fn write_header(first_column: usize, output: &mut impl Write) -> io::Result<()> {
    let mut line = Vec::new();
    for (column, name) in COLUMNS.iter().enumerate().skip(first_column) {
        append_cell(column, &name.replace('_', " "), &mut line);
    }
    write_line(&line, output)?;
    writeln!(output, "{}", "-".repeat(line.len()))
}

/// Numbers go to the right of their column, and each cell has a blank on either side.
#[inline]
fn append_cell(column: usize, text: &str, line: &mut Vec<u8>) {
    let spare = WIDTHS[column].saturating_sub(text.len());
    let start = line.len() + 1 + if column < NUMBERS { spare } else { 0 };
    line.resize(line.len() + spare + text.len() + 2, b' ');
    line[start..][..text.len()].copy_from_slice(text.as_bytes());
}

fn write_line(line: &[u8], output: &mut impl Write) -> io::Result<()> {
    output.write_all(line.trim_ascii_end())?;
    output.write_all(b"\n")
}

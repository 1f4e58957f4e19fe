//! The rows of `poker eval`.

use super::categories::in_words;
use crate::poker::{Card, Category, Hand, Notation, Rules};
use crate::report::rows::Rows;
use crate::report::{Cell, Format};
use std::io::{self, Write};

const COLUMNS: [&str; 6] = ["line", "seat", "rank", "category", "best_five", "hand"];
/// The first columns, which only showdowns have.
const OF_SHOWDOWNS: usize = 2;

/// Ranked hands, written as they come. One row is filled again and again, since there may be millions.
pub struct HandRows<W: Write> {
    rows: Rows<W>,
    first_column: usize,
    row: [Cell; COLUMNS.len()],
    text: String,
    /// From the weakest.
    categories: Vec<String>,
    notation: Notation,
    rules: Rules,
}

impl<W: Write> HandRows<W> {
    /// Starts the table, with the columns `line` and `seat` if it `has_showdowns`.
    pub fn new(
        format: Format,
        has_showdowns: bool,
        notation: Notation,
        rules: Rules,
        output: W,
    ) -> io::Result<Self> {
        let first_column = if has_showdowns { 0 } else { OF_SHOWDOWNS };
        let name = |category: Category| match format {
            Format::Table => in_words(category),
            _ => category.to_string(),
        };
        Ok(Self {
            rows: Rows::new(format, &COLUMNS[first_column..], output)?,
            first_column,
            row: [Cell::EMPTY; COLUMNS.len()],
            text: String::new(),
            categories: Category::ALL.into_iter().rev().map(name).collect(),
            notation,
            rules,
        })
    }

    /// Says where in a file of showdowns the next hand is.
    pub fn seat(&mut self, line: u64, seat: u64) {
        self.row[0] = line.into();
        self.row[1] = seat.into();
    }

    /// Adds `hand`, whose cards were `given` in this order.
    pub fn push(&mut self, rank: usize, hand: Hand, given: &[Card]) -> io::Result<()> {
        let [_, _, rank_cell, category, best_five, cards] = &mut self.row;
        *rank_cell = (rank as u64).into();
        category.set_text(&self.categories[hand.strength(self.rules).category() as usize]);
        for (cell, cards) in [(best_five, &hand.best_five(self.rules)[..]), (cards, given)] {
            self.text.clear();
            self.notation.append_text(cards.iter().copied(), &mut self.text);
            cell.set_text(&self.text);
        }
        self.rows.push(&self.row[self.first_column..])
    }

    /// Ends the table.
    pub fn finish(self) -> io::Result<()> {
        self.rows.finish()
    }
}

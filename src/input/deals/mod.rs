//! Camicia deals from a file: one a line, as JSON, or in a column of a table.
//!
//! Each line is the first of these that fits:
//!
//! 1. An empty row or a comment.
//! 2. The start of a JSON value, or a deal.
//! 3. A header that names the column of deals, or the two of hands. The rest of the file is its table.
//! 4. Before any deal, a title above such a header.

mod json;
mod parsing;
mod plain;
mod table;
#[cfg(test)]
mod tests;

pub use parsing::{from_arguments, from_text};

use super::Result;
use super::source::{Line, Source};
use super::text::{excerpt, is_comment, is_filler, is_spreadsheet_error};
use crate::camicia::notation::{awaits_second_hand, could_be_one_hand};
use crate::camicia::{Deal, Notation};
use parsing::{Parsed, parse, parse_unless_drawn};
use plain::{plain_deal, plain_game};
use serde_json::Value;
use table::{DealTable, could_be_header, why_no_table};

/// The most lines that a deal with labelled hands may take.
const MAX_DEAL_LINES: usize = 10;
/// The most deals in a batch, and about the most cards: enough to keep the kernel's lanes full.
const BATCH_DEALS: usize = 1 << 13;
const BATCH_CARDS: usize = 1 << 18;

/// A deal of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The deal.
    pub deal: Deal,
    /// The line that it starts on.
    pub line: u64,
    /// Whether it was given as JSON.
    pub is_json: bool,
}

/// A deal as the file has it.
pub(crate) enum WrittenDeal {
    Text(String),
    Json(Value),
}

/// The deals of a file, one by one.
pub struct Deals<'a> {
    /// It is empty once a table has the text.
    source: Source<'a>,
    table: Option<DealTable<'a>>,
    notation: Option<Notation>,
    column: Option<String>,
    /// The rest of the last JSON value, and the line that it starts on.
    games: std::vec::IntoIter<Value>,
    games_line: u64,
    /// A line that was cut in halves, though it is not a whole deck.
    halved_line: Option<u64>,
    cases: u64,
}

/// What some text turned out to be.
enum Found {
    Case(Entry, WrittenDeal),
    /// A comment, a header or the like.
    NoCase,
    End,
}

impl<'a> Deals<'a> {
    /// Without a `notation`, each deal must show its own.
    pub fn new(source: Source<'a>, notation: Option<Notation>) -> Self {
        Self {
            source,
            table: None,
            notation,
            column: None,
            games: Vec::new().into_iter(),
            games_line: 0,
            halved_line: None,
            cases: 0,
        }
    }

    /// Takes the deals from the column, or the JSON field, of this name.
    pub fn column(self, column: Option<String>) -> Self {
        Self { column, ..self }
    }

    /// The text that is being read.
    pub fn source(&self) -> &Source<'a> {
        self.table.as_ref().map_or(&self.source, |table| table.rows.source())
    }

    /// The next deal, or `None` at the end.
    pub fn next_entry(&mut self) -> Result<Option<Entry>> {
        match self.take_plain() {
            Some(entry) => Ok(Some(entry)),
            None => Ok(self.next_written()?.map(|(entry, _)| entry)),
        }
    }

    pub(crate) fn next_written(&mut self) -> Result<Option<(Entry, WrittenDeal)>> {
        loop {
            match self.step()? {
                Found::Case(entry, written) => return Ok(Some((entry, written))),
                Found::NoCase => {}
                Found::End => return Ok(None),
            }
        }
    }

    /// Fills an empty `batch` with the next deal, and with those that can follow it without a wait.
    /// After an error it has the deals that came before.
    pub(crate) fn next_batch(&mut self, batch: &mut Vec<Entry>) -> Result<()> {
        let mut cards = 0;
        while batch.len() < BATCH_DEALS && cards < BATCH_CARDS {
            let entry = match self.take_plain() {
                Some(entry) => entry,
                None if cards > 0 && self.games.len() == 0 && !self.source().has_line() => break,
                None => match self.step()? {
                    Found::Case(entry, _) => entry,
                    Found::NoCase => continue,
                    Found::End => break,
                },
            };
            cards += entry.deal.cards().len();
            batch.push(entry);
        }
        Ok(())
    }

    /// The next deal if its line is as a program would write it. This is [`Self::step`], but faster.
    #[inline]
    fn take_plain(&mut self) -> Option<Entry> {
        if self.notation == Some(Notation::Digits) || self.games.len() > 0 {
            return None;
        }
        let (line, (deal, is_json)) = match &mut self.table {
            Some(DealTable { rows, columns }) => match columns[..] {
                [column] => rows.take_cell(column, |cell| Some((plain_deal(cell)?, false)))?,
                _ => return None,
            },
            None if self.column.is_some() => return None,
            None => self.source.take_line(|text| match text {
                [b'{', ..] => Some((plain_game(text)?, true)),
                _ => Some((plain_deal(text)?, false)),
            })?,
        };
        self.cases += 1;
        Some(Entry { deal, line, is_json })
    }

    fn step(&mut self) -> Result<Found> {
        let found = if let Some(game) = self.games.next() {
            self.case(self.read_game(&game), self.games_line, WrittenDeal::Json(game))?
        } else if self.table.is_some() {
            self.read_row()?
        } else {
            self.read_line()?
        };
        if matches!(found, Found::End) && self.cases == 0 {
            self.source().note("there is no deal in it");
        }
        Ok(found)
    }

    fn case(&mut self, deal: Parsed, line: u64, written: WrittenDeal) -> Result<Found> {
        self.cases += 1;
        let fault = |fault| self.source().fault_at(line, format!("case {}: {fault}", self.cases));
        let is_json = matches!(written, WrittenDeal::Json(_));
        Ok(Found::Case(Entry { deal: deal.map_err(fault)?, line, is_json }, written))
    }

    fn read_game(&self, game: &Value) -> Parsed {
        match (&self.column, json::text_field(game, self.column.as_deref().unwrap_or("deal"))) {
            (None, Some(_)) if json::has_hands(game) => json::read_hands(game),
            (_, Some(text)) => parse(text, self.notation),
            (Some(name), None) => Err(format!("there is no field {} with a deal", excerpt(name))),
            (None, None) => json::read_hands(game),
        }
    }

    fn read_row(&mut self) -> Result<Found> {
        let Some(table) = &mut self.table else { return Ok(Found::End) };
        let Some(row) = table.rows.next_row()? else { return Ok(Found::End) };
        let text = table.text_of(&row);
        let deal = text.clone().and_then(|text| parse_unless_drawn(&text, self.notation));
        if deal.is_err() && row.could_be_comment() {
            table.rows.pass_comment(&row);
            return Ok(Found::NoCase);
        }
        self.case(deal, row.line, WrittenDeal::Text(text.unwrap_or_default()))
    }

    fn read_line(&mut self) -> Result<Found> {
        let Some(mut line) = self.source.next_line()? else { return Ok(Found::End) };
        let text = line.text.trim();
        // A header such as `#,deal` starts as a comment does.
        if is_filler(text) || is_comment(text) && !could_be_header(text, self.column.as_deref()) {
            return Ok(Found::NoCase);
        }
        if json::starts_on(text) {
            self.games_line = line.number;
            self.source.put_back(line);
            self.games = json::read_games(&mut self.source, self.cases + 1)?.into_iter();
            return Ok(Found::NoCase);
        }
        for _ in 1..MAX_DEAL_LINES {
            if awaits_second_hand(&line.text)
                && let Some(next) = self.source.next_line()?
            {
                line.text.extend([" ", &next.text]);
            } else {
                break;
            }
        }
        match parse_unless_drawn(&line.text, self.notation) {
            Ok(deal) if self.column.is_none() => {
                let deal = self.check_halves(&line).and(Ok(deal));
                self.case(deal, line.number, WrittenDeal::Text(line.text))
            }
            parsed => self.start_table(line, parsed.err().unwrap_or_default()),
        }
    }

    /// One line that could be a hand is a small deck. Two may as well be the hands of one deal.
    fn check_halves(&mut self, line: &Line) -> Result<(), String> {
        if !could_be_one_hand(&line.text, self.notation) {
            return Ok(());
        }
        if let Some(earlier) = self.halved_line.replace(line.number) {
            return Err(format!(
                "this line and line {earlier} have no /, so each could be a hand or a deal; write \
                 both hands on one line with a / between them, or put the header deal above decks \
                 that are to be cut in halves"
            ));
        }
        let text = excerpt(line.text.trim());
        self.source.note_at(line.number, format_args!("{text} has no /, so it is cut in halves"));
        Ok(())
    }

    /// Whether a line that has this `text`, and is no deal, may stand above a header.
    fn could_be_title(&self, text: &str) -> bool {
        let is_damaged_deal = is_spreadsheet_error(text)
            || text.matches('/').count() == 1 && !text.trim().contains([' ', ',', ';', '\t']);
        let is_at_the_top = self.cases == 0 && !self.source.is_dialogue();
        is_at_the_top && (self.column.is_some() || !is_damaged_deal)
    }

    /// Starts a table at a `line` that is no deal, or else refuses it for its `fault`.
    fn start_table(&mut self, line: Line, fault: String) -> Result<Found> {
        let (column, is_title) = (self.column.as_deref(), self.could_be_title(&line.text));
        let is_header = could_be_header(&line.text, column);
        self.source.put_back(line.clone());
        if is_header || is_title {
            self.table = DealTable::find(&mut self.source, column, is_header)?;
        }
        if self.table.is_some() {
            return Ok(Found::NoCase);
        }
        let is_explained = column.is_none() && !is_title;
        let fault =
            if is_explained { fault } else { why_no_table(&mut self.source, column, fault)? };
        self.case(Err(fault), line.number, WrittenDeal::Text(line.text))
    }
}

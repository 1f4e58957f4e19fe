//! The rows under a header.

use super::feed::{Feed, FeedEnd, LineSource, MAX_ITEM};
use super::header::{Header, filled, is_rule};
use super::separator::{Separator, after_late_quote};
use super::source::{Line, Source};
use super::text::{excerpt, is_comment, is_filler, is_spreadsheet_error};
use super::{Error, Result};
use std::fmt::Display;

/// The most cells in a row, which is as many as a spreadsheet has.
const MAX_COLUMNS: usize = 1 << 14;

/// A row with something in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The line that it starts on.
    pub line: u64,
    /// Its cells, without the blanks round them.
    pub cells: Vec<String>,
}

impl Row {
    /// A cell, which is empty if the row stops short of it.
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Whether it is a comment, should it not read as a row. `#3,...` is a numbered row.
    pub(super) fn could_be_comment(&self) -> bool {
        let first = self.cell(0);
        let is_numbered = filled(&self.cells) > 1
            && first.strip_prefix('#').is_some_and(|rest| rest.trim().parse::<u64>().is_ok());
        is_comment(first)
            && !is_numbered
            && !self.cells.iter().any(|cell| is_spreadsheet_error(cell))
    }
}

/// A table in a user's file, read row by row.
pub struct Sheet<'a> {
    pub header: Header,
    parser: csv::Reader<Feed<Tidied<'a>>>,
    record: csv::StringRecord,
    /// Whether some text is a value of the kind that the sheet is read for.
    is_value: fn(&str) -> bool,
    is_under_header: bool,
}

struct Tidied<'a> {
    source: Source<'a>,
    separator: Separator,
}

impl LineSource for Tidied<'_> {
    fn next_line(&mut self) -> Result<Option<Line>> {
        let mut line = self.source.next_line()?;
        if let Some(line) = &mut line {
            self.separator.tidy(&mut line.text);
        }
        Ok(line)
    }
}

impl<'a> Sheet<'a> {
    /// The sheet under a `header` that was found in `source`. `is_value` knows its data by sight,
    /// and so tells a note of several lines from rows that a stray quote has swallowed.
    pub fn new(mut source: Source<'a>, header: Header, is_value: fn(&str) -> bool) -> Result<Self> {
        header.pass_titles(&mut source)?;
        let separator = header.separator;
        let parser = separator.parser(Feed::new(Tidied { source, separator }));
        let record = csv::StringRecord::new();
        let mut sheet = Self { header, parser, record, is_value, is_under_header: true };
        sheet.parse_row()?;
        Ok(sheet)
    }

    pub fn source(&self) -> &Source<'a> {
        &self.parser.get_ref().lines.source
    }

    /// Takes the next row without a copy, if it is at hand, has a cell for each name and no quote,
    /// and `parse` understands its cell in `column`. Gives its line too.
    #[inline]
    pub fn take_cell<T>(
        &mut self,
        column: usize,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<(u64, T)> {
        if self.is_under_header || self.header.separator == Separator::Blanks {
            return None;
        }
        let (separator, width) = (self.header.separator.byte(), self.header.names.len());
        self.parser.get_mut().lines.source.take_line(|line| {
            let mut cells = line.split(|&byte| byte == separator);
            let cell = cells.nth(column)?;
            let is_plain = memchr::memchr2(b'"', 0, line).is_none();
            if is_plain && column + 1 + cells.count() == width { parse(cell) } else { None }
        })
    }

    /// The next row, past empty ones, the rule under the header, and the header if it comes again.
    pub fn next_row(&mut self) -> Result<Option<Row>> {
        while let Some(row) = self.parse_row()? {
            let is_drawn =
                matches!(self.header.separator, Separator::Mark(b'|') | Separator::Blanks);
            if std::mem::take(&mut self.is_under_header) && is_drawn && is_rule(&row.cells) {
                self.source().note_at(row.line, "the rule under the header is passed over");
            } else if row.cells == self.header.names {
                self.source().note_at(row.line, "the header comes again, and is passed over");
            } else if filled(&row.cells) > 0 {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// An error about a row.
    pub fn fault(&self, row: &Row, message: impl Display) -> Error {
        self.source().fault_at(row.line, message)
    }

    /// Names a comment if it could be mistaken for a row.
    pub fn pass_comment(&self, row: &Row) {
        if filled(&row.cells) > 1 && self.header.separator != Separator::Blanks {
            let start = excerpt(row.cell(0));
            self.source().note_at(row.line, format_args!("{start} is passed over, as a comment"));
        }
    }

    /// Names a column that is not read, and says why, as in "as it only numbers the rows".
    pub fn pass_column(&self, column: usize, reason: &str) {
        let name = match &self.header.names[column][..] {
            "" => (column + 1).to_string(),
            name => excerpt(name),
        };
        let message = format_args!("column {name} is passed over, {reason}");
        self.source().note_at(self.header.line, message);
    }

    fn parse_row(&mut self) -> Result<Option<Row>> {
        let Some(line) = self.skip_fillers()? else { return Ok(None) };
        self.parser.get_mut().start_item();
        let parsed = self.parser.read_record(&mut self.record);
        let feed = self.parser.get_mut();
        let last_line = feed.line.number;
        // The parser asks for more than a row's lines only while a quote is open.
        let fault = match (feed.stop.take(), parsed) {
            (Some(FeedEnd::Failed(error)), _) => return Err(error),
            (Some(FeedEnd::TooLong), _) => format!("a quote is not closed within {MAX_ITEM} bytes"),
            (Some(FeedEnd::End), _) => "a quote opens here, and is never closed".into(),
            (_, Err(error)) => error.to_string(),
            _ if self.record.len() > MAX_COLUMNS => {
                format!("the row is past the limit of {MAX_COLUMNS} cells")
            }
            _ if self.has_a_late_quote() => {
                "a quote opens a cell only straight after the separator; remove the blank before it"
                    .into()
            }
            _ if last_line > line && self.has_swallowed_a_row() => format!(
                "a quote opens here, and takes in the rows up to line {last_line}; close or remove it"
            ),
            _ => return Ok(Some(Row { line, cells: self.header.separator.cells(&self.record) })),
        };
        Err(self.source().fault_at(line, fault))
    }

    /// Returns the number of the line that comes next.
    fn skip_fillers(&mut self) -> Result<Option<u64>> {
        let source = &mut self.parser.get_mut().lines.source;
        while let Some(line) = source.peek_line(0)? {
            if !is_filler(&line.text) {
                return Ok(Some(line.number));
            }
            source.next_line()?;
        }
        Ok(None)
    }

    /// Whether a quote after a blank was meant to open a cell that holds the separator.
    fn has_a_late_quote(&self) -> bool {
        self.record.iter().filter_map(after_late_quote).any(|rest| !rest.contains('"'))
    }

    /// Whether a cell of several lines holds just the separators that would make each of its lines
    /// a whole row, and a value among them.
    fn has_swallowed_a_row(&self) -> bool {
        let separator = char::from(self.header.separator.byte());
        let separators_in_row = self.header.names.len() - 1;
        self.record.iter().any(|cell| {
            let breaks = cell.matches('\n').count();
            breaks > 0
                && cell.matches(separator).count() >= breaks * separators_in_row
                && cell.split([separator, '\n']).any(|piece| (self.is_value)(piece.trim()))
        })
    }
}

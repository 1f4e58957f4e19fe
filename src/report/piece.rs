//! Some rows of a long table as text, so that each thread can write a piece of its own.
//!
//! Its cells are counts and the games' own words, which are never a formula and need no quotes. Rows
//! that may hold a user's text go through [`Rows`](super::rows::Rows).

use super::{Cell, Format};
use serde::{Serialize, Serializer};

/// A cell that borrows its text.
#[derive(Clone, Copy)]
pub(crate) enum PlainCell<'a> {
    Empty,
    Count(u64),
    /// In ASCII.
    Word(&'a [u8]),
}

pub(crate) struct Piece<'a> {
    format: Format,
    columns: &'a [&'a str],
    /// For people, the room in each column.
    widths: &'a [usize],
    text: Vec<u8>,
    /// Whether the table has no row so far.
    is_empty: bool,
}

impl<'a> Piece<'a> {
    /// A piece for programs. The first of a table has its header.
    pub fn new(format: Format, columns: &'a [&'a str], is_first: bool) -> Self {
        let mut text = Vec::new();
        match format {
            Format::Csv if is_first => text.extend((columns.join(",") + "\n").as_bytes()),
            Format::Json if is_first => text.push(b'['),
            _ => {}
        }
        Self { format, columns, widths: &[], text, is_empty: is_first }
    }

    /// A piece for people, whose columns have known `widths`. It starts with `heading`.
    pub fn aligned(widths: &'a [usize], heading: &str) -> Self {
        Self { widths, text: heading.into(), ..Self::new(Format::Table, &[], false) }
    }

    #[inline(always)]
    pub fn push(&mut self, row: &[PlainCell]) {
        match self.format {
            Format::Csv => self.push_csv(row),
            Format::Json => self.push_json(row),
            Format::Table => self.push_aligned(row),
        }
        self.is_empty = false;
    }

    pub fn into_text(self) -> Vec<u8> {
        self.text
    }

    /// Its text, and what ends the table.
    pub fn into_last_text(mut self) -> Vec<u8> {
        if self.format == Format::Json {
            self.text.extend(if self.is_empty { "]\n" } else { "\n]\n" }.as_bytes());
        }
        self.text
    }

    #[inline(always)]
    fn push_csv(&mut self, row: &[PlainCell]) {
        for cell in row {
            match *cell {
                PlainCell::Count(digit @ ..10) => self.text.push(b'0' + digit as u8),
                PlainCell::Count(count @ ..100_000_000) => self.push_short(count),
                _ => self.text.extend(cell.text(&mut itoa::Buffer::new())),
            }
            self.text.push(b',');
        }
        self.text.pop();
        self.text.push(b'\n');
    }

    /// Copies eight bytes however many digits `count` has, since that needs no call. It is not 0.
    #[inline(always)]
    fn push_short(&mut self, count: u64) {
        // Each step divides all the fields of a word at once, and puts the remainder after the quotient.
        let fours = (count / 10_000) | ((count % 10_000) << 32);
        let hundreds = (fours * 5243) >> 19 & 0x7f_0000_007f;
        let twos = hundreds | (fours - 100 * hundreds) << 16;
        let tens = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
        let digits = tens | (twos - 10 * tens) << 8;

        let zeros = digits.trailing_zeros() / 8;
        let end = self.text.len() + 8 - zeros as usize;
        self.text.extend(((digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros)).to_le_bytes());
        self.text.truncate(end);
    }

    fn push_json(&mut self, row: &[PlainCell]) {
        self.text.extend(if self.is_empty { "\n  " } else { ",\n  " }.as_bytes());
        let mut json = serde_json::Serializer::new(&mut self.text);
        json.collect_map(self.columns.iter().zip(row)).expect("memory takes any JSON");
    }

    /// Counts go to the right of their column, and each cell has a blank on either side.
    fn push_aligned(&mut self, row: &[PlainCell]) {
        for (cell, width) in row.iter().zip(self.widths) {
            let mut digits = itoa::Buffer::new();
            let text = cell.text(&mut digits);
            let spare = width.saturating_sub(text.len());
            let indent = if matches!(cell, PlainCell::Count(_)) { 1 + spare } else { 1 };
            let start = self.text.len();
            self.text.resize(start + spare + text.len() + 2, b' ');
            self.text[start + indent..][..text.len()].copy_from_slice(text);
        }
        self.text.truncate(self.text.trim_ascii_end().len());
        self.text.push(b'\n');
    }
}

impl<'a> PlainCell<'a> {
    #[inline]
    fn text(self, digits: &'a mut itoa::Buffer) -> &'a [u8] {
        match self {
            Self::Empty => &[],
            Self::Count(count) => digits.format(count).as_bytes(),
            Self::Word(word) => word,
        }
    }
}

impl Serialize for PlainCell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Empty => serializer.serialize_none(),
            Self::Count(count) => serializer.serialize_u64(count),
            Self::Word(word) => serializer.serialize_str(&String::from_utf8_lossy(word)),
        }
    }
}

impl From<PlainCell<'_>> for Cell {
    fn from(cell: PlainCell) -> Self {
        match cell {
            PlainCell::Empty => Self::EMPTY,
            PlainCell::Count(count) => count.into(),
            PlainCell::Word(word) => String::from_utf8_lossy(word).into_owned().into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Table;

    #[test]
    fn a_count_of_any_length_has_its_digits() {
        let powers = (0..12).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        for count in (0..10_000).map(|half| half * 10_001).chain(powers) {
            let mut piece = Piece::new(Format::Csv, &[], false);
            piece.push(&[PlainCell::Count(count)]);
            assert_eq!(piece.into_text(), format!("{count}\n").as_bytes());
        }
    }

    #[test]
    fn pieces_make_the_text_of_the_whole_table() {
        let columns = ["a", "b", "c", "d"];
        let row = [
            PlainCell::Word(b"..J/K"),
            PlainCell::Empty,
            PlainCell::Count(9),
            PlainCell::Count(10),
        ];
        for format in [Format::Csv, Format::Json] {
            for pieces in 0..3 {
                let mut text = Vec::new();
                for nth in 0..pieces {
                    let mut piece = Piece::new(format, &columns, nth == 0);
                    (0..2).for_each(|_| piece.push(&row));
                    text.extend(piece.into_text());
                }
                text.extend(Piece::new(format, &columns, pieces == 0).into_last_text());

                let mut whole = Vec::new();
                let rows = vec![row.map(Cell::from).to_vec(); 2 * pieces];
                Table::new("", columns, rows).write(format, &mut whole).unwrap();
                assert_eq!(String::from_utf8(text), String::from_utf8(whole));
            }
        }
    }
}

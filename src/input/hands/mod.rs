//! Poker hands, one or several to a line.
//!
//! ```text
//!   8C TS KC 9H 4S 7D 2S 5D 3S AC      cards, as in Project Euler's file
//!   1,10,1,11,1,13,1,12,1,1,9          a suit and a rank for each card and then a label, as in the UCI's
//! ```
//!
//! Under a header, the columns that hold cards are read as one line.

mod columns;
mod line;

pub(crate) use line::HandParser;
pub use line::Spelling;

use super::Result;
use super::source::{Line, Source};
use super::text::{excerpt, is_comment, is_filler, not_a};
use crate::poker::{GivenHand, HandShape};
use columns::CardTable;
use line::{spreadsheet_error, words};

/// The hands of a file, line by line.
pub struct HandFile<'a> {
    layout: HandLayout<'a>,
    parser: HandParser,
    /// How many numbers the first line has, if the cards are numbered.
    width: Option<usize>,
    is_empty: bool,
}

enum HandLayout<'a> {
    Lines(Source<'a>),
    Sheet(Box<CardTable<'a>>),
}

impl<'a> HandFile<'a> {
    /// Reads what stands above the first hand. A line has one hand, or one for each of `seats`. If
    /// `columns` are named, only they are read.
    pub fn new(
        mut source: Source<'a>,
        spelling: Spelling,
        seats: Option<usize>,
        columns: &[String],
    ) -> Result<Self> {
        let layout = match columns::find_header(&mut source, spelling)? {
            Some(header) => {
                HandLayout::Sheet(Box::new(CardTable::new(source, header, spelling, columns)?))
            }
            None if columns.is_empty() => HandLayout::Lines(source),
            None => {
                return Err(source.fault("it has no header of several columns; leave out --column"));
            }
        };
        let parser = HandParser::new(spelling, HandShape::PLAIN, seats);
        Ok(Self { layout, parser, width: None, is_empty: true })
    }

    /// With hands of this shape, and not of any five to seven cards.
    pub(crate) fn shaped(mut self, shape: HandShape) -> Self {
        self.parser.shape = shape;
        if let HandLayout::Sheet(table) = &mut self.layout
            && shape.game.is_omaha()
            && self.parser.seats.unwrap_or(1) == 1
        {
            table.read_board_last();
        }
        self
    }

    pub(crate) fn source(&self) -> &Source<'a> {
        self.layout.source()
    }

    /// The number of the next line that has cards, and its hands.
    #[inline]
    pub fn next_line(&mut self) -> Result<Option<(u64, &[GivenHand])>> {
        if let HandLayout::Lines(source) = &mut self.layout
            && let Some((number, ())) =
                source.take_line(|text| self.parser.read_plain(text, self.width))
        {
            return Ok(Some((number, self.parser.hands())));
        }
        self.next_any_line()
    }

    fn next_any_line(&mut self) -> Result<Option<(u64, &[GivenHand])>> {
        let Some(Line { number, text }) = self.layout.next_line()? else {
            if self.is_empty {
                self.source().note("there is no hand in it");
            }
            return Ok(None);
        };
        self.is_empty = false;
        let source = self.layout.source();
        let is_table = matches!(self.layout, HandLayout::Sheet(_));
        let is_numbered = self.parser.spelling == Spelling::Uci;
        let hands = self.parser.read(&text).map_err(|cause| {
            let cause = match spreadsheet_error(&text) {
                Some(word) => format!("{} {}", excerpt(word), not_a("a hand", word, "")),
                None if is_table => format!("{cause}; --column can name the columns of cards"),
                None => cause,
            };
            source.fault_at(number, cause)
        })?;
        if is_numbered {
            // If a number were missing, the label would pass for a rank.
            let width = words(&text).count();
            if self.width.is_none() && width % 2 == 1 {
                source.note_at(number, "the last column is passed over, as a label");
            }
            let first = *self.width.get_or_insert(width);
            if width != first {
                let fault = format_args!("it has {width} numbers, but the first line has {first}");
                return Err(source.fault_at(number, fault));
            }
        }
        Ok(Some((number, hands)))
    }
}

impl<'a> HandLayout<'a> {
    fn source(&self) -> &Source<'a> {
        match self {
            Self::Lines(source) => source,
            Self::Sheet(table) => table.rows.source(),
        }
    }

    fn next_line(&mut self) -> Result<Option<Line>> {
        match self {
            Self::Lines(source) => {
                while let Some(line) = source.next_line()? {
                    if !is_filler(&line.text) && !is_comment(&line.text) {
                        return Ok(Some(line));
                    }
                }
            }
            Self::Sheet(table) => {
                while let Some(row) = table.rows.next_row()? {
                    if !row.could_be_comment() {
                        return Ok(Some(Line { number: row.line, text: table.line_of(&row)? }));
                    }
                    table.rows.pass_comment(&row);
                }
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::poker::{Game, Notation};
    use proptest::prelude::*;

    fn read(file: &str, seats: Option<usize>, columns: &[String]) -> Result<Vec<String>> {
        let mut file =
            HandFile::new(Source::new("f", file.as_bytes()), Spelling::English, seats, columns)?;
        let mut hands = Vec::new();
        while let Some((_, line)) = file.next_line()? {
            hands.extend(line.iter().map(|given| Notation::English.write(given.cards().to_vec())));
        }
        Ok(hands)
    }

    #[test]
    fn a_column_is_known_by_its_first_filled_cell() {
        let (five, seven) = ("Ah,Kd,2c,7s,9h", "2h,3d,8c,9s,Jh,Jd,Js");
        let files = [
            format!("c1,c2,c3,c4,c5,c6,c7\n{five},-,-\n{seven}\n"),
            format!("n,t,u,v,w,x,y,z,why\n# a comment\n1,{five},–,,\n2,{seven},late\n"),
            format!("n,t,u,v,w,x,y,z\n1,{five}\n2,{seven}\n"),
            format!("why,hand\n\"two\nlines, here\",\"{five}\"\n,\"{seven}\"\n"),
            format!("hand;note\n{five};\"As dealt,\nAh\"\n{seven};\"\n# Kd\"\n"),
            format!("Tuesday, late\n{five}\n{seven}\n"),
        ];
        for file in files {
            let expected = [five, seven].map(|hand| hand.replace(',', " "));
            assert_eq!(read(&file, None, &[]).unwrap(), expected, "{file}");
        }
    }

    #[test]
    fn a_column_in_doubt_is_refused_until_the_columns_are_named() {
        let file = "who,hand\nEd,AhKd2c7s9h\nAs,2h3d8c9sJh\n";
        let error = read(file, None, &[]).unwrap_err().to_string();
        assert!(error.contains("line 3") && error.contains("--column"), "{error}");
        assert_eq!(read(file, None, &["Hand".into()]).unwrap().len(), 2);
        let error = read(file, None, &["cards".into()]).unwrap_err().to_string();
        assert!(error.contains("the columns are \"who\", \"hand\""), "{error}");
        let error = read("hole,river\nAhKd2c7s9h,Kx\n", None, &[]).unwrap_err().to_string();
        assert!(error.contains("\"Kx\" is not a card"), "{error}");
    }

    #[test]
    fn in_omaha_the_columns_of_the_board_are_read_last() {
        let file = "Flop,turn,hole cards,board 5\n2h7hTh,Jh,AhKd9c4s,Kc\n";
        let file = HandFile::new(Source::new("f", file.as_bytes()), Spelling::English, None, &[]);
        let mut file = file.unwrap().shaped(HandShape::new(Game::Omaha, &[]).unwrap());
        let cards = file.next_line().unwrap().unwrap().1[0].cards().to_vec();
        assert_eq!(Notation::English.write(cards), "Ah Kd 9c 4s 2h 7h Th Jh Kc");
    }

    #[test]
    fn missing_cards_do_not_move_to_the_next_seat() {
        let row = "Ah,Kd,2c,7s,9h,-,-,2h,3d,8c,9s,Jh,Jd,Js";
        let header = ["card"; 14].join(",");
        for file in [row.into(), format!("{header}\n{}", row.replace('-', ""))] {
            let error = read(&file, Some(2), &[]).unwrap_err().to_string();
            assert!(error.contains("not of equal size"), "{error}");
        }
    }

    const LETTERED: &str = "([2-9TA][chsCP][ ,]?){5,14}|(([3-9JQK]|10)[cdhs] ){5}[ 5Ax]?";
    const NUMBERED: &str = "([1-4],([1-9]|1[0-3]),){4,5}[0-5],([0-9]|1[0-4])(,[0-9])?";

    proptest! {
        #![proptest_config(crate::engine::seeded(600))]

        #[test]
        fn a_plain_line_reads_as_any_line_does(
            lettered in LETTERED,
            numbered in NUMBERED,
            seats in prop::option::of(1..3usize),
            width in 10..12usize,
        ) {
            for (spelling, text) in [(Spelling::English, &lettered), (Spelling::Uci, &numbered)] {
                let mut parser = HandParser::new(spelling, HandShape::PLAIN, seats);
                if parser.read_plain(text.as_bytes(), Some(width)).is_some() {
                    let plain = parser.hands().to_vec();
                    prop_assert_eq!(parser.read(text), Ok(&plain[..]));
                    prop_assert!(spelling != Spelling::Uci || words(text).count() == width);
                }
            }
        }
    }
}

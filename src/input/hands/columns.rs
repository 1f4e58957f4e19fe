//! What stands above the first hand of a file, and which columns under a header hold cards.

use super::line::{Spelling, spreadsheet_error, words};
use crate::input::Result;
use crate::input::header::{Fit, Header, filled};
use crate::input::separator::Separator;
use crate::input::sheet::{Row, Sheet};
use crate::input::source::Source;
use crate::input::text::{
    NOTES, excerpt, has_word, is_comment, is_filler, is_one_of, is_same_name, listed,
};
use crate::poker::Notation;

/// The most lines above the first hand: 20 of title, a header, and a rule under it.
const MOST_ABOVE: usize = 22;
/// Words that name a single card or the flop, as in `c1`.
const CARD_WORDS: [&str; 5] = ["c", "card", "flop", "turn", "river"];
/// Words that name a board or a part of it.
const BOARD_WORDS: [&str; 5] = ["board", "community", "flop", "turn", "river"];

/// The line above the first hand that names its cells. Without one, the lines above it are taken
/// from `source`, as titles.
pub(super) fn find_header(source: &mut Source, spelling: Spelling) -> Result<Option<Header>> {
    let titles = count_titles(source, spelling)?;
    for above in 0..titles {
        let header = Header::at(source, above, |header| {
            let Header { names, below, .. } = header;
            let names_cells = matches!(header.separator, Separator::Mark(_))
                && header.width() > 1
                && below.len() > 1
                && filled(below.get(names.len()..).unwrap_or_default()) == 0
                && is_meant_as_cards(&below.join(" "), spelling);
            Fit { score: if names_cells { filled(names) } else { 0 }, is_sure: names_cells }
        })?;
        if header.is_some() {
            return Ok(header);
        }
    }
    for _ in 0..titles {
        if let Some(line) = source.next_line()? {
            let title = excerpt(line.text.trim());
            source.note_at(line.number, format_args!("{title} is passed over, as a title"));
        }
    }
    Ok(None)
}

/// How many lines stand above the first hand, once the comments and empty rows are dropped. With no
/// hand in sight there are none, so that the first is refused, unless the file ends on a header.
fn count_titles(source: &mut Source, spelling: Spelling) -> Result<usize> {
    let mut lines = Vec::new();
    let titles = loop {
        match source.next_line()? {
            Some(line) if is_filler(&line.text) || is_comment(&line.text) => {}
            Some(line) => {
                let is_hand = is_meant_as_cards(&line.text, spelling);
                lines.push(line);
                if is_hand || lines.len() > MOST_ABOVE {
                    break if is_hand { lines.len() - 1 } else { 0 };
                }
            }
            None => {
                let names_cards =
                    |text| has_word(text, &CARD_WORDS) || has_word(text, &["hand", "cards"]);
                break if lines.last().is_some_and(|line| names_cards(&line.text)) {
                    lines.len()
                } else {
                    0
                };
            }
        }
    };
    lines.into_iter().rev().for_each(|line| source.put_back(line));
    Ok(titles)
}

/// Whether `text` looks like cards, even if they are misspelt or in another notation.
fn is_meant_as_cards(text: &str, spelling: Spelling) -> bool {
    let numbers = words(text).filter(|word| is_number(word)).count();
    words(text).any(has_cards)
        || spreadsheet_error(text).is_some()
        || numbers >= 4 && spelling == Spelling::Uci
        || numbers > 4 && numbers == words(text).count()
}

fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok_and(f64::is_finite)
}

/// Whether `word` is a card, or has two in a row.
fn has_cards(word: &str) -> bool {
    let word = word.as_bytes();
    [Notation::English, Notation::Jutge].into_iter().any(|notation| {
        let after_card = |text| Some(notation.read(text)?.1);
        after_card(word).is_some_and(<[u8]>::is_empty)
            || (0..word.len()).any(|at| after_card(&word[at..]).and_then(after_card).is_some())
    })
}

/// What a column holds, as far as the rows so far tell.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    /// Nothing but blanks and dashes.
    Nothing,
    Cards,
    /// Its first filled cell had no cards, so no later one may.
    Other,
}

/// The rows under a header, each as the line of its cards.
pub(super) struct CardTable<'a> {
    pub rows: Sheet<'a>,
    /// Those that are read, in the order in which they are.
    columns: Vec<(usize, Holds)>,
    /// Whether the user gave that order.
    is_order_given: bool,
    notation: Notation,
}

impl<'a> CardTable<'a> {
    /// Unless some columns are `wanted`, their names and their cells show which hold cards.
    pub fn new(
        source: Source<'a>,
        header: Header,
        spelling: Spelling,
        wanted: &[String],
    ) -> Result<Self> {
        let is_hand = |text: &str| Notation::English.cards(text).is_ok_and(|cards| cards.len() > 1);
        let rows = Sheet::new(source, header, is_hand)?;
        let names = &rows.header.names;
        let columns =
            if wanted.is_empty() { by_their_names(&rows, spelling) } else { named(names, wanted) };
        let columns = columns.map_err(|fault| rows.source().fault_at(rows.header.line, fault))?;
        let is_sure = !wanted.is_empty() || spelling == Spelling::Uci;
        let holds = if is_sure { Holds::Cards } else { Holds::Nothing };
        let columns = columns.into_iter().map(|column| (column, holds)).collect();
        Ok(Self {
            rows,
            columns,
            is_order_given: !wanted.is_empty(),
            notation: spelling.notation(),
        })
    }

    /// Reads the columns that are named for a board after the others, wherever they stand.
    pub fn read_board_last(&mut self) {
        let names = &self.rows.header.names;
        let is_of_board = |&(column, _): &(usize, Holds)| has_word(&names[column], &BOARD_WORDS);
        if !self.is_order_given {
            let (board, others): (Vec<_>, Vec<_>) =
                self.columns.iter().copied().partition(is_of_board);
            self.columns = [others, board].concat();
        }
    }

    /// The cells of a row that hold its cards, with a bar after each and a dash for a blank.
    pub fn line_of(&mut self, row: &Row) -> Result<String> {
        let names = &self.rows.header.names;
        if filled(row.cells.get(names.len()..).unwrap_or_default()) > 0 {
            return Err(self.rows.fault(row, "the row has more cells than the header"));
        }
        let mut line = String::new();
        for (column, holds) in &mut self.columns {
            let (name, cell) = (&names[*column], row.cell(*column));
            let cards = || self.notation.cards(cell).ok().map(|cards| cards.len());
            match holds {
                Holds::Nothing if is_first_of_cards(name, cell) => *holds = Holds::Cards,
                Holds::Nothing if cards() != Some(0) => {
                    *holds = Holds::Other;
                    self.rows.pass_column(*column, "as it holds no cards");
                }
                Holds::Other if cards() > Some(0) => {
                    let (cell, name) = (excerpt(cell), excerpt(name));
                    let fault = format_args!(
                        "{cell} reads as cards, but an earlier cell under {name} did not; leave a \
                         missing card empty, or name the columns of cards with --column"
                    );
                    return Err(self.rows.fault(row, fault));
                }
                _ => {}
            }
            if *holds == Holds::Cards {
                line.extend([if cell.is_empty() { "-" } else { cell }, "|"]);
            }
        }
        Ok(line)
    }
}

/// Whether a column that has been blank so far shows with this `cell` that it is meant for cards.
fn is_first_of_cards(name: &str, cell: &str) -> bool {
    has_word(name, &CARD_WORDS) && !is_number(cell)
        || words(cell).any(has_cards)
        || spreadsheet_error(cell).is_some()
}

/// The columns that are `wanted`, in that order.
fn named(names: &[String], wanted: &[String]) -> Result<Vec<usize>, String> {
    let column_of = |wanted: &String| {
        let mut columns = (0..names.len()).filter(|&column| is_same_name(&names[column], wanted));
        match (columns.next(), columns.next()) {
            (Some(column), None) => Ok(column),
            (Some(_), Some(_)) => Err(format!("the column {} comes twice", excerpt(wanted))),
            (None, _) => Err(format!(
                "there is no column {}; the columns are {}",
                excerpt(wanted),
                listed(names)
            )),
        }
    };
    wanted.iter().map(column_of).collect()
}

/// The columns whose names allow cards in them. The others are named in a note.
fn by_their_names(rows: &Sheet, spelling: Spelling) -> Result<Vec<usize>, String> {
    let names = &rows.header.names;
    let is_numbered = |name: &String| name.contains(|symbol: char| symbol.is_ascii_digit());
    let has_numbered_names = names.iter().any(is_numbered);
    let is_read = |name: &String| match spelling {
        Spelling::Uci => is_numbered(name) || !has_numbered_names && !name.is_empty(),
        // Our own output has the best five beside the hand.
        _ => !is_one_of(name, &NOTES) && !is_same_name(name, "best_five"),
    };
    let (read, passed): (Vec<_>, Vec<_>) =
        (0..names.len()).partition(|&column| is_read(&names[column]));
    passed.into_iter().for_each(|column| rows.pass_column(column, "by its name"));

    let is_suit = |column: usize| names[column].starts_with(['s', 'S']);
    match read[..] {
        [first, second, ..] if spelling == Spelling::Uci && is_suit(second) && !is_suit(first) => {
            Err(format!(
                "{} stands before {}, but each suit must come first; give the columns in order with --column",
                excerpt(&names[first]),
                excerpt(&names[second])
            ))
        }
        _ => Ok(read),
    }
}

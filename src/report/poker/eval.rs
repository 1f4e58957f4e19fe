//! The rows of `poker eval`.

use super::categories::in_words;
use crate::engine::simd::Backend;
use crate::engine::simd::levels::with_bit_instructions;
use crate::poker::{Appraiser, Card, Category, GivenHand, Low, Notation, Strength};
use crate::report::Format;
use crate::report::grid::WIDTH;
use crate::report::piece::{Piece, PlainCell};

#[derive(Clone, Copy)]
pub(crate) struct HandRow {
    /// Where it stands in a file of showdowns.
    pub line: u64,
    pub seat: u32,
    pub rank: u32,
    pub strength: Strength,
    /// In hi/lo. The rank means nothing without a low.
    pub low: Option<Low>,
    pub low_rank: u32,
    pub given: GivenHand,
}

impl HandRow {
    #[inline(always)]
    pub fn unranked(line: u64, seat: u32, given: GivenHand) -> Self {
        Self { line, seat, rank: 0, strength: Strength(0), low: None, low_rank: 0, given }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum HandColumn {
    Line,
    Seat,
    Rank,
    Category,
    BestFive,
    Hand,
    Low,
    LowRank,
    Strength,
}

impl HandColumn {
    const ALL: [Self; 9] = {
        use HandColumn::*;
        [Line, Seat, Rank, Category, BestFive, Hand, Low, LowRank, Strength]
    };

    fn name(self) -> &'static str {
        ["line", "seat", "rank", "category", "best_five", "hand", "low", "low_rank", "strength"]
            [self as usize]
    }

    /// Its name for people, in `width` columns and with a blank on either side.
    fn heading(self, width: usize) -> String {
        let name = self.name().replace("low_", "").replace('_', " ");
        match self {
            Self::Category | Self::BestFive | Self::Hand | Self::Low => format!(" {name:<width$} "),
            _ => format!(" {name:>width$} "),
        }
    }
}

/// The steps by which a table for people gives way until it fits a terminal.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Squeeze {
    None,
    /// The cards of the hand lose the blanks between them.
    Hand,
    /// So do the best five.
    BestFive,
    /// The best five are left out.
    Column,
}

/// Whose rank a hand has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RankedAmong {
    /// The hands of its line.
    Showdown,
    /// All, of which there are so many.
    All(usize),
}

/// How ranked hands are written.
pub(crate) struct HandRows<'a> {
    appraiser: &'a Appraiser,
    format: Format,
    notation: Notation,
    squeeze: Squeeze,
    columns: Vec<HandColumn>,
    names: Vec<&'static str>,
    /// For people, the room in each column.
    widths: Vec<usize>,
    /// In the order of the game.
    categories: Vec<String>,
}

impl<'a> HandRows<'a> {
    pub fn new(
        appraiser: &'a Appraiser,
        among: RankedAmong,
        notation: Notation,
        format: Format,
    ) -> Self {
        let name = |category: Category| match format {
            Format::Table => in_words(category),
            _ => category.to_string(),
        };
        let mut rows = Self {
            appraiser,
            format,
            notation,
            squeeze: Squeeze::None,
            columns: Vec::new(),
            names: Vec::new(),
            widths: Vec::new(),
            categories: appraiser.categories.map(name).into(),
        };
        for squeeze in [Squeeze::None, Squeeze::Hand, Squeeze::BestFive, Squeeze::Column] {
            rows.squeeze = squeeze;
            (rows.columns, rows.widths) = HandColumn::ALL
                .into_iter()
                .filter_map(|column| Some((column, rows.width(column, among)?)))
                .unzip();
            if format != Format::Table || rows.headings().len() <= WIDTH {
                break;
            }
        }
        rows.names = rows.columns.iter().map(|column| column.name()).collect();
        rows
    }

    /// The room that `column` takes for people. `None` if the table lacks it.
    fn width(&self, column: HandColumn, among: RankedAmong) -> Option<usize> {
        let shape = &self.appraiser.shape;
        let (is_showdown, has_low) = (among == RankedAmong::Showdown, shape.game.has_low());
        let rank_width = match among {
            RankedAmong::Showdown => "rank".len(),
            RankedAmong::All(hands) => "rank".len().max(hands.to_string().len()),
        };
        let room_for = |count| self.cell(&mut vec![*b"As "; count], count, column).len();
        match column {
            HandColumn::Line => is_showdown.then_some(5),
            HandColumn::Seat => is_showdown.then_some("seat".len()),
            HandColumn::Rank => Some(rank_width),
            HandColumn::Category => self.categories.iter().map(String::len).max(),
            HandColumn::BestFive => (self.squeeze < Squeeze::Column).then(|| room_for(5)),
            HandColumn::Hand => Some(room_for(*shape.sizes().end())),
            HandColumn::Low => has_low.then_some(5),
            HandColumn::LowRank => has_low.then_some(rank_width),
            HandColumn::Strength => Some("strength".len()),
        }
    }

    pub fn piece(&self, hands: &[HandRow], is_first: bool) -> Piece<'_> {
        let mut piece = match self.format {
            Format::Table => {
                let heading = if is_first { self.heading() } else { String::new() };
                Piece::aligned(&self.widths, &heading)
            }
            format => Piece::new(format, &self.names, is_first),
        };
        with_bit_instructions(
            Backend::chosen(),
            #[inline(always)]
            || self.push_all(&mut piece, hands),
        );
        piece
    }

    #[inline(always)]
    fn push_all(&self, piece: &mut Piece, hands: &[HandRow]) {
        // Text that was written byte by byte is slow to copy at once, so a few hands are spelt first.
        let mut texts = [HandText::default(); 32];
        for hands in hands.chunks(texts.len()) {
            for (hand, text) in hands.iter().zip(&mut texts) {
                let best_five = self.appraiser.best_five(&hand.given, hand.strength);
                self.spell(&best_five, &mut text.best_five);
                self.spell(hand.given.first(), &mut text.given);
            }
            for (hand, text) in hands.iter().zip(&mut texts) {
                self.push(piece, hand, text);
            }
        }
    }

    #[inline(always)]
    fn spell<const N: usize>(&self, cards: &[Card; N], words: &mut [[u8; 3]; N]) {
        for (word, &card) in words.iter_mut().zip(cards) {
            [*word] = self.notation.spell([card]);
        }
    }

    #[inline(always)]
    fn push(&self, piece: &mut Piece, hand: &HandRow, text: &mut HandText) {
        let line = PlainCell::Count(hand.line);
        let seat = PlainCell::Count(hand.seat.into());
        let rank = PlainCell::Count(hand.rank.into());
        let category = PlainCell::Word(self.categories[hand.strength.place()].as_bytes());
        let best_five = PlainCell::Word(self.cell(&mut text.best_five, 5, HandColumn::BestFive));
        let cards = hand.given.cards().len();
        let given = PlainCell::Word(self.cell(&mut text.given, cards, HandColumn::Hand));
        let strength = PlainCell::Count(self.appraiser.absolute(hand.strength).into());
        // The commonest rows have a known length, and so are written without a loop.
        match (self.appraiser.shape.game.has_low(), self.columns.len()) {
            (false, 5) => piece.push(&[rank, category, best_five, given, strength]),
            (false, 7) => piece.push(&[line, seat, rank, category, best_five, given, strength]),
            (_, len) => {
                let letters = hand.low.map(Low::letters);
                let [low, low_rank] = match &letters {
                    Some(low) => [PlainCell::Word(low), PlainCell::Count(hand.low_rank.into())],
                    None => [PlainCell::Empty; 2],
                };
                let cells = [line, seat, rank, category, best_five, given, low, low_rank, strength];
                let mut row = cells;
                for (cell, &column) in row.iter_mut().zip(&self.columns) {
                    *cell = cells[column as usize];
                }
                piece.push(&row[..len]);
            }
        }
    }

    /// The cell in `column` of the first `count` cards of `text`.
    #[inline(always)]
    fn cell<'t>(&self, text: &'t mut [[u8; 3]], count: usize, column: HandColumn) -> &'t [u8] {
        let text = &mut text.as_flattened_mut()[..3 * count - 1];
        let least_squeeze =
            if column == HandColumn::Hand { Squeeze::Hand } else { Squeeze::BestFive };
        if self.squeeze >= least_squeeze { self.squeezed(text, column) } else { text }
    }

    /// Drops the blanks between cards, except between the hole cards and the board of Omaha.
    fn squeezed<'t>(&self, text: &'t mut [u8], column: HandColumn) -> &'t [u8] {
        let game = self.appraiser.shape.game;
        let kept_blank =
            (column == HandColumn::Hand && game.is_omaha()).then(|| 3 * game.hole_cards() - 1);
        let mut len = 0;
        for at in 0..text.len() {
            text[len] = text[at];
            len += usize::from(text[at] != b' ' || Some(at) == kept_blank);
        }
        &text[..len]
    }

    /// What stands above the rows for people.
    fn heading(&self) -> String {
        let Appraiser { shape, rules, board, .. } = self.appraiser;
        let mut labels = format!("rules: {rules}\n");
        if !shape.game.is_holdem() {
            labels += &format!("game: {}\n", shape.game);
        }
        if !board.is_empty() {
            labels += &format!("board: {}\n", self.notation.write(board.iter().copied()));
        }
        let headings = self.headings();
        format!("{labels}{headings}\n{}\n", "-".repeat(headings.len()))
    }

    fn headings(&self) -> String {
        let columns = self.columns.iter().zip(&self.widths);
        let headings: String = columns.map(|(column, &width)| column.heading(width)).collect();
        headings.trim_end().into()
    }
}

/// The letters of some cards, with a blank after each card.
#[derive(Clone, Copy, Default)]
struct HandText {
    best_five: [[u8; 3]; 5],
    given: [[u8; 3]; GivenHand::MOST_CARDS],
}

//! The text of one line, as hands.

use crate::input::text::{excerpt, is_spreadsheet_error, not_a};
use crate::poker::{Card, GivenHand, HandShape, Notation, Rank, Suit};

/// What may part the hands of a line, or the numbers of a row.
const MARKS: [char; 5] = ['|', ';', '/', '\t', ','];
/// The suits and the ranks of the UCI, by their number less one.
const UCI_SUITS: [Suit; 4] = [Suit::Hearts, Suit::Spades, Suit::Diamonds, Suit::Clubs];
const UCI_RANKS: [Rank; 13] = {
    let mut ranks = Rank::ALL;
    ranks.rotate_right(1);
    ranks
};

/// How cards are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Spelling {
    /// T is the ten, and the suits are c d h s
    English,
    /// D is the ten, and the suits are T D C P
    Jutge,
    /// A suit from 1 to 4, and then a rank from 1, the ace, to 13
    Uci,
}

/// Turns the text of a line into hands.
pub(crate) struct HandParser {
    pub(super) spelling: Spelling,
    pub(super) shape: HandShape,
    /// `None` for a hand that is not part of a showdown.
    pub(super) seats: Option<usize>,
    cards: Vec<Card>,
    hands: Vec<GivenHand>,
}

impl Spelling {
    /// The letters in which such cards are shown.
    pub fn notation(self) -> Notation {
        if self == Self::Jutge { Notation::Jutge } else { Notation::English }
    }
}

impl HandParser {
    /// A parser of lines with one hand, or with one for each of `seats`.
    pub fn new(spelling: Spelling, shape: HandShape, seats: Option<usize>) -> Self {
        Self { spelling, shape, seats, cards: Vec::new(), hands: Vec::new() }
    }

    /// The hands of a line, or why it has none.
    pub fn read(&mut self, text: &str) -> Result<&[GivenHand], String> {
        let notation = self.spelling.notation();
        self.cards.clear();
        if self.spelling == Spelling::Uci {
            append_numbered_cards(text, &mut self.cards)?;
        } else if let Err(error) = notation.append_cards(text, &mut self.cards) {
            let has_letters = text.contains(char::is_alphabetic);
            let hint = if has_letters { "" } else { "; for pairs of numbers, give --notation uci" };
            return Err(format!("{error}{hint}"));
        }
        let seats = self.seats.unwrap_or(1);
        let size = self.hand_size(seats).ok_or_else(|| self.wrong_count())?;
        if self.is_cut_unevenly(text, seats) {
            return Err(format!("the {seats} hands are not of equal size"));
        }
        self.cut(size).map_err(|card| self.shape.wrong_card(card, notation))?;
        Ok(&self.hands)
    }

    /// As [`Self::read`], but faster, for a good line that is as a program would write it. Numbered
    /// cards must come to `width` numbers.
    #[inline]
    pub(super) fn read_plain(&mut self, text: &[u8], width: Option<usize>) -> Option<()> {
        let seats = self.seats.unwrap_or(1);
        self.cards.clear();
        if self.spelling == Spelling::Uci {
            let mut numbers = text.split(|&byte| byte == b',');
            for _ in 0..width? / 2 {
                let suit = plain_choice(numbers.next()?, &UCI_SUITS)?;
                self.cards.push(Card::new(plain_choice(numbers.next()?, &UCI_RANKS)?, suit));
            }
            match (width? % 2, numbers.next(), numbers.next()) {
                (0, None, _) | (1, Some([b'0'..=b'9']), None) => {}
                _ => return None,
            }
        } else {
            let notation = self.spelling.notation();
            let mut rest = text;
            while let [rank, suit, b' ', after @ ..] = rest
                && let Some(card) = notation.of_letters(*rank, *suit)
            {
                self.cards.push(card);
                rest = after;
            }
            while !rest.is_empty() {
                let (card, after) = notation.read(rest)?;
                self.cards.push(card);
                rest = match after {
                    [b' ', rest @ ..] => rest,
                    // Commas between several hands may show where each one ends.
                    [b',', rest @ ..] if seats == 1 => rest,
                    _ => after,
                };
            }
        }
        self.cut(self.hand_size(seats)?).ok()
    }

    /// Those of the last line.
    pub(super) fn hands(&self) -> &[GivenHand] {
        &self.hands
    }

    #[inline]
    fn hand_size(&self, seats: usize) -> Option<usize> {
        self.shape.sizes().find(|size| seats.checked_mul(*size) == Some(self.cards.len()))
    }

    /// Cuts the cards into hands, or gives one that its hand cannot have.
    #[inline]
    fn cut(&mut self, size: usize) -> Result<(), Card> {
        self.hands.clear();
        let mut rest = &self.cards[..];
        while let Some((hand, after)) = rest.split_at_checked(size) {
            self.shape.add_hand(hand, &mut self.hands)?;
            rest = after;
        }
        Ok(())
    }

    fn wrong_count(&self) -> String {
        let count = self.cards.len();
        if let Some(seats @ 2..) = self.seats {
            let sizes = self.shape.sizes_in_words();
            return format!("{count} cards do not make {seats} equal hands of {sizes}");
        }
        let mut message = self.shape.wrong_size(count);
        if let Some(seats) = (2..=count).rfind(|&seats| self.hand_size(seats).is_some()) {
            message += &format!("; for {seats} hands together, give --showdown {seats}");
        }
        message + &self.shape.advice(count)
    }

    /// Whether a mark cuts the line into as many cells for each seat, and the seats' cards differ in
    /// number. A dash is a cell without a card.
    fn is_cut_unevenly(&self, text: &str, seats: usize) -> bool {
        let mark = MARKS.into_iter().find(|&mark| seats > 1 && text.contains(mark));
        let Some(mark) = mark.filter(|_| self.spelling != Spelling::Uci) else { return false };
        let is_filled = |symbol: char| symbol.is_alphanumeric() || "-–—".contains(symbol);
        let size = |cell| self.spelling.notation().cards(cell).map_or(0, |cards| cards.len());
        let sizes: Vec<_> =
            text.split(mark).filter(|cell| cell.contains(is_filled)).map(size).collect();
        let is_uneven = |seat: &[usize]| seat.iter().sum::<usize>() * seats != self.cards.len();
        sizes.len().is_multiple_of(seats) && sizes.chunks(sizes.len() / seats).any(is_uneven)
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |symbol: char| {
        symbol.is_whitespace() || MARKS.contains(&symbol) || "\"'[]".contains(symbol)
    };
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// What a spreadsheet left in `text` for a formula that failed.
pub(super) fn spreadsheet_error(text: &str) -> Option<&str> {
    text.split([',', ';', '\t', '|', ' ']).find(|word| is_spreadsheet_error(word))
}

/// A last word that has no partner is a label.
fn append_numbered_cards(text: &str, cards: &mut Vec<Card>) -> Result<(), String> {
    fn choice<T: Copy>(word: &str, what: &str, all: &[T]) -> Result<T, String> {
        // A table that has been through floats has `1.0`.
        let whole = word.parse().ok().filter(|number: &f64| number.fract() == 0.0);
        let chosen = whole.and_then(|number| all.get((number as usize).checked_sub(1)?));
        let expected = || format!("1 to {}", all.len());
        chosen
            .copied()
            .ok_or_else(|| format!("{} {}", excerpt(word), not_a(what, word, &expected())))
    }

    let mut words = words(text);
    while let Some((suit, rank)) = words.next().zip(words.next()) {
        let suit = choice(suit, "a suit", &UCI_SUITS)?;
        cards.push(Card::new(choice(rank, "a rank", &UCI_RANKS)?, suit));
    }
    Ok(())
}

#[inline]
fn plain_choice<T: Copy>(number: &[u8], all: &[T]) -> Option<T> {
    let index = match *number {
        [units @ b'1'..=b'9'] => units - b'1',
        [b'1', units @ b'0'..=b'9'] => 9 + (units - b'0'),
        _ => return None,
    };
    all.get(usize::from(index)).copied()
}

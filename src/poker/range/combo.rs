//! Two cards with a weight, and the 169 starting hands that they fall into.

use crate::poker::card::RANKS;
use crate::poker::{Card, CardSet, Notation};
use std::fmt;

/// The ways to choose two of the 52 cards.
pub(crate) const COMBOS: usize = 1326;
/// The ways to choose two ranks, which may be the same.
pub(crate) const RANK_PAIRS: usize = RANKS * (RANKS + 1) / 2;

/// A combination of two cards in a range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Combo {
    /// The higher card first.
    pub cards: [Card; 2],
    pub set: CardSet,
    pub weight: u64,
}

impl Combo {
    pub fn new([one, other]: [Card; 2], weight: u64) -> Self {
        let cards = [one.max(other), one.min(other)];
        Self { cards, set: CardSet::from_iter(cards), weight }
    }

    /// The place of its two ranks among the [`RANK_PAIRS`].
    #[inline]
    pub fn ranks_index(&self) -> usize {
        let [high, low] = self.cards.map(|card| usize::from(card.rank_index()));
        high * (high + 1) / 2 + low
    }
}

/// Every two cards, the higher first, in increasing order.
pub(crate) fn all_pairs() -> impl Iterator<Item = [Card; 2]> {
    (0..52).flat_map(|high| (0..high).map(move |low| [Card(high), Card(low)]))
}

/// The place of two cards, the higher first, in [`all_pairs`].
#[inline]
pub(crate) fn pair_index(cards: [Card; 2]) -> usize {
    let [high, low] = cards.map(|card| usize::from(card.0));
    high * (high - 1) / 2 + low
}

/// Two cards as in `AhKh`.
pub(crate) fn pair_name([high, low]: [Card; 2]) -> String {
    format!("{high}{low}")
}

/// A square of the 13 × 13 grid, which has the pairs on its diagonal:
///
/// ```text
///   AA  AKs AQs …      suited hands above it,
///   AKo KK  KQs …
///   AQo KQo QQ  …      and offsuit hands below
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StartingHand {
    row: u8,
    column: u8,
}

impl StartingHand {
    pub const COUNT: usize = RANKS * RANKS;
    const ACE: u8 = RANKS as u8 - 1;

    /// The starting hand of two cards, the higher first.
    #[inline]
    pub fn of([high, low]: [Card; 2]) -> Self {
        let [near, far] = [high, low].map(|card| Self::ACE - card.rank_index());
        if high.suit_index() == low.suit_index() {
            Self { row: near, column: far }
        } else {
            Self { row: far, column: near }
        }
    }

    /// The grid, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::ACE).flat_map(|row| (0..=Self::ACE).map(move |column| Self { row, column }))
    }

    /// Its place in [`all`](Self::all).
    #[inline]
    pub fn index(self) -> usize {
        RANKS * usize::from(self.row) + usize::from(self.column)
    }
}

impl fmt::Display for StartingHand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letter = |line: u8| Notation::English.rank_letter(Self::ACE - line);
        let suits = match self.row.cmp(&self.column) {
            std::cmp::Ordering::Less => "s",
            std::cmp::Ordering::Equal => "",
            std::cmp::Ordering::Greater => "o",
        };
        let high = letter(self.row.min(self.column));
        let low = letter(self.row.max(self.column));
        write!(f, "{high}{low}{suits}")
    }
}

//! Two hands, the leader's first.

use super::{Card, Error, Outcome, play};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cmp::Ordering;
use std::fmt;

/// Two hands, of which A's leads. A position between tricks is a deal too, with its leader as A.
///
/// A deal prints as `--K-/-J--`, or as `..K./.J..` with `{:#}`, and parses from any customary
/// notation. Deals are ordered as their text.
///
/// ```
/// use tahur::camicia::Deal;
///
/// let deal: Deal = "0030 | 0100".parse()?;
/// assert_eq!(deal.to_string(), "--K-/-J--");
/// # Ok::<(), tahur::camicia::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Deal {
    cards: Box<[Card]>,
    split: usize,
}

impl Deal {
    /// The most cards in a hand of a deal.
    pub(crate) const MAX_HAND: usize = 10_000;

    /// The deal of two hands, each of 1 to 10,000 cards.
    pub fn new(a: &[Card], b: &[Card]) -> Result<Self, Error> {
        for (seat, hand) in [("A", a), ("B", b)] {
            if !(1..=Self::MAX_HAND).contains(&hand.len()) {
                let (len, most) = (hand.len(), Self::MAX_HAND);
                return Err(Error::Notation(format!(
                    "{seat}'s hand has {len} cards; expected 1 to {most}"
                )));
            }
        }
        Ok(Self::split([a, b].concat(), a.len()))
    }

    /// The deal in which A takes the first `split` cards.
    pub(crate) fn split(cards: impl Into<Box<[Card]>>, split: usize) -> Self {
        Self { cards: cards.into(), split }
    }

    /// The deal in which A takes the first half, and the extra card of an odd deck.
    pub(crate) fn halves(cards: &[Card]) -> Self {
        Self::split(cards, cards.len().div_ceil(2))
    }

    /// A's hand, top card first.
    pub fn a(&self) -> &[Card] {
        &self.cards[..self.split]
    }

    /// B's hand, top card first.
    pub fn b(&self) -> &[Card] {
        &self.cards[self.split..]
    }

    /// Whether A holds half of the cards, and the extra card of an odd deck.
    pub fn is_even(&self) -> bool {
        self.split == self.cards.len().div_ceil(2)
    }

    /// Plays the game with the plain simulator.
    pub fn play(&self) -> Outcome {
        play(self.a(), self.b())
    }

    pub(crate) fn cards(&self) -> &[Card] {
        &self.cards
    }

    fn symbols(&self, number: char) -> impl Iterator<Item = char> {
        let symbol = move |card: &Card| card.symbol(number);
        self.a().iter().map(symbol).chain(['/']).chain(self.b().iter().map(symbol))
    }
}

impl Ord for Deal {
    fn cmp(&self, other: &Self) -> Ordering {
        self.symbols('.').cmp(other.symbols('.'))
    }
}

impl PartialOrd for Deal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text: String = self.symbols(if f.alternate() { '.' } else { '-' }).collect();
        f.pad(&text)
    }
}

impl fmt::Debug for Deal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl Serialize for Deal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:#}"))
    }
}

impl<'de> Deserialize<'de> for Deal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// Deals of up to `most` cards, of any mix and split.
#[cfg(test)]
pub(crate) fn any_deal(most: usize) -> impl proptest::strategy::Strategy<Value = Deal> {
    use proptest::prelude::*;
    let card = (0..10usize).prop_map(|index| Card::ALL[index.saturating_sub(5)]);
    (prop::collection::vec(card, 2..=most), any::<prop::sample::Index>()).prop_map(
        |(cards, split)| {
            let split = 1 + split.index(cards.len() - 1);
            Deal::split(cards, split)
        },
    )
}

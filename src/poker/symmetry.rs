//! Suits that can be exchanged without changing anything, so that one deal can stand for up to 24.

use super::range::combo::Combo;
use super::{Card, CardSet};
use serde::{Deserialize, Serialize};

/// For each suit, the nearest earlier suit that it can be exchanged with, or else itself.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[usize; 4]")]
pub(crate) struct Symmetry([usize; 4]);

impl Symmetry {
    /// The orders of four suits.
    pub const MOST: u32 = 24;
    /// No two suits are alike.
    pub const NONE: Self = Self([0, 1, 2, 3]);

    /// `changes_nothing` says whether two suits can be exchanged.
    pub fn new(changes_nothing: impl Fn(SuitSwap) -> bool) -> Self {
        Self(std::array::from_fn(|suit| {
            let is_alike = |&earlier: &usize| changes_nothing(SuitSwap(earlier as u8, suit as u8));
            (0..suit).rfind(is_alike).unwrap_or(suit)
        }))
    }

    /// How many deals are stood for by the one that has these cards in each suit: 0 unless the
    /// exchangeable suits are in decreasing order.
    #[inline(always)]
    pub fn orbit<T: Ord>(self, suits: &[T; 4]) -> u32 {
        if (1..4).any(|suit| suits[suit] > suits[self.0[suit]]) {
            return 0;
        }
        // A multinomial coefficient, suit by suit: its place among its like, over its run of equals.
        let mut places = [1; 4];
        let mut runs = [1; 4];
        for (suit, earlier) in self.0.into_iter().enumerate() {
            if suit != earlier {
                places[suit] = places[earlier] + 1;
                runs[suit] = if suits[suit] == suits[earlier] { runs[earlier] + 1 } else { 1 };
            }
        }
        places.iter().product::<u32>() / runs.iter().product::<u32>()
    }

    /// The most deals that one can stand for.
    pub fn order(self) -> u32 {
        self.orbit(&[3, 2, 1, 0])
    }

    pub fn is_none(&self) -> bool {
        *self == Self::NONE
    }

    /// The different sets that `cards` becomes as alike suits are exchanged, itself first.
    pub fn images(self, cards: CardSet) -> Vec<CardSet> {
        let mut images = vec![cards];
        let mut next = 0;
        while let Some(&image) = images.get(next) {
            for (suit, earlier) in (0..).zip(self.0) {
                let swapped = SuitSwap(earlier as u8, suit).of(image);
                if !images.contains(&swapped) {
                    images.push(swapped);
                }
            }
            next += 1;
        }
        images
    }
}

impl Default for Symmetry {
    fn default() -> Self {
        Self::NONE
    }
}

impl TryFrom<[usize; 4]> for Symmetry {
    type Error = &'static str;

    fn try_from(earlier: [usize; 4]) -> Result<Self, Self::Error> {
        let are_earlier = (0..4).all(|suit| earlier[suit] <= suit);
        are_earlier.then_some(Self(earlier)).ok_or("a suit is like itself or an earlier one")
    }
}

/// The exchange of two suits.
#[derive(Clone, Copy)]
pub(crate) struct SuitSwap(u8, u8);

impl SuitSwap {
    pub fn of(self, cards: CardSet) -> CardSet {
        let Self(one, other) = self;
        let difference = u64::from(cards.in_suit(one) ^ cards.in_suit(other));
        CardSet(cards.0 ^ difference << (16 * one) ^ difference << (16 * other))
    }

    pub fn keeps(self, cards: CardSet) -> bool {
        self.of(cards) == cards
    }

    /// `range` must be in the order of its cards.
    pub fn keeps_combos(self, range: &[Combo]) -> bool {
        let Self(one, other) = self;
        let exchange = |card: Card| {
            let is_moved = [one, other].contains(&card.suit_index());
            if is_moved { Card(card.0 ^ one ^ other) } else { card }
        };
        range.iter().all(|combo| {
            let twin = Combo::new(combo.cards.map(exchange), combo.weight);
            let place = range.binary_search_by_key(&twin.cards, |combo| combo.cards);
            place.is_ok_and(|place| range[place] == twin)
        })
    }
}

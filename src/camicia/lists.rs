//! The lists that runs keep: the longest games, and the deals that loop.

use super::fast::packed::Packed;
use super::fast::position::{Length, Position};
use super::{Deal, Deck};
use crate::engine::TallyError;
use crate::engine::stats::keep_least;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The most games in a list.
pub(crate) const MAX_LISTED: usize = 100_000;

/// What makes a game long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// The cards played.
    Cards,
    /// The tricks played.
    Tricks,
}

impl Measure {
    /// The length by this measure, and by the other to break ties.
    #[inline(always)]
    pub(crate) fn key(self, length: Length) -> (u64, u64) {
        if self == Self::Cards {
            (length.cards, length.tricks)
        } else {
            (length.tricks, length.cards)
        }
    }

    #[inline(always)]
    pub(crate) fn of(self, length: Length) -> u64 {
        self.key(length).0
    }

    pub(crate) fn name(self) -> &'static str {
        if self == Self::Cards { "cards" } else { "tricks" }
    }
}

impl std::fmt::Display for Measure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(self.name())
    }
}

/// A finished game from a list of the longest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LongGame {
    /// The cards played.
    pub cards: u64,
    /// The tricks played.
    pub tricks: u64,
    /// The deal.
    pub deal: Deal,
}

/// Distinct deals, the longest first by [`Measure::key`] and then in deal order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Longest(BTreeSet<(Reverse<(u64, u64)>, Deal)>);

impl Longest {
    /// The key that a game must at least have to enter a list of `top`.
    pub fn floor(&self, top: usize) -> (u64, u64) {
        if self.0.len() < top {
            (0, 0)
        } else {
            self.0.last().map_or((u64::MAX, 0), |(key, _)| key.0)
        }
    }

    pub fn offer(&mut self, key: (u64, u64), deal: Deal, top: usize) {
        keep_least(&mut self.0, (Reverse(key), deal), top);
    }

    pub fn merge(&mut self, other: Self, top: usize) {
        other.0.into_iter().for_each(|game| keep_least(&mut self.0, game, top));
    }

    pub fn games(&self, by: Measure) -> impl Iterator<Item = LongGame> + Clone {
        self.0.iter().map(move |&(Reverse((cards, tricks)), ref deal)| {
            // A key is its own inverse: it swaps the two counts or leaves them.
            let (cards, tricks) = by.key(Length { cards, tricks });
            LongGame { cards, tricks, deal: deal.clone() }
        })
    }

    pub fn verify(&self, deck: &Deck, by: Measure) -> Result<(), TallyError> {
        self.games(by).try_for_each(|LongGame { cards, tricks, deal }| {
            let replayed = deck
                .has_dealt(&deal)
                .then(|| deal.play())
                .filter(|outcome| outcome.winner().is_some());
            let holds =
                replayed.is_some_and(|outcome| (outcome.cards, outcome.tricks) == (cards, tricks));
            TallyError::unless(
                holds,
                format!("{deal} is not a game of {cards} cards and {tricks} tricks of this deck"),
            )
        })
    }
}

/// The name of the cycle that `deal` ends in, or `None` if its game finishes.
pub(crate) fn cycle_of(deal: &Deal) -> Option<Deal> {
    if Packed::can_hold(&Deck::of(deal.cards())) {
        cycle_name(&Packed::from_deal(deal).cycle()?)
    } else {
        cycle_name(&deal.cycle()?)
    }
}

/// A cycle is named by its least position.
pub(crate) fn cycle_name<P: Position>(cycle: &[P]) -> Option<Deal> {
    cycle.iter().map(P::to_deal).min()
}

/// The first [`MAX_LISTED`] looping deals, in deal order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Looping(BTreeSet<Deal>);

impl Looping {
    pub fn add(&mut self, deal: Deal) {
        keep_least(&mut self.0, deal, MAX_LISTED);
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|deal| self.add(deal));
    }

    pub fn deals(&self) -> impl ExactSizeIterator<Item = &Deal> + Clone {
        self.0.iter()
    }

    pub fn verify(&self, deck: &Deck) -> Result<(), TallyError> {
        let holds = |deal: &Deal| deck.has_dealt(deal) && deal.play().winner().is_none();
        self.deals().try_for_each(|deal| {
            TallyError::unless(holds(deal), format!("{deal} is not a looping deal of this deck"))
        })
    }
}

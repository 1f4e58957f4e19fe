//! How a game with two hole cards ranks seven cards.

use super::lanes::Showdown;
use super::tables::Key;
use crate::poker::rules::CATEGORIES;
use crate::poker::{CardSet, Category, Rules};
use fearless_simd::prelude::*;

/// The order of hands. The top bits of a strength or of a lane's score are its category's *place*
/// in that order, from 0 for the weakest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scoring {
    Holdem,
}

impl Scoring {
    /// The strength of the seven cards of `key`: the place in the top four bits.
    #[inline(always)]
    pub fn strength(self, key: Key, cards: impl FnOnce() -> CardSet) -> u16 {
        match self {
            Self::Holdem => key.strength(7, Rules::Standard, cards).0,
        }
    }

    /// The category in each place.
    pub fn categories(self) -> [Category; CATEGORIES] {
        let mut categories = Category::ALL;
        categories.reverse();
        categories
    }

    /// A table at which hands in lanes are scored.
    #[inline(always)]
    pub fn showdown<S: Simd>(self, simd: S, players: usize) -> Showdown<S> {
        Showdown::new(simd, players, Rules::Standard)
    }
}

//! How a game with two hole cards ranks seven cards.

use super::lanes::Showdown;
use super::short_deck::ShortDeck;
use super::tables::{Flushes, Key};
use crate::poker::rules::CATEGORIES;
use crate::poker::{CardSet, Category, Game, Rules};
use fearless_simd::prelude::*;

/// The order of hands. The top bits of a strength or of a lane's score are its category's *place*
/// in that order, from 0 for the weakest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scoring {
    Holdem,
    ShortDeck(ShortDeck),
}

impl Scoring {
    pub fn of(game: Game) -> Self {
        match game {
            Game::ShortDeck => Self::ShortDeck(ShortDeck::StraightOverTrips),
            Game::ShortDeckTrips => Self::ShortDeck(ShortDeck::TripsOverStraight),
            _ => Self::Holdem,
        }
    }

    /// The strength of the seven cards of `key`: the place in the top four bits.
    #[inline(always)]
    pub fn strength(self, key: Key, cards: impl FnOnce() -> CardSet) -> u16 {
        match self {
            Self::Holdem => key.strength(7, Rules::Standard, cards).0,
            Self::ShortDeck(order) => key.short_deck_strength(order, cards),
        }
    }

    /// The strength of the seven ranks of `key`, in suits that make no flush.
    #[inline(always)]
    pub fn of_ranks(self, key: Key) -> u16 {
        self.strength(key.unsuited(), CardSet::default)
    }

    #[inline(always)]
    pub fn flushes(self) -> Flushes {
        match self {
            Self::Holdem => Flushes::of(None),
            Self::ShortDeck(order) => Flushes::of(Some(order)),
        }
    }

    /// The category in each place.
    pub fn categories(self) -> [Category; CATEGORIES] {
        let mut categories = Category::ALL;
        categories.sort_by_key(|&category| match self {
            Self::Holdem => category as u8,
            Self::ShortDeck(order) => order.places()[category as usize],
        });
        categories
    }

    /// A table at which hands in lanes are scored.
    #[inline(always)]
    pub fn showdown<S: Simd>(self, simd: S, players: usize) -> Showdown<S> {
        let showdown = Showdown::new(simd, players, Rules::Standard);
        match self {
            Self::Holdem => showdown,
            Self::ShortDeck(order) => showdown.of_short_deck(order),
        }
    }
}

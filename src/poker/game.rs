//! The games whose equity can be worked out.

use super::CardSet;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The cards of a flop.
pub(crate) const FLOP_CARDS: usize = 3;
/// The cards of a full board.
pub(crate) const BOARD_CARDS: usize = 5;
/// The hole cards of the game that has most.
pub(crate) const MOST_HOLE_CARDS: usize = 6;

/// A game with hole cards and a board of five. Prints as its name in `--game`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "cli", value(rename_all = "lower"))]
#[non_exhaustive]
pub enum Game {
    /// Texas Hold'em: two hole cards, and the best five of the seven count.
    #[default]
    #[serde(rename = "holdem")]
    Holdem,
    /// Four hole cards. A hand is exactly two of them and three of the board.
    #[serde(rename = "omaha")]
    Omaha,
    /// Omaha with five hole cards.
    #[serde(rename = "omaha5")]
    Omaha5,
    /// Omaha with six hole cards.
    #[serde(rename = "omaha6")]
    Omaha6,
    /// Omaha hi/lo. Half the pot goes to the best five different ranks of eight or under, if
    /// anyone has such a low.
    #[serde(rename = "omaha8")]
    Omaha8,
    /// Big O: Omaha hi/lo with five hole cards.
    #[serde(rename = "bigo")]
    BigO,
    /// Hold'em with the 36 cards from six up. A-6-7-8-9 is the lowest straight, and a flush beats
    /// a full house.
    #[serde(rename = "shortdeck")]
    ShortDeck,
    /// Short deck in which trips also beat a straight.
    #[serde(rename = "shortdeck-trips")]
    #[cfg_attr(feature = "cli", value(name = "shortdeck-trips"))]
    ShortDeckTrips,
}

impl Game {
    /// The cards that it is played with.
    pub fn deck(self) -> CardSet {
        const SIX_AND_UP: CardSet = CardSet(0x1ff0_1ff0_1ff0_1ff0);

        if self.is_short_deck() { SIX_AND_UP } else { CardSet::DECK }
    }

    /// The cards that each player is dealt.
    pub fn hole_cards(self) -> usize {
        match self {
            Self::Holdem | Self::ShortDeck | Self::ShortDeckTrips => 2,
            Self::Omaha | Self::Omaha8 => 4,
            Self::Omaha5 | Self::BigO => 5,
            Self::Omaha6 => 6,
        }
    }

    /// Whether half the pot goes to the best low, if there is one.
    pub fn has_low(self) -> bool {
        matches!(self, Self::Omaha8 | Self::BigO)
    }

    /// The most players at a table: ten in Hold'em, and elsewhere as many as the deck allows.
    pub fn most_players(self) -> usize {
        match self {
            Self::Holdem => 10,
            _ => (self.deck().len() - BOARD_CARDS) / self.hole_cards(),
        }
    }

    pub(crate) fn is_holdem(&self) -> bool {
        *self == Self::Holdem
    }

    pub(crate) fn is_omaha(self) -> bool {
        self.hole_cards() > 2
    }

    pub(crate) fn is_short_deck(self) -> bool {
        matches!(self, Self::ShortDeck | Self::ShortDeckTrips)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Holdem => "holdem",
            Self::Omaha => "omaha",
            Self::Omaha5 => "omaha5",
            Self::Omaha6 => "omaha6",
            Self::Omaha8 => "omaha8",
            Self::BigO => "bigo",
            Self::ShortDeck => "shortdeck",
            Self::ShortDeckTrips => "shortdeck-trips",
        })
    }
}

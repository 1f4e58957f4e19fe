//! The two sets of rules, and what a hand is worth under them.

use super::Error;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The most players at a table.
pub(crate) const MAX_PLAYERS: usize = 10;

/// Refuses a hand of too few or too many cards.
pub(super) fn hand_size(cards: usize) -> Result<usize, Error> {
    match cards {
        5..=7 => Ok(cards),
        _ => Err(Error::Size(format!("a hand has 5, 6 or 7 cards, not {cards}"))),
    }
}

/// Which hands are straights, and who wins a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rules {
    /// A-2-3-4-5 is the lowest straight, and tied hands split the pot.
    Standard,
    /// Jutge's problem P82349: A-2-3-4-5 is no straight, and a tie goes to the earlier seat.
    Jutge,
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Standard => "standard",
            Self::Jutge => "jutge",
        })
    }
}

/// A kind of hand, in increasing order of strength. Prints as its name in CSV files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    /// None of the others.
    HighCard,
    /// Two cards of a rank.
    Pair,
    /// Two cards each of two ranks.
    TwoPair,
    /// Three cards of a rank.
    Trips,
    /// Five consecutive ranks.
    Straight,
    /// Five cards of a suit.
    Flush,
    /// Three cards of a rank and two of another.
    FullHouse,
    /// Four cards of a rank.
    Quads,
    /// Five consecutive ranks of a suit.
    StraightFlush,
}

/// The number of categories.
pub(crate) const CATEGORIES: usize = Category::ALL.len();

impl Category {
    /// Every category, the strongest first.
    pub const ALL: [Self; 9] = [
        Self::StraightFlush,
        Self::Quads,
        Self::FullHouse,
        Self::Flush,
        Self::Straight,
        Self::Trips,
        Self::TwoPair,
        Self::Pair,
        Self::HighCard,
    ];

    pub(crate) fn name(self) -> &'static str {
        [
            "high_card",
            "pair",
            "two_pair",
            "trips",
            "straight",
            "flush",
            "full_house",
            "quads",
            "straight_flush",
        ][self as usize]
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a hand is worth. Under the same rules, the greater strength wins and equal strengths tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength(
    /// The category in the top four bits, and the place within it below.
    pub(crate) u16,
);

impl Strength {
    /// The kind of hand.
    #[inline]
    pub fn category(self) -> Category {
        Category::ALL[(CATEGORIES - 1).saturating_sub(self.place())]
    }

    /// The place of its category in the order of its game, from 0 for a high card.
    #[inline]
    pub(crate) fn place(self) -> usize {
        usize::from(self.0 >> 12)
    }
}

//! How the games with 36 cards order their hands. `build.rs` reads this file too.

/// The rank that the ace stands for in A-6-7-8-9: the five, from 0 for a two.
pub const LOW_ACE: u8 = 3;

/// The rank that fills a hand up to seven cards, so that one table serves every size: the two, which
/// the deck lacks.
pub const FILLER: u8 = 0;

/// Which of a straight and trips is the stronger. A flush always beats a full house.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShortDeck {
    StraightOverTrips,
    TripsOverStraight,
}

impl ShortDeck {
    /// The place of each category, both from 0 for a high card to 8 for a straight flush.
    pub const fn places(self) -> [u8; 9] {
        match self {
            Self::StraightOverTrips => [0, 1, 2, 3, 4, 6, 5, 7, 8],
            Self::TripsOverStraight => [0, 1, 2, 4, 3, 6, 5, 7, 8],
        }
    }
}

//! How a game turns out.

use super::position::Length;
use serde::Serialize;
use std::fmt;

/// A player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Seat {
    /// Leads the first trick.
    A,
    /// Plays second.
    B,
}

impl Seat {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::A { "A" } else { "B" })
    }
}

/// The result of a game. For a loop the counts are the lead-in plus one period.
///
/// ```
/// use tahur::camicia::{hand, play};
///
/// let outcome = play(&hand::<4>("---J"), &hand::<3>("-J-"));
/// assert_eq!(outcome.to_string(), "B wins after 21 cards and 5 tricks");
/// let json = serde_json::to_string(&outcome)?;
/// assert_eq!(json, r#"{"cards":21,"tricks":5,"ending":{"won":"B"}}"#);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The cards played.
    pub cards: u64,
    /// The piles picked up, the last one included.
    pub tricks: u64,
    /// Who won, or how the game repeats.
    pub ending: Ending,
}

/// How a game turns out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// This player holds every card.
    Won(Seat),
    /// Both hands and the lead come back to what they were after an earlier trick, or at the deal.
    Loop {
        /// The cards in one period.
        cards: u64,
        /// The tricks in one period.
        tricks: u64,
    },
}

impl Outcome {
    /// The winner, or `None` if the game loops.
    #[inline]
    pub fn winner(&self) -> Option<Seat> {
        match self.ending {
            Ending::Won(seat) => Some(seat),
            Ending::Loop { .. } => None,
        }
    }

    /// The cards and the tricks in one period, or `None` if the game finishes.
    pub fn period(&self) -> Option<(u64, u64)> {
        match self.ending {
            Ending::Won(_) => None,
            Ending::Loop { cards, tricks } => Some((cards, tricks)),
        }
    }

    pub(crate) fn length(&self) -> Length {
        Length { cards: self.cards, tricks: self.tricks }
    }

    pub(crate) fn period_length(&self) -> Option<Length> {
        self.period().map(|(cards, tricks)| Length { cards, tricks })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let length = in_words(self.cards, self.tricks);
        f.pad(&match self.ending {
            Ending::Won(seat) => format!("{seat} wins after {length}"),
            Ending::Loop { .. } => format!("{}, first repeating after {length}", self.ending),
        })
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match *self {
            Self::Won(seat) => format!("{seat} wins"),
            Self::Loop { cards, tricks } => format!("a loop of {}", in_words(cards, tricks)),
        })
    }
}

fn in_words(cards: u64, tricks: u64) -> String {
    let plural = |count| if count == 1 { "" } else { "s" };
    format!("{cards} card{} and {tricks} trick{}", plural(cards), plural(tricks))
}

#[cfg(test)]
mod tests {
    use crate::camicia::Deal;

    #[test]
    fn a_loop_prints_and_serialises_with_its_period() {
        let outcome = "J--/-J-".parse::<Deal>().unwrap().play();
        assert_eq!(
            outcome.to_string(),
            "a loop of 6 cards and 2 tricks, first repeating after 8 cards and 3 tricks"
        );
        assert_eq!(
            serde_json::to_string(&outcome).unwrap(),
            r#"{"cards":8,"tricks":3,"ending":{"loop":{"cards":6,"tricks":2}}}"#
        );
    }
}

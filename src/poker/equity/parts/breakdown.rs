//! The ways to split the deals, and the situations that allow each.

use crate::poker::game::{BOARD_CARDS, FLOP_CARDS};
use crate::poker::{CardSet, Error, Game};
use serde::{Deserialize, Serialize};
use std::fmt;

/// How the deals are split, for one player's equity in each part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Breakdown {
    /// By the player's starting hand, such as `AKs`, `AKo` or `77`. It needs two hole cards.
    Hand,
    /// By their combination of two cards, such as `AhKh`.
    Combo,
    /// By the card that comes next, such as `Ah`. It needs a flop or a turn.
    Next,
    /// By the flop, such as `Ks8h7d`. It needs an empty board. Where no range or dead card tells
    /// suits apart, one flop stands for all that differ from it only in suits.
    Flop,
    /// By the [class](crate::poker::HandClass) of their hand on the board so far, such as
    /// `top_pair`. It needs Hold'em, and three cards or more on the board.
    Class,
}

impl Breakdown {
    /// Whether its key is of cards still to come, and not of the hole cards.
    pub(crate) fn is_by_board(self) -> bool {
        matches!(self, Self::Next | Self::Flop)
    }

    /// The cards in a key.
    pub(super) fn key_cards(self) -> usize {
        match self {
            Self::Next => 1,
            Self::Hand | Self::Combo | Self::Class => 2,
            Self::Flop => FLOP_CARDS,
        }
    }

    /// Refuses a game or a board that cannot have it.
    pub(in crate::poker::equity) fn check(self, game: Game, board: CardSet) -> Result<(), Error> {
        let cards = board.len();
        let obstacle = match self {
            Self::Hand | Self::Combo if game.is_omaha() => format!(
                "is for the games with two hole cards, and {game} has {}",
                game.hole_cards()
            ),
            Self::Class if !game.is_holdem() => format!("is for holdem, not {game}"),
            Self::Class if cards < FLOP_CARDS => {
                format!("needs a board of 3 to 5 cards, not {cards}")
            }
            Self::Next if cards == 0 => {
                "needs a board of 3 or 4 cards; before the flop, give --by flop".into()
            }
            Self::Next if !(FLOP_CARDS..BOARD_CARDS).contains(&cards) => {
                format!("needs a board of 3 or 4 cards, not {cards}")
            }
            Self::Flop if cards > 0 => {
                "needs an empty board; on a flop or a turn, give --by next".into()
            }
            _ => return Ok(()),
        };
        Err(Error::Size(format!("equity by {self} {obstacle}")))
    }
}

impl fmt::Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Hand => "hand",
            Self::Combo => "combo",
            Self::Next => "next",
            Self::Flop => "flop",
            Self::Class => "class",
        })
    }
}

//! What the ways to find an equity have in common.

use super::sums::Sums;
use crate::engine::Block;
use crate::poker::Game;
use serde::{Deserialize, Serialize};
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// The nominal nanoseconds of one core in a block, at most.
const BLOCK_WORK: f64 = 4e6;

/// A way to add up the deals of one situation: by sampling them, or by some enumeration.
pub(crate) trait EquityMethod: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Its trials. Those of an enumeration, and so its block size, must not change when a kernel
    /// does: a stored run of format 1 goes on by them.
    fn trials(&self) -> Trials;

    /// Plays the trials of `block`. The sums do not matter if the block is abandoned.
    fn play(&self, block: &Block) -> Sums;

    /// Its name in a stored run. `None` for a sample.
    fn enumeration(&self) -> Option<Enumeration>;
}

/// How many trials a method has, and what they cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trials {
    /// `None` for a sample.
    pub count: Option<u64>,
    /// Nominal nanoseconds of one core: a formula, not a measurement, so that all machines agree.
    pub work_each: f64,
}

impl Trials {
    pub fn block_size(self) -> u64 {
        ((BLOCK_WORK / self.work_each) as u64 / 2 + 1).next_power_of_two()
    }

    /// The nominal nanoseconds of them all.
    pub fn work(self) -> f64 {
        self.count.map_or(f64::INFINITY, |count| count as f64 * self.work_each)
    }
}

/// An exact method, by what its trials are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Enumeration {
    /// With two hole cards, a board.
    Boards,
    /// With two hole cards, the two ranks of each player's hand.
    Ranks,
    /// In Omaha, a hand for each player, which meet every class of boards.
    Classes,
    /// In Omaha, a board and a hand for each player but the one with the widest range.
    Widest,
}

impl Enumeration {
    /// The one that plays each board by itself, as a breakdown by the board needs.
    pub fn board_by_board(game: Game) -> Self {
        if game.is_omaha() { Self::Widest } else { Self::Boards }
    }

    pub fn is_for_omaha(self) -> bool {
        matches!(self, Self::Classes | Self::Widest)
    }
}

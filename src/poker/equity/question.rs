//! What an equity run asks, in a form that is the same for every game.

use super::parts::Partition;
use crate::poker::{CardSet, Game};
use std::sync::Arc;

/// All that a report or a stored run says of the situation.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub game: Game,
    pub seats: Vec<SeatedRange>,
    pub board: CardSet,
    pub dead: CardSet,
    /// The breakdown, if there is one.
    pub partition: Option<Arc<Partition>>,
}

#[derive(Clone, Debug)]
pub(crate) struct SeatedRange {
    /// Text that reads back as the player's range.
    pub range: String,
    /// The range's combinations, once the board and the dead cards are out.
    pub combos: u64,
}

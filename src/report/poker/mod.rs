//! The reports of poker's commands.

mod breakdown;
mod categories;
mod equity;
pub(crate) mod eval;
mod grid;
mod hits;
mod omaha_range;
pub(crate) mod range;

use super::Report;
use crate::poker::CardSet;

fn label_cards(report: &mut Report, board: CardSet, dead: CardSet) {
    for (name, cards) in [("board", board), ("dead", dead)] {
        if !cards.is_empty() {
            report.label(name, cards);
        }
    }
}

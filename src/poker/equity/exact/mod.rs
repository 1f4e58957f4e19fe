//! Exact equity of hands of two cards, by whichever enumeration has the less work.
//!
//! [`ranks`] goes through the hands and counts the boards by class, which pays while many cards are
//! to come. [`boards`] goes through the boards and counts the hands, which pays for wide ranges once
//! the boards are few. Both give the same sums.

mod boards;
mod ranks;

use super::method::{Enumeration, EquityMethod, Trials};
use super::spot::Spot;
use boards::ByBoards;
use ranks::ByRanks;

/// The enumeration that is `named`, or else the one with the least work. `None` if it cannot number
/// its trials.
pub(super) fn method(spot: Spot, named: Option<Enumeration>) -> Option<Box<dyn EquityMethod>> {
    if named.unwrap_or_else(|| cheapest(&spot)) == Enumeration::Ranks {
        Some(Box::new(ByRanks::new(spot)?))
    } else {
        Some(Box::new(ByBoards::new(spot)?))
    }
}

fn cheapest(spot: &Spot) -> Enumeration {
    let work = |trials: Option<Trials>| trials.map_or(f64::INFINITY, Trials::work);
    let by_ranks = work(ByRanks::trials_of(spot));
    if by_ranks <= ByBoards::least_work(spot) || by_ranks <= work(ByBoards::trials_of(spot)) {
        Enumeration::Ranks
    } else {
        Enumeration::Boards
    }
}

//! Exact equity of hands of two cards, by whichever enumeration has the less work.
//!
//! [`ranks`] goes through the hands and counts the boards by class, which pays while many cards are
//! to come. [`boards`] goes through the boards and counts the hands, which pays for wide ranges once
//! the boards are few. Both give the same sums.

mod boards;
mod ranks;
mod released;
pub(super) mod symmetry;

use super::method::{Enumeration, Method, Trials};
use super::spot::Spot;
use boards::ByBoards;
use ranks::ByRanks;

/// The enumeration with the least work. `None` if none can number its trials.
pub(super) fn cheapest(spot: Spot) -> Option<Box<dyn Method>> {
    let work = |trials: Option<Trials>| trials.map_or(f64::INFINITY, Trials::work);
    let by_ranks = work(ByRanks::trials_of(&spot));
    if by_ranks <= ByBoards::least_work(&spot) || by_ranks <= work(ByBoards::trials_of(&spot)) {
        named(spot, Some(Enumeration::Ranks))
    } else {
        named(spot, Some(Enumeration::Boards))
    }
}

/// The enumeration that a stored run names, or that of the first release if it names none. `None`
/// if it cannot number its trials.
pub(super) fn named(spot: Spot, enumeration: Option<Enumeration>) -> Option<Box<dyn Method>> {
    match enumeration {
        Some(Enumeration::Boards) => Some(Box::new(ByBoards::new(spot)?)),
        Some(Enumeration::Ranks) => Some(Box::new(ByRanks::new(spot)?)),
        // That release had no breakdown.
        None if spot.by.is_some() => cheapest(spot),
        None => released::enumeration(spot),
    }
}

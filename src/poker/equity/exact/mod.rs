//! Exact equity of hands of two cards.

pub(super) mod boards;
pub(super) mod matchups;
mod pairs;
mod symmetry;

use super::method::{Method, Trials};
use super::spot::Spot;
use super::sums::Sums;
use crate::engine::Block;
use boards::Boards;
use matchups::Matchups;

/// The method with the least work. `None` if none can number its trials.
pub(super) fn cheapest(spot: Spot) -> Option<Box<dyn Method>> {
    let boards = Boards::new(&spot).map(|boards| (spot.clone(), boards));
    let work = boards.as_ref().map_or(f64::INFINITY, |boards| boards.trials().work());
    if work > Matchups::least_work(&spot)
        && let Some(matchups) = Matchups::new(&spot).map(|matchups| (spot, matchups))
        && matchups.trials().work() < work
    {
        return Some(Box::new(matchups));
    }
    Some(Box::new(boards?))
}

impl Method for (Spot, Boards) {
    fn trials(&self) -> Trials {
        Trials { count: Some(self.1.boards), work_each: self.1.work_each }
    }

    fn play(&self, block: &Block) -> Sums {
        self.1.run(&self.0, block)
    }
}

impl Method for (Spot, Matchups) {
    fn trials(&self) -> Trials {
        Trials { count: Some(self.1.count), work_each: self.1.work_each }
    }

    fn play(&self, block: &Block) -> Sums {
        self.1.run(&self.0, block)
    }
}

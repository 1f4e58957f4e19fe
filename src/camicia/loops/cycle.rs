//! A cycle, and the positions that lead into it.

use crate::camicia::Deal;
use crate::camicia::fast::batch::Batch;
use crate::camicia::fast::position::{Length, Position};
use crate::camicia::lists::{Looping, cycle_name};
use crate::engine::simd::Backend;
use std::collections::BTreeSet;

/// The positions at which a survey stops. Only decks of hundreds of cards come near it.
const SURVEY_LIMIT: u64 = 1 << 26;

pub(super) struct Cycle {
    pub name: Deal,
    /// The least position in the order of the position's own type, which is cheaper than the name.
    pub key: Deal,
    pub even_deals: u64,
    pub looping: Looping,
    /// By how many cards the position that comes closest misses an even split.
    pub miss: usize,
}

impl Cycle {
    /// Plays backward from the cycle that `start` ends in. `None` if its game finishes.
    pub fn survey<P: Position>(start: &P) -> Option<Self> {
        let mut positions = start.cycle()?;
        positions.sort();
        let (name, key) = (cycle_name(&positions)?, positions[0].to_deal());
        let mut cycle =
            Self { name, key, even_deals: 0, looping: Looping::default(), miss: usize::MAX };
        let mut budget = SURVEY_LIMIT;
        for position in &positions {
            cycle.count(position);
            position.for_each_predecessor(|branch, _| {
                if positions.binary_search(&branch).is_err() {
                    cycle.count(&branch);
                    branch.for_each_ancestor(Length::default(), &mut budget, |earlier, _| {
                        cycle.count(earlier)
                    });
                }
            });
        }
        Some(cycle)
    }

    #[inline]
    fn count(&mut self, position: &impl Position) {
        self.miss = self.miss.min(position.miss());
        if position.is_even() {
            self.even_deals += 1;
            self.looping.add(position.to_deal());
        }
    }
}

/// The cycles that the positions of `batch` end in, each as its least position.
pub(super) fn reached<P: Position>(batch: &Batch, backend: Backend) -> BTreeSet<P> {
    let cycles = P::lasting(batch, backend).into_iter().filter_map(|position| position.cycle());
    cycles.filter_map(|cycle| cycle.into_iter().min()).collect()
}

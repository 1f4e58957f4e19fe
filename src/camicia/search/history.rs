//! When a search found ever longer games.

use crate::engine::Block;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The best length so far, wherever it rose. It merges in any order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct History {
    /// The deals that it covers. A run stored without a history has more.
    deals: u64,
    /// The trial after the last block. Shards skip trials, and merged seeds share them.
    end: u64,
    /// By the trial after the block in which it rose.
    best: BTreeMap<u64, u64>,
}

impl History {
    /// Notes that a game of length `best` had been found by the end of `block`.
    pub fn note(&mut self, block: &Block, best: u64) {
        let end = block.trials().end;
        self.merge(Self { deals: block.len() as u64, end, best: [(end, best)].into() });
    }

    pub fn merge(&mut self, other: Self) {
        self.deals = self.deals.saturating_add(other.deals);
        self.end = self.end.max(other.end);
        for (trial, length) in other.best {
            let best = self.best.entry(trial).or_default();
            *best = length.max(*best);
        }
        let mut before = 0;
        self.best.retain(|_, &mut length| {
            let has_risen = length > before;
            before = before.max(length);
            has_risen
        });
    }

    /// How many deals had been played at each rise, and the new best length. `None` unless it
    /// covers all the `deals` of its search.
    pub fn steps(&self, deals: u64) -> Option<impl Iterator<Item = (f64, u64)>> {
        let deals_a_trial = deals as f64 / self.end as f64;
        let steps =
            self.best.iter().map(move |(&trial, &best)| (trial as f64 * deals_a_trial, best));
        (self.deals == deals).then_some(steps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::simd::Backend;

    fn history(blocks: &[u64]) -> History {
        const BEST: [u64; 4] = [30, 20, 50, 50];
        let mut history = History::default();
        for &number in blocks {
            let trials = 10 * number..10 * number + 10;
            let block = Block { number, trials, ..Block::first(1, 10, Backend::chosen()) };
            history.note(&block, BEST[number as usize]);
        }
        history
    }

    #[test]
    fn shards_merge_into_the_history_of_the_whole_run() {
        let mut merged = history(&[1, 3]);
        assert!(merged.steps(20).unwrap().eq([(10.0, 20), (20.0, 50)]));
        merged.merge(history(&[0, 2]));
        assert_eq!(merged, history(&[0, 1, 2, 3]));
        assert!(merged.steps(40).unwrap().eq([(10.0, 30), (30.0, 50)]));
    }

    #[test]
    fn a_history_that_began_late_has_no_steps() {
        assert!(history(&[2, 3]).steps(40).is_none());
    }
}

//! The unit in which a stored run says which trials it holds.

use super::{Difference, Storable};
use crate::engine::experiment::block_size_of;
use crate::engine::{Goal, Shard};
use serde::{Deserialize, Serialize};

/// The first so many trials of one shard of one seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Portion {
    /// `None` where no seed changes the result, as in an enumeration.
    pub seed: Option<u64>,
    pub shard: Shard,
    pub goal: Goal,
    pub trials: u64,
    /// Whether it reached its goal or, having none, used up its time.
    pub finished: bool,
}

/// How an experiment's trials are counted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counting {
    pub unit: &'static str,
    pub block_size: u64,
    pub population: Option<u64>,
}

impl Counting {
    pub fn of<E: Storable>(experiment: &E) -> Self {
        Self {
            unit: E::UNIT,
            block_size: block_size_of(experiment),
            population: experiment.population(),
        }
    }
}

impl Portion {
    /// Why a run cannot go on from here to `goal`, if it cannot.
    pub fn obstacle_to(&self, goal: Goal, block_size: u64) -> Option<Difference> {
        match (self.goal, goal) {
            (Goal::Trials(stored), Goal::Trials(asked)) if asked < stored => {
                Some(Difference::LargerCount)
            }
            (_, Goal::Trials(asked)) if self.shard.share(asked, block_size) < self.trials => {
                Some(Difference::LargerCount)
            }
            (Goal::Precision(stored), Goal::Precision(asked)) if asked > stored => {
                Some(Difference::FinerPrecision)
            }
            _ => None,
        }
    }
}

pub(super) fn total_trials(portions: &[Portion]) -> u64 {
    portions.iter().fold(0, |total, portion| total.saturating_add(portion.trials))
}

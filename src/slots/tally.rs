//! The exact sums behind a comparison of policies.

use super::day::Results;
use crate::engine::stats::{Moments, merge_each};
use serde::{Deserialize, Serialize};

/// One policy's sums, in the units of the arcade. A sample is a day, or a season if it learns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct PolicyTally {
    pub coins: Moments,
    pub best_pulls: Moments,
    /// The regret so far, at each mark of the day.
    pub curve: Vec<Moments>,
    /// Its coins less those of each earlier policy on the same days.
    pub leads: Vec<Moments>,
    /// The daily coins, always day by day.
    pub daily: Moments,
    /// The first four powers of the daily coins, scaled down to 20 bits, for the spread's interval.
    pub powers: [i128; 4],
}

/// What a run of [`Stats`](super::Stats) found. [`Stats::scores`](super::Stats::scores) reads it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StatsTally {
    pub(super) policies: Vec<PolicyTally>,
}

/// The moments of daily `values`, in samples of `days` days.
pub(super) fn moments(values: &[i64], days: usize) -> Moments {
    let mut moments = Moments::default();
    values.chunks(days).for_each(|sample| {
        moments.add(sample.iter().map(|&value| i128::from(value)).sum(), sample.len() as u64)
    });
    moments
}

impl PolicyTally {
    /// The tally of `results`, which are one sample if `is_season` and otherwise one for each day.
    /// Daily coins fit 20 bits after a shift by `scale`.
    pub fn of(results: &Results, is_season: bool, scale: u32) -> Self {
        let (days, sample) =
            (results.coins.len() as u64, if is_season { results.coins.len() } else { 1 });
        let point = |&(sum, squares): &(i128, i128)| {
            if is_season {
                Moments::of_cluster(sum, days)
            } else {
                Moments::of_singles(days, sum, squares)
            }
        };
        Self {
            coins: moments(&results.coins, sample),
            best_pulls: moments(&results.best_pulls, sample),
            curve: results.curve.iter().map(point).collect(),
            leads: Vec::new(),
            daily: moments(&results.coins, 1),
            powers: [1, 2, 3, 4].map(|power| {
                results.coins.iter().map(|&coins| i128::from(coins >> scale).pow(power)).sum()
            }),
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.coins.merge(other.coins);
        self.best_pulls.merge(other.best_pulls);
        merge_each(&mut self.curve, other.curve, Moments::merge);
        merge_each(&mut self.leads, other.leads, Moments::merge);
        self.daily.merge(other.daily);
        self.powers.iter_mut().zip(other.powers).for_each(|(total, part)| *total += part);
    }
}

impl StatsTally {
    /// The days played by each policy.
    pub fn days(&self) -> u64 {
        self.policies.first().map_or(0, |policy| policy.daily.n)
    }
}

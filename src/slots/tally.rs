//! The exact sums behind a comparison of policies.

use super::arcade::Arcade;
use super::risk::RegretSketch;
use super::totals::{DayTotals, MarkSums, PlayedDays};
use crate::engine::stats::{Moments, merge_each};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// Daily coins are cut to this many bits before they are raised to the fourth power.
const POWER_BITS: u32 = 20;

/// What a run of [`Stats`](super::Stats) found. [`Stats::scores`](super::Stats::scores) reads it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StatsTally {
    pub(super) policies: Vec<PolicyTally>,
}

impl StatsTally {
    /// The days played by each policy.
    pub fn days(&self) -> u64 {
        self.policies.first().map_or(0, |policy| policy.daily.n)
    }
}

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
    /// The first four powers of the daily coins, for the spread's interval.
    pub powers: [i128; 4],
    /// Runs of format 1 have none of these.
    #[serde(default)]
    details: Details,
}

/// What the sums of regrets do not show. It may be of fewer days than they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Details {
    /// At each mark, the most regret of any day so far.
    pub worst: Vec<i64>,
    /// At each mark, the days whose pull was of a best machine.
    pub on_best: Vec<u64>,
    pub regrets: RegretSketch,
}

impl PolicyTally {
    /// The tally of some days, which are one sample if `is_season` and otherwise one for each day.
    pub fn of(played: &PlayedDays, is_season: bool, arcade: &Arcade) -> Self {
        let days = played.days.len() as u64;
        let sample = if is_season { days } else { 1 };
        let point = |regrets: &MarkSums| {
            if is_season {
                Moments::of_cluster(regrets.sum, days)
            } else {
                Moments::of_singles(days, regrets.sum, regrets.squares)
            }
        };
        let coins = || played.days.iter().map(|day| day.coins);
        let cut_bits = (arcade.most_units().ilog2() + 1).saturating_sub(POWER_BITS);
        let sum_to = |power| coins().map(|coins| i128::from(coins >> cut_bits).pow(power)).sum();
        Self {
            coins: moments(coins(), sample),
            best_pulls: moments(played.days.iter().map(|day| day.best_pulls), sample),
            curve: played.curve.iter().map(point).collect(),
            leads: Vec::new(),
            daily: moments(coins(), 1),
            powers: [1, 2, 3, 4].map(sum_to),
            details: Details {
                worst: played.curve.iter().map(|sums| sums.worst).collect(),
                on_best: played.curve.iter().map(|sums| sums.on_best).collect(),
                regrets: RegretSketch::default(),
            },
        }
    }

    /// Completes the tally of `days`. A sketch is too large to make for each season.
    pub fn sketch(&mut self, days: &[DayTotals]) {
        for day in days {
            self.details.regrets.add(day.regret);
        }
    }

    /// `None` unless they are of all its days.
    pub fn details(&self) -> Option<&Details> {
        (self.details.regrets.days() == self.daily.n).then_some(&self.details)
    }

    pub fn merge(&mut self, other: Self) {
        self.coins.merge(other.coins);
        self.best_pulls.merge(other.best_pulls);
        merge_each(&mut self.curve, other.curve, Moments::merge);
        merge_each(&mut self.leads, other.leads, Moments::merge);
        self.daily.merge(other.daily);
        for (total, part) in self.powers.iter_mut().zip(other.powers) {
            *total += part;
        }
        self.details.merge(other.details);
    }

    /// Whether so many days in the arcade could add up to this.
    pub fn is_possible(&self, arcade: &Arcade, days: u64) -> bool {
        let fits = |sums: &Moments, daily: RangeInclusive<i64>| {
            let over_all_days = |value: &i64| i128::from(*value) * i128::from(days);
            let totals = over_all_days(daily.start())..=over_all_days(daily.end());
            sums.n == days && (1..=days).contains(&sums.samples) && totals.contains(&sums.x)
        };
        let pulls = i64::from(arcade.setting.pulls());
        let most_coins = arcade.most_units();
        let most_regret = i64::from(arcade.widest_gap);
        fits(&self.coins, 0..=most_coins)
            && fits(&self.daily, 0..=most_coins)
            && self.daily.x == self.coins.x
            && fits(&self.best_pulls, 0..=pulls)
            && self.curve.len() == arcade.marks.len()
            && self.curve.iter().all(|regret| fits(regret, 0..=most_regret * pulls))
            && self.leads.iter().all(|lead| fits(lead, -most_coins..=most_coins))
            && self.details.are_possible(arcade, days)
    }
}

impl Details {
    fn merge(&mut self, other: Self) {
        merge_each(&mut self.worst, other.worst, |worst, other| *worst = other.max(*worst));
        merge_each(&mut self.on_best, other.on_best, |days, other| *days += other);
        self.regrets.merge(&other.regrets);
    }

    fn are_possible(&self, arcade: &Arcade, most_days: u64) -> bool {
        let days = self.regrets.days();
        let marks = if days == 0 { 0 } else { arcade.marks.len() };
        let fits = |(worst, &pulls): (&i64, &u32)| {
            (0..=i64::from(arcade.widest_gap) * i64::from(pulls)).contains(worst)
        };
        days <= most_days
            && [self.worst.len(), self.on_best.len()] == [marks; 2]
            && self.worst.iter().zip(&arcade.marks).all(fits)
            && self.worst.last().is_none_or(|&worst| self.regrets.ends_at(worst))
            && self.on_best.iter().all(|&on_best| on_best <= days)
    }
}

/// The moments of daily `values`, in samples of so many days. The last sample may be shorter.
pub(super) fn moments(values: impl Iterator<Item = i64>, sample_days: u64) -> Moments {
    let mut moments = Moments::default();
    let mut sum = 0;
    let mut days = 0;
    for value in values {
        sum += i128::from(value);
        days += 1;
        if days == sample_days {
            moments.add(sum, days);
            sum = 0;
            days = 0;
        }
    }
    if days > 0 {
        moments.add(sum, days);
    }
    moments
}

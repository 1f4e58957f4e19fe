//! How each policy did.

use super::arcade::Arcade;
use super::tally::PolicyTally;
use crate::engine::stats::Moments;
use crate::engine::{Estimate, Z};
use serde::Serialize;
use std::cmp::Ordering;

/// That of a normal distribution.
const LEAST_KURTOSIS: f64 = 3.0;

/// One policy's results. A policy that learns has its intervals over seasons, and none after only one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The policy's name.
    pub policy: String,
    /// The coins won in a day.
    pub coins_per_day: Estimate,
    /// The best machine's mean less that of the machine pulled, summed over a day.
    pub regret_per_day: Estimate,
    /// The share of pulls on a best machine.
    pub best_machine_share: Estimate,
    /// From 10 at random play to 100 at the best machine's mean. `None` if all machines are as good.
    pub judge_points: Option<Estimate>,
    /// The standard deviation of the daily coins. `None` after one day.
    pub coins_sd: Option<Estimate>,
    /// The coins a day by which it trails the best policy of the run, on the same days.
    pub gap_to_best: Estimate,
    /// The regret after so many pulls, at up to 50 points of the day.
    pub regret_curve: Vec<(u32, Estimate)>,
}

/// The score of each policy that has played.
pub(super) fn scores<'a>(
    arcade: &Arcade,
    names: impl Iterator<Item = &'a str>,
    policies: &[PolicyTally],
) -> Vec<Score> {
    // Of equals, the first is the best.
    let best = (0..policies.len()).rev().max_by_key(|&index| policies[index].coins.x);
    let score_at = |(index, name)| {
        let policy = policies.get(index)?;
        score(arcade, name, policy, gap(policies, index, best?)?)
    };
    names.enumerate().filter_map(score_at).collect()
}

fn score(arcade: &Arcade, name: &str, policy: &PolicyTally, gap: Estimate) -> Option<Score> {
    let in_coins = |units: Estimate| units.map(|units| units * arcade.coin_unit);
    let regret = |sums: &Moments| {
        let units = sums.estimate()?;
        Some(units.map(|units| (units * arcade.regret_unit).max(0.0)))
    };
    let coins_per_day = in_coins(policy.coins.estimate()?.map(|units| units.max(0.0)));
    let regrets = policy.curve.iter().filter_map(regret);
    Some(Score {
        policy: name.into(),
        coins_per_day,
        regret_per_day: regret(policy.curve.last()?)?,
        best_machine_share: share_of_pulls(&policy.best_pulls, arcade.setting.pulls().into())?,
        judge_points: judge_points(arcade, coins_per_day),
        coins_sd: spread(policy).map(in_coins),
        gap_to_best: in_coins(gap),
        regret_curve: arcade.marks.iter().copied().zip(regrets).collect(),
    })
}

/// The units a day by which one policy trails the `best`. The later of the two holds their sums.
fn gap(policies: &[PolicyTally], index: usize, best: usize) -> Option<Estimate> {
    match index.cmp(&best) {
        Ordering::Less => policies[best].leads.get(index)?.estimate(),
        Ordering::Equal => Some(Estimate::exact(0.0)),
        Ordering::Greater => {
            let lead = *policies[index].leads.get(best)?;
            Moments { x: lead.x.checked_neg()?, xn: lead.xn.checked_neg()?, ..lead }.estimate()
        }
    }
}

fn judge_points(arcade: &Arcade, coins_per_day: Estimate) -> Option<Estimate> {
    let points = |coins| arcade.machines.judge_points(coins / f64::from(arcade.setting.pulls()));
    let value = points(coins_per_day.value)?;
    Some(coins_per_day.map(|coins| points(coins).unwrap_or(value)))
}

/// Days that never differed still leave the doubt of an event that was never seen.
fn share_of_pulls(counts: &Moments, pulls: f64) -> Option<Estimate> {
    let share = counts.estimate()?.map(|count| (count / pulls).clamp(0.0, 1.0));
    let is_closed = share.interval.is_some() && share.margin() == 0.0;
    Some(if is_closed { Estimate::bounded(share.value, 0.0, counts.samples as f64) } else { share })
}

/// The standard deviation of the daily coins. Its error follows from their kurtosis, since a few
/// ruinous days make them far from normal.
fn spread(policy: &PolicyTally) -> Option<Estimate> {
    let days = policy.daily.n as f64;
    if days < 2.0 {
        return None;
    }
    let spread = (policy.daily.residual_squares() / (days - 1.0)).sqrt();
    // The days of one season are not independent.
    if policy.coins.samples < 2 {
        return Some(Estimate::exact(spread));
    }
    let log_margin = Z * ((kurtosis(policy.powers, days) - 1.0) / (4.0 * days)).sqrt();
    Some(Estimate::within(0.0, log_margin).map(|log_ratio| spread * libm::exp(log_ratio)))
}

/// From the sums of the first four powers.
fn kurtosis(powers: [i128; 4], days: f64) -> f64 {
    let [mean, second, third, fourth] = powers.map(|sum| sum as f64 / days);
    let variance = second - mean * mean;
    let central_fourth = fourth - mean * (4.0 * third - mean * (6.0 * second - 3.0 * mean * mean));
    let kurtosis = central_fourth / (variance * variance);
    if kurtosis.is_finite() { kurtosis.min(days).max(LEAST_KURTOSIS) } else { LEAST_KURTOSIS }
}

//! How each policy did.

use super::Stats;
use super::tally::{PolicyTally, StatsTally};
use crate::engine::Estimate;
use crate::engine::stats::Moments;

/// One policy's results. A policy that learns has its intervals over seasons, and none after only one.
#[derive(Clone, Debug, PartialEq)]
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

impl Stats {
    /// The score of each policy, in the order in which they were added.
    pub fn scores(&self, tally: &StatsTally) -> Vec<Score> {
        let (arcade, policies) = (&self.arcade, &tally.policies);
        let best =
            (0..policies.len()).rev().max_by_key(|&index| policies[index].coins.x).unwrap_or(0);
        let pulls = f64::from(arcade.setting.pulls());
        let score = |(index, (name, policy)): (usize, (&String, &PolicyTally))| {
            let coins = policy.coins.estimate()?.map(|units| units.max(0.0) * arcade.coin_unit);
            let regret = |sums: &Moments| {
                Some(sums.estimate()?.map(|units| (units * arcade.regret_unit).max(0.0)))
            };
            let gap = match index.cmp(&best) {
                std::cmp::Ordering::Less => policies[best].leads.get(index)?.estimate()?,
                std::cmp::Ordering::Equal => Estimate::exact(0.0),
                std::cmp::Ordering::Greater => policy
                    .leads
                    .get(best)
                    .map(|&lead| Moments { x: -lead.x, xn: -lead.xn, ..lead })?
                    .estimate()?,
            };
            let points = |coins| self.machines.judge_points(coins / pulls);
            Some(Score {
                policy: name.clone(),
                coins_per_day: coins,
                regret_per_day: regret(policy.curve.last()?)?,
                best_machine_share: share_of_pulls(&policy.best_pulls, pulls)?,
                judge_points: points(coins.value)
                    .map(|_| coins.map(|coins| points(coins).unwrap_or(0.0))),
                coins_sd: spread(policy).map(|spread| spread.map(|units| units * arcade.coin_unit)),
                gap_to_best: gap.map(|units| units * arcade.coin_unit),
                regret_curve: arcade
                    .marks
                    .iter()
                    .copied()
                    .zip(policy.curve.iter().filter_map(regret))
                    .collect(),
            })
        };
        self.names.iter().zip(policies).enumerate().filter_map(score).collect()
    }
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
    let days = Some(policy.daily.n as f64).filter(|&days| days > 1.0)?;
    let spread = (policy.daily.residual_squares() / (days - 1.0)).sqrt();
    let [mean, second, third, fourth] = policy.powers.map(|sum| sum as f64 / days);
    let variance = second - mean * mean;
    let kurtosis = (fourth - mean * (4.0 * third - mean * (6.0 * second - 3.0 * mean * mean)))
        / (variance * variance);
    let kurtosis = if kurtosis.is_finite() { kurtosis.clamp(3.0, days.max(3.0)) } else { 3.0 };
    let margin = crate::engine::Z * ((kurtosis - 1.0) / (4.0 * days)).sqrt();
    Some(Estimate::within(0.0, margin).map(|log_ratio| spread * libm::exp(log_ratio)))
}

//! How each policy did.

use super::intervals::Evidence;
use super::risk::Risk;
use crate::engine::Estimate;
use crate::engine::stats::Moments;
use serde::Serialize;
use std::cmp::Ordering;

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
    /// From 10 at random play to 100 at the best machine's mean. `None` if all machines are as good,
    /// or there is no table.
    pub judge_points: Option<Estimate>,
    /// The standard deviation of the daily coins. `None` after one day.
    pub coins_sd: Option<Estimate>,
    /// The coins a day by which it trails the best policy of the run, on the same days.
    pub gap_to_best: Estimate,
    /// The regret after so many pulls, at up to 50 points of the day.
    pub regret_curve: Vec<(u32, Estimate)>,
    /// At the same points, the share of days whose pull was of a best machine. It is empty if any of
    /// the days were played by version 0.1.
    pub best_machine_curve: Vec<(u32, f64)>,
    /// How bad its days are. `None` if any of them were played by version 0.1.
    pub risk: Option<Risk>,
}

/// The score of each policy that has played.
pub(super) fn scores<'a>(
    names: impl Iterator<Item = &'a str>,
    policies: &[Evidence],
) -> Vec<Score> {
    // Of equals, the first is the best.
    let Some(best) = (0..policies.len()).rev().max_by_key(|&index| policies[index].tally.coins.x)
    else {
        return Vec::new();
    };
    let may_be_best =
        |index: &usize| gap(policies, *index, best, 1).is_some_and(|it| it.covers(0.0));
    let contenders = Vec::from_iter((0..policies.len()).filter(may_be_best));
    let score_at = |(index, name)| {
        let others = contenders.iter().filter(|&&contender| contender != index).count();
        score(name, policies.get(index)?, gap(policies, index, best, others)?)
    };
    names.enumerate().filter_map(score_at).collect()
}

fn score(name: &str, policy: &Evidence, gap: Estimate) -> Option<Score> {
    let arcade = policy.arcade;
    let pulls = f64::from(arcade.setting.pulls());
    let in_coins = |units: Estimate| units.map(|units| units * arcade.coin_unit);
    let coins_per_day = policy.coins()?.map(|units| arcade.coins_of_a_day(units));
    let regrets =
        policy.regret_curve().map(|regret| regret.map(|units| units * arcade.regret_unit));
    let regret_curve: Vec<_> = arcade.marks.iter().copied().zip(regrets).collect();
    let points = |coins: f64| arcade.bandit.table()?.judge_points(coins / pulls);
    let with_interval = |value| coins_per_day.map(|coins| points(coins).unwrap_or(value));
    let on_best = policy.details.iter().flat_map(|details| &details.on_best);
    let shares = on_best.map(|&days| days as f64 / policy.tally.daily.n as f64);
    Some(Score {
        policy: name.into(),
        coins_per_day,
        regret_per_day: regret_curve.last()?.1,
        best_machine_share: policy.best_pulls()?.map(|count| count / pulls),
        judge_points: points(coins_per_day.value).map(with_interval),
        coins_sd: policy.spread().map(in_coins),
        gap_to_best: in_coins(gap),
        regret_curve,
        best_machine_curve: arcade.marks.iter().copied().zip(shares).collect(),
        risk: policy.risk(),
    })
}

/// The units a day by which one policy trails the `best`. The later of the two holds their sums.
fn gap(policies: &[Evidence], index: usize, best: usize, contenders: usize) -> Option<Estimate> {
    let differences = match index.cmp(&best) {
        Ordering::Less => *policies[best].tally.leads.get(index)?,
        Ordering::Equal => return Some(Estimate::exact(0.0)),
        Ordering::Greater => {
            let lead = *policies[index].tally.leads.get(best)?;
            Moments { x: lead.x.checked_neg()?, xn: lead.xn.checked_neg()?, ..lead }
        }
    };
    policies[index].gap_to(&policies[best], &differences, contenders)
}

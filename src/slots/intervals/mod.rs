//! Intervals that allow for the days that a run has not seen.
//!
//! A day's regret is skewed: a policy may settle on the wrong machine once in a thousand days. So
//! are its coins, if a rare prize carries the mean. A run that is short of such days has both its
//! mean and its variance too small, and Student's interval misses. But the machines say how
//! [bad or good](leeway) a day can be. So each end of an interval is worked out as if one more day had come, the most
//! extreme on that side. At a `distance` from the mean of `n` days:
//!
//! ```text
//!   margin = distance / n + √(Student's margin² + (1.96 × distance / n)²)
//! ```
//!
//! With no such day seen that is the rule of three, and with a few it is close to Poisson's bound.
//! Beside a margin that shrinks only as `1 / √n`, it soon vanishes.

mod leeway;
#[cfg(test)]
mod tests;

use super::algorithm::Algorithm;
use super::arcade::Arcade;
use super::risk::Risk;
use super::tally::{Details, PolicyTally};
use crate::engine::stats::{Moments, student};
use crate::engine::{Estimate, Z};
use leeway::Leeway;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// That of a normal distribution.
const LEAST_KURTOSIS: f64 = 3.0;

/// The margin on a side where an unseen day would move the mean by `shift`.
fn widen(margin: f64, shift: f64) -> f64 {
    shift + libm::hypot(margin, Z * shift)
}

/// The mean of a day, with its interval.
fn mean_with(sums: &Moments, leeway: Leeway) -> Option<Estimate> {
    let plain = sums.estimate()?;
    let days = sums.n as f64;
    // The days of a season may go wrong together, but seldom all of them. Five days of fifty
    // make the learner's intervals hold on a table with a jackpot, where one day barely does.
    let unseen_days = (days / sums.samples as f64 / 2.0).sqrt().max(1.0);
    let margin = |distance: f64| widen(plain.margin(), distance * unseen_days / days);
    let ends = (plain.value - margin(leeway.below), plain.value + margin(leeway.above));
    Some(Estimate { interval: plain.interval.map(|_| ends), ..plain })
}

/// The same, where every day is from `least` to `most`, and no extreme one is further off than `reach`.
fn mean_between(sums: &Moments, [least, most]: [f64; 2], reach: f64) -> Option<Estimate> {
    let value = sums.x as f64 / sums.n as f64;
    let leeway = Leeway { below: reach.min(value - least), above: reach.min(most - value) };
    Some(mean_with(sums, leeway)?.map(|end| end.clamp(least.min(value), most.max(value))))
}

/// A policy's sums, with what else is known of its days. All figures are in the arcade's units.
pub(super) struct Evidence<'a> {
    pub arcade: &'a Arcade<'a>,
    pub tally: &'a PolicyTally,
    pub details: Option<&'a Details>,
    /// `None` for a user's policy.
    algorithm: Option<Algorithm>,
}

impl<'a> Evidence<'a> {
    pub fn new(arcade: &'a Arcade, tally: &'a PolicyTally, algorithm: Option<Algorithm>) -> Self {
        Self { arcade, tally, details: tally.details(), algorithm }
    }

    /// The regret at each mark.
    pub fn regret_curve(&self) -> impl Iterator<Item = Estimate> {
        let marks = self.arcade.marks.iter().zip(&self.tally.curve).enumerate();
        marks.filter_map(|(mark, (&pulls, sums))| {
            mean_between(sums, self.possible_regret(pulls), self.reach_of_regret(mark))
        })
    }

    pub fn best_pulls(&self) -> Option<Estimate> {
        mean_between(&self.tally.best_pulls, self.possible_best_pulls(), self.reach_of_best_pulls())
    }

    /// In coins.
    pub fn risk(&self) -> Option<Risk> {
        let details = self.details?;
        let are_days_independent = self.tally.coins.samples == self.tally.coins.n;
        details.regrets.risk(*details.worst.last()?, self.arcade.regret_unit, are_days_independent)
    }

    pub fn coins(&self) -> Option<Estimate> {
        // The best of a day's drawn means is somewhat skewed. All policies share it, so no gap has it.
        let skew =
            if self.arcade.setting.is_drawn_anew { self.daily_variance().sqrt() } else { 0.0 };
        let Leeway { below, above } = self.coins_leeway();
        let leeway = Leeway { below: below + skew, above: above + skew };
        Some(mean_with(&self.tally.coins, leeway)?.map(|end| end.max(0.0)))
    }

    /// By how much it trails the `best`, from the sums of that difference. The best was picked by
    /// its results among so many `contenders`, which flatters it.
    pub fn gap_to(
        &self,
        best: &Self,
        differences: &Moments,
        contenders: usize,
    ) -> Option<Estimate> {
        let (own, theirs) = (self.coins_leeway(), best.coins_leeway());
        let leeway = Leeway { below: theirs.below + own.above, above: theirs.above + own.below };
        let gap = mean_with(differences, leeway)?;
        // Bonferroni's quantile is at most this many times Z.
        let stretch = (1.0 + 2.0 * libm::log(contenders.max(1) as f64) / (Z * Z)).sqrt();
        let stretched = |(low, high)| (gap.value - stretch * (gap.value - low), high);
        Some(Estimate { interval: gap.interval.map(stretched), ..gap })
    }

    /// The standard deviation of the daily coins. Their variance is a mean of squares, whose own
    /// variance follows from the kurtosis.
    pub fn spread(&self) -> Option<Estimate> {
        let days = self.tally.daily.n as f64;
        if days < 2.0 {
            return None;
        }
        let variance = self.daily_variance();
        // The days of one season are not independent.
        if self.tally.coins.samples < 2 {
            return Some(Estimate::exact(variance.sqrt()));
        }
        let margin =
            Z * variance * ((kurtosis(self.tally.powers, self.tally.daily.n) - 1.0) / days).sqrt();
        // A few days may well be far more alike than most.
        let distance =
            self.reach_for_spread().max(student(self.tally.daily.n - 1) * variance.sqrt());
        let ends = (variance - margin, variance + widen(margin, distance * distance / days));
        Some(Estimate { value: variance, interval: Some(ends) }.map(|end| end.max(0.0).sqrt()))
    }

    fn daily_variance(&self) -> f64 {
        self.tally.daily.residual_squares() / (self.tally.daily.n as f64 - 1.0).max(1.0)
    }
}

/// From the sums of the first four powers, without cancellation.
fn kurtosis(powers: [i128; 4], days: u64) -> f64 {
    let [first, second, third, fourth] = powers.map(BigInt::from);
    let squared = &first * &first;
    let variance = &second * days - &squared;
    let with_third = (fourth * days - third * first * 4u8) * days;
    let central_fourth = (with_third + second * &squared * 6u8) * days - &squared * &squared * 3u8;
    let [variance, central_fourth] =
        [variance, central_fourth].map(|it| it.to_f64().unwrap_or(0.0));
    let kurtosis = central_fourth / (variance * variance);
    if kurtosis.is_finite() {
        kurtosis.min(days as f64).max(LEAST_KURTOSIS)
    } else {
        LEAST_KURTOSIS
    }
}

//! How extreme a day that a run has not seen may be.
//!
//! A policy that can get stuck may spend a whole day on the worst machine. For others that bound is
//! so far off that the interval of a long day would say nothing:
//!
//! - One that [recovers](crate::slots::algorithm::Algorithm::recovers) has a tail no heavier than
//!   `1 / regret`. Each factor of `e` beyond the worst day seen then adds as
//!   much to the mean as that day does.
//! - Where the means are drawn anew, any policy has such a tail, since it goes wrong more often the
//!   smaller the gap is.

use super::Evidence;
use crate::slots::arcade::Lineup;

/// How much of a `1 / regret` tail is allowed for. An interval has about three times the shift of
/// its extreme day, so a third would just do.
const SHARE_OF_THE_TAIL: f64 = 0.5;
/// With one, the intervals of two days miss one time in seven at the first marks.
const FEW_PULLS: f64 = 3.0;
/// If none of `n` days with drawn means went wrong, the gaps at which one would are under about
/// this over `n` of the widest.
const UNSEEN_GAPS: f64 = 2.0;

/// How far below and above the mean an extreme day lies.
#[derive(Clone, Copy)]
pub(super) struct Leeway {
    pub below: f64,
    pub above: f64,
}

impl Evidence<'_> {
    /// The least and the most regret after so many pulls.
    pub(super) fn possible_regret(&self, pulls: u32) -> [f64; 2] {
        self.possible_sum(pulls, f64::from)
    }

    pub(super) fn possible_best_pulls(&self) -> [f64; 2] {
        self.possible_sum(self.arcade.setting.pulls(), |regret| (regret == 0).into())
    }

    /// How far from the mean an extreme day's regret is at a mark, if that is possible.
    pub(super) fn reach_of_regret(&self, mark: usize) -> f64 {
        let pulls = self.arcade.marks[mark];
        let [_, most] = self.possible_regret(pulls);
        let recovers = self.algorithm.is_some_and(|it| it.recovers(&self.arcade.setting));
        let stuck = if recovers { 0.0 } else { self.unseen_gap() * f64::from(pulls) };

        let worst = self.details.and_then(|details| details.worst.get(mark));
        let Some((&worst, sums)) = worst.zip(self.tally.curve.get(mark)) else { return most };
        let mean = sums.x as f64 / sums.n as f64;
        // A few days may all be alike. One that is twice as bad is then not far-fetched, and nor is
        // one with a few more wrong pulls.
        let few_pulls = FEW_PULLS * self.unseen_gap();
        let seen = (worst as f64 - mean).max(mean).max(few_pulls).max(1.0);
        let factors_beyond = libm::log(most / seen);
        stuck.max(seen * (SHARE_OF_THE_TAIL * factors_beyond).max(1.0))
    }

    /// The same for the pulls on a best machine. Each of the others has some regret.
    pub(super) fn reach_of_best_pulls(&self) -> f64 {
        let Lineup::Fixed(machines) = &self.arcade.lineup else { return f64::INFINITY };
        let least_gap = machines.iter().map(|machine| machine.regret).filter(|&gap| gap > 0).min();
        least_gap.map_or(0.0, |gap| self.reach_of_regret(self.last_mark()) / f64::from(gap))
    }

    /// A day's coins are the best machine's, less the regret of the choices, plus the luck.
    pub(super) fn coins_leeway(&self) -> Leeway {
        let (choices, luck) =
            (self.choices_leeway(self.reach_of_regret(self.last_mark())), self.luck(1));
        Leeway { below: choices.below + luck, above: choices.above + luck }
    }

    /// How far a day's coins may lie from their mean. A variance is made by the far end of the
    /// tail, so this allows for getting stuck even where the policy recovers.
    pub(super) fn reach_for_spread(&self) -> f64 {
        let stuck = self.unseen_gap() * f64::from(self.arcade.setting.pulls());
        let choices = self.choices_leeway(stuck.max(self.reach_of_regret(self.last_mark())));
        choices.below.max(choices.above) + self.luck(2).sqrt()
    }

    /// In units of coins, from the `reach` of the day's regret.
    fn choices_leeway(&self, reach: f64) -> Leeway {
        let [least, most] = self.possible_regret(self.arcade.setting.pulls());
        let regret = self.tally.curve.last().map_or(0.0, |sums| sums.x as f64 / sums.n as f64);
        let in_coin_units = self.arcade.regret_unit / self.arcade.coin_unit;
        Leeway {
            below: reach.min(most - regret) * in_coin_units,
            above: reach.min(regret - least) * in_coin_units,
        }
    }

    /// A `power` of the prize that luck may have given once more or once less. A prize that the
    /// whole run cannot expect even once counts in proportion.
    fn luck(&self, power: i32) -> f64 {
        let Some(table) = self.arcade.bandit.table() else {
            // No prize of these arms is rare.
            return libm::pow(self.arcade.setting.scale_units(), power.into());
        };
        let pulls = self.tally.daily.n as f64 * f64::from(self.arcade.setting.pulls());
        let mut sum = 0.0;
        let mut largest = 0.0;
        for prize in &self.arcade.prizes {
            let chances = table.rows().map(|row| row[prize.index()]);
            let most_times = pulls * chances.fold(0.0, f64::max);
            largest = libm::pow(prize.units.into(), power.into());
            sum += largest * most_times.min(1.0);
        }
        sum.min(largest)
    }

    fn last_mark(&self) -> usize {
        self.arcade.marks.len() - 1
    }

    /// The regret of a wrong pull on an unseen day.
    fn unseen_gap(&self) -> f64 {
        let widest = f64::from(self.arcade.widest_gap);
        match self.arcade.lineup {
            // The gaps from a fixed mean need never be small.
            Lineup::Drawn(arms) if arms.means.iter().all(|mean| mean.fixed().is_none()) => {
                widest * UNSEEN_GAPS / self.tally.daily.n as f64
            }
            _ => widest,
        }
    }

    /// The least and the most that so many `pulls` add up to, where each counts as a function of its
    /// regret.
    fn possible_sum(&self, pulls: u32, count: fn(i32) -> f64) -> [f64; 2] {
        let (rounds, machines) = match &self.arcade.lineup {
            Lineup::Fixed(machines) => {
                let opening_rounds = self.algorithm.map_or(0, |it| it.opening_rounds());
                (opening_rounds.min(pulls / machines.len() as u32), &machines[..])
            }
            Lineup::Drawn(_) => (0, &[][..]),
        };
        let round: f64 = machines.iter().map(|machine| count(machine.regret)).sum();
        let free_pulls = f64::from(pulls - rounds * machines.len() as u32);
        let [on_best, on_worst] = [count(0), count(self.arcade.widest_gap)];
        let extremes = [on_best.min(on_worst), on_best.max(on_worst)];
        extremes.map(|extreme| f64::from(rounds) * round + free_pulls * extreme)
    }
}

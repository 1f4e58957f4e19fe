//! A table in whole numbers, and what days on it come to.

use super::day::thresholds;
use super::machines::{Machines, PARTS_OF_A_COIN};
use super::policy::{Prize, Setting};
use crate::engine::Block;
use std::array;

/// The most points on a regret curve.
const MOST_MARKS: u32 = 50;
/// A pull's regret is at most this many units, which is under 2^24.
const MOST_REGRET: f64 = 1.6e7;
/// The thresholds that are compared without a loop.
const FIRST_PRIZES: usize = 3;

/// The machines and the length of a day, in units that add up exactly.
pub(crate) struct Arcade<'a> {
    pub(super) machines: &'a Machines,
    pub(super) setting: Setting,
    pub(super) rows: Vec<Row>,
    pub(super) payouts: Vec<Payout>,
    /// The coins in a unit of winnings, and in a unit of regret.
    pub(crate) coin_unit: f64,
    pub(crate) regret_unit: f64,
    /// The pulls after which the regret is recorded. The last is the day's last.
    pub(super) marks: Vec<u32>,
}

pub(super) struct Row {
    /// The best mean less its own.
    pub regret: i32,
    /// Padded with thresholds that no luck exceeds.
    first_thresholds: [i32; FIRST_PRIZES],
    thresholds: Vec<i32>,
}

/// An outcome, for the policy and for the tally.
pub(super) struct Payout {
    pub prize: Prize,
    pub units: i64,
}

impl<'a> Arcade<'a> {
    /// `pulls` must have been checked.
    pub(super) fn new(machines: &'a Machines, pulls: u32) -> Self {
        let setting = Setting::known(machines.clone(), pulls).expect("the pulls were checked");
        let parts_of = |prize: Prize| (prize.coins() * PARTS_OF_A_COIN).round() as i64;
        let parts_in_a_unit = setting.all_prizes().map(parts_of).fold(0, num_integer::gcd);
        let payout = |prize| Payout { prize, units: parts_of(prize) / parts_in_a_unit };

        let best_mean = machines.best_mean();
        let gaps: Vec<f64> = machines.means().iter().map(|mean| best_mean - mean).collect();
        let regret_unit = regret_unit(&gaps, best_mean);
        let row = |(chances, gap): (&[f64], f64)| Row::new(chances, gap / regret_unit);

        let marks = MOST_MARKS.min(pulls);
        Self {
            machines,
            rows: machines.rows().zip(gaps).map(row).collect(),
            payouts: setting.all_prizes().map(payout).collect(),
            coin_unit: parts_in_a_unit as f64 / PARTS_OF_A_COIN,
            regret_unit,
            marks: (1..=marks).map(|mark| pulls * mark / marks).collect(),
            setting,
        }
    }

    /// The units that the luckiest day would win.
    pub(super) fn most_units(&self) -> i64 {
        self.payouts[self.payouts.len() - 1].units * i64::from(self.setting.pulls())
    }
}

/// The least power of ten in which every gap fits. It is never so small that means which differ only
/// by rounding would differ by a unit.
fn regret_unit(gaps: &[f64], best_mean: f64) -> f64 {
    let least = (1e-4 * best_mean).max(1e-9);
    let widest = gaps.iter().copied().fold(least, f64::max);
    libm::exp10(libm::log10(widest / MOST_REGRET).ceil())
}

impl Row {
    fn new(chances: &[f64], regret: f64) -> Self {
        let thresholds: Vec<i32> = thresholds(chances).collect();
        let padded = |prize: usize| thresholds.get(prize).copied().unwrap_or(i32::MAX);
        Self { regret: regret.round() as i32, first_thresholds: array::from_fn(padded), thresholds }
    }

    pub fn threshold(&self, prize: usize) -> i32 {
        self.thresholds[prize]
    }

    #[inline(always)]
    pub fn outcome(&self, luck: i32) -> usize {
        let passed = |thresholds: &[i32]| thresholds.iter().filter(|&&least| luck > least).count();
        if self.thresholds.len() <= FIRST_PRIZES {
            passed(&self.first_thresholds)
        } else {
            passed(&self.thresholds)
        }
    }
}

/// What a policy made of a day, in the units of the [`Arcade`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct DayResult {
    pub coins: i64,
    pub regret: i64,
    pub best_pulls: i64,
}

/// What a policy made of some consecutive days.
#[derive(Debug, PartialEq)]
pub(crate) struct Spell {
    pub(crate) days: Vec<DayResult>,
    /// For each mark, the regret so far.
    pub(super) curve: Vec<RegretSums>,
}

impl Spell {
    pub(super) fn new(arcade: &Arcade) -> Self {
        Self { days: Vec::new(), curve: vec![RegretSums::default(); arcade.marks.len()] }
    }

    /// Adds the days that come next.
    pub(super) fn append(&mut self, later: Self) {
        self.days.extend(later.days);
        for (sums, more) in self.curve.iter_mut().zip(later.curve) {
            sums.sum += more.sum;
            sums.squares += more.squares;
        }
    }
}

/// Sums over days.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct RegretSums {
    pub sum: i128,
    pub squares: i128,
}

impl RegretSums {
    /// Adds the regrets of as many days as can be played at once.
    #[inline(always)]
    pub fn add(&mut self, regrets: &[i64]) {
        let mut sum = 0;
        let mut squares = 0;
        for &regret in regrets {
            sum += regret;
            squares += i128::from(regret) * i128::from(regret);
        }
        self.sum += i128::from(sum);
        self.squares += squares;
    }
}

/// The run no longer waits for the days that were being played.
#[derive(Debug, PartialEq)]
pub(crate) struct Abandoned;

#[inline(never)]
pub(super) fn unless_abandoned(block: &Block) -> Result<(), Abandoned> {
    if block.is_abandoned() { Err(Abandoned) } else { Ok(()) }
}

//! Machines in whole numbers.

use super::arms::Arms;
use super::bandit::Bandit;
use super::day::{Day, luck_of, threshold, thresholds};
use super::error::Error;
use super::gaussian::GaussianUnits;
use super::marks::Spacing;
use super::policy::{Prize, Setting};
use std::array;

/// A pull's regret is at most this many units, which is under 2^24.
const MOST_REGRET: f64 = 1.6e7;
/// The most that rounding may change a gap between typed means, as a share of it.
const GAP_TOLERANCE: f64 = 0.01;
/// In standard deviations, the least gap that the longest day could show.
const FINEST_GAP: f64 = 1e-4;
/// The thresholds that are compared without a loop.
const FIRST_PRIZES: usize = 3;

/// The machines and the length of a day, in units that add up exactly.
pub(crate) struct Arcade<'a> {
    pub(super) bandit: &'a Bandit,
    pub(super) setting: Setting,
    pub(super) payer: Payer,
    pub(super) lineup: Lineup<'a>,
    /// By outcome.
    pub(super) prizes: Vec<Prize>,
    /// The coins in a unit of winnings, and in a unit of regret.
    pub(crate) coin_unit: f64,
    pub(crate) regret_unit: f64,
    /// The most regret that a pull can have.
    pub(super) widest_gap: i32,
    /// The pulls after which the regret is recorded. The last is the day's last.
    pub(super) marks: Vec<u32>,
}

/// A machine, as it is for one day.
#[derive(Clone, Copy, Default)]
pub(super) struct DayMachine {
    /// All that the [`Payer`] needs to know of it.
    pub level: i32,
    /// The best mean less its own.
    pub regret: i32,
}

/// How a roll becomes a prize.
pub(super) enum Payer {
    /// A level is a row.
    Table(Vec<ArcadeRow>),
    /// A level is the luck that wins if it is exceeded.
    Bernoulli,
    /// A level is a mean.
    Gaussian(GaussianUnits),
}

/// A day's machines, before they are shuffled.
pub(super) enum Lineup<'a> {
    Fixed(Vec<DayMachine>),
    Drawn(&'a Arms),
}

pub(super) struct ArcadeRow {
    /// Padded with thresholds that no luck exceeds.
    first_thresholds: [i32; FIRST_PRIZES],
    thresholds: Vec<i32>,
}

impl<'a> Arcade<'a> {
    /// `pulls` must have been checked.
    pub(super) fn new(bandit: &'a Bandit, pulls: u32, spacing: Spacing) -> Self {
        let setting = bandit.setting(pulls).expect("the setting was checked");
        let payer = match (bandit, setting.gaussian) {
            (Bandit::Table(table), _) => Payer::Table(table.rows().map(ArcadeRow::new).collect()),
            (_, Some(units)) => Payer::Gaussian(units),
            (_, None) => Payer::Bernoulli,
        };
        let (means, [least, best]) = match bandit {
            Bandit::Table(table) => {
                let least = table.means().into_iter().fold(f64::MAX, f64::min);
                (Ok(table.means()), [least, table.best_mean()])
            }
            Bandit::Arms(arms) => (arms.fixed_means().ok_or(arms), arms.range_of_means()),
        };
        let regret_unit = regret_unit(best - least, best);
        let lineup = match means {
            Ok(means) => Lineup::Fixed(payer.machines_of(&means, regret_unit).collect()),
            Err(drawn) => Lineup::Drawn(drawn),
        };
        Self {
            bandit,
            payer,
            lineup,
            prizes: setting.all_prizes().collect(),
            coin_unit: setting.coin_unit(),
            regret_unit,
            widest_gap: ((best - least) / regret_unit).round() as i32,
            marks: spacing.marks(pulls),
            setting,
        }
    }

    /// Refuses fixed Gaussian `means` if the unit of regret, which the widest gap sets, would falsify another.
    pub(super) fn check_gaps(&self, means: &[f64]) -> Result<(), Error> {
        let Some(sd) = self.setting.sd() else { return Ok(()) };
        let best = means.iter().copied().fold(f64::MIN, f64::max);
        let is_falsified = |&&mean: &&f64| {
            let units = (best - mean) / self.regret_unit;
            best - mean >= FINEST_GAP * sd && (units.round() - units).abs() > GAP_TOLERANCE * units
        };
        match means.iter().find(is_falsified) {
            None => Ok(()),
            Some(mean) => Err(Error::Table(format!(
                "the gap from {best} to {mean} is too fine to count beside the widest, which makes \
                 the unit of regret {:e}; widen it, or bring the worst machine closer",
                self.regret_unit
            ))),
        }
    }

    /// The units that the luckiest day would win.
    pub(super) fn most_units(&self) -> i64 {
        i64::from(self.setting.most_units()) * i64::from(self.setting.pulls())
    }

    /// The coins of a day that won so many units.
    pub(crate) fn coins_of_a_day(&self, units: f64) -> f64 {
        let origin = self.setting.gaussian.map_or(0.0, |units| units.origin);
        (units + origin * f64::from(self.setting.pulls())) * self.coin_unit
    }

    /// Starts the day of this number, from 0, in a run with this key, and sets out its `machines`.
    pub(super) fn open(&self, key: u64, number: u64, machines: &mut [DayMachine]) -> Day {
        match &self.lineup {
            Lineup::Fixed(fixed) => machines.copy_from_slice(fixed),
            Lineup::Drawn(arms) => {
                let mut stream = Day::stream_of_means(key, number);
                let means = Vec::from_iter(arms.means.iter().map(|mean| mean.draw(&mut stream)));
                let drawn = self.payer.machines_of(&means, self.regret_unit);
                machines.iter_mut().zip(drawn).for_each(|(machine, drawn)| *machine = drawn);
            }
        }
        Day::new(key, number, machines)
    }

    /// What a machine of this level pays for a roll.
    #[inline(always)]
    pub(super) fn prize(&self, level: i32, roll: u32) -> Prize {
        match &self.payer {
            Payer::Table(rows) => self.prizes[rows[level as usize].outcome(luck_of(roll))],
            Payer::Bernoulli => self.prizes[usize::from(luck_of(roll) > level)],
            Payer::Gaussian(units) => Prize::gaussian(units, level + noise_of(units, roll)),
        }
    }
}

/// Out of the way, since the loop over a day is compiled for every policy and must keep its registers.
#[cold]
#[inline(never)]
fn noise_of(units: &GaussianUnits, roll: u32) -> i32 {
    units.noise_of(roll) as i32
}

impl Payer {
    fn machines_of(&self, means: &[f64], regret_unit: f64) -> impl Iterator<Item = DayMachine> {
        let best = means.iter().copied().fold(f64::MIN, f64::max);
        (0..).zip(means).map(move |(row, &mean)| DayMachine {
            level: match self {
                Self::Table(_) => row,
                Self::Bernoulli => threshold(1.0 - mean),
                Self::Gaussian(units) => units.units_of(mean),
            },
            regret: ((best - mean) / regret_unit).round() as i32,
        })
    }
}

/// The least power of ten in which every gap fits. It is never so small that means which differ only
/// by rounding would differ by a unit.
fn regret_unit(widest_gap: f64, best_mean: f64) -> f64 {
    let least = (1e-4 * best_mean.abs()).max(1e-9);
    libm::exp10(libm::log10(widest_gap.max(least) / MOST_REGRET).ceil())
}

impl ArcadeRow {
    fn new(chances: &[f64]) -> Self {
        let thresholds: Vec<i32> = thresholds(chances).collect();
        let padded = |prize: usize| thresholds.get(prize).copied().unwrap_or(i32::MAX);
        Self { first_thresholds: array::from_fn(padded), thresholds }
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

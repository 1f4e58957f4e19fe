//! What a player of slots is, and what it is told.

use super::arms::Arms;
use super::error::{Error, check_size};
use super::gaussian::GaussianUnits;
use super::machines::{MOST_MACHINES, Machines, PARTS_OF_A_COIN, outcomes_of};
use crate::engine::Stream;
use std::fmt;

const MOST_PULLS: u64 = 100_000_000;

/// A way to choose machines. The [module](super) has an example.
pub trait Policy {
    /// Called before each day's first pull: the machines have changed places.
    fn start_day(&mut self);

    /// The machine to pull, counting from 0. For a reproducible run, take all chance from `stream`.
    fn choose(&mut self, stream: &mut Stream) -> usize;

    /// Called after each pull, with what it paid.
    fn observe(&mut self, machine: usize, prize: Prize);
}

/// What a pull paid.
#[derive(Clone, Copy)]
pub struct Prize {
    index: usize,
    coins: f64,
    /// In the largest unit of which every prize is a whole number. Sums of these are exact, and do
    /// not change if all the prizes are scaled. A Gaussian reward has [units](super::gaussian) of its own.
    pub(super) units: i32,
    /// Its units over the [scale](Setting::scale_units).
    pub(super) share: f64,
}

impl PartialEq for Prize {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && self.coins == other.coins
    }
}

impl fmt::Debug for Prize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Prize").field("index", &self.index).field("coins", &self.coins).finish()
    }
}

impl Prize {
    /// Its place in [`Setting::prizes`]: 0 for a loss. A Gaussian reward has 1 if it is above 0.
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }

    /// The coins won.
    #[inline]
    pub fn coins(self) -> f64 {
        self.coins
    }

    #[inline]
    pub(super) fn gaussian(gaussian: &GaussianUnits, units: i32) -> Self {
        let coins = gaussian.coins_of(units);
        let share = f64::from(units) * (gaussian.coin_unit / gaussian.sd);
        Self { index: usize::from(coins > 0.0), coins, units, share }
    }
}

/// What a policy knows before it plays.
#[derive(Clone, Debug)]
pub struct Setting {
    machines: usize,
    pulls: u32,
    outcomes: Vec<f64>,
    /// The parts of a coin in a prize's unit.
    parts_in_a_unit: i32,
    table: Option<Machines>,
    pub(super) gaussian: Option<GaussianUnits>,
    /// Whether some means are drawn anew each day.
    pub(super) is_drawn_anew: bool,
}

impl Setting {
    /// Days of 1 to 100,000,000 pulls on a known table.
    pub fn known(table: Machines, pulls: u32) -> Result<Self, Error> {
        let blind = Self::with_prizes(table.len(), &table.outcomes()[1..], pulls)?;
        Ok(Self { table: Some(table), ..blind })
    }

    /// The same on machines of which only the number and the possible prizes are known.
    pub fn unknown(machines: usize, prizes: &[f64], pulls: u32) -> Result<Self, Error> {
        check_size("machines", machines as u64, 2, MOST_MACHINES as u64)?;
        Self::with_prizes(machines, prizes, pulls)
    }

    pub(super) fn of_arms(arms: &Arms, pulls: u32) -> Result<Self, Error> {
        Ok(Self {
            outcomes: vec![0.0, arms.sd.unwrap_or(1.0)],
            gaussian: arms.gaussian_units()?,
            is_drawn_anew: arms.fixed_means().is_none(),
            ..Self::with_prizes(arms.means.len(), &[1.0], pulls)?
        })
    }

    fn with_prizes(machines: usize, prizes: &[f64], pulls: u32) -> Result<Self, Error> {
        check_size("pulls a day", pulls.into(), 1, MOST_PULLS)?;
        let outcomes = outcomes_of(prizes)?;
        Ok(Self {
            machines,
            pulls,
            parts_in_a_unit: outcomes.iter().copied().map(parts_of).fold(0, num_integer::gcd),
            outcomes,
            table: None,
            gaussian: None,
            is_drawn_anew: false,
        })
    }

    /// The number of machines.
    pub fn machines(&self) -> usize {
        self.machines
    }

    /// The pulls in a day.
    pub fn pulls(&self) -> u32 {
        self.pulls
    }

    /// What a pull can pay, in increasing order from 0. Gaussian arms can pay anything, and have
    /// 0 and their [`sd`](Self::sd) here, since that is their scale as the largest prize is a table's.
    pub fn prizes(&self) -> &[f64] {
        &self.outcomes
    }

    /// The standard deviation of a reward, if the arms are Gaussian.
    pub fn sd(&self) -> Option<f64> {
        self.gaussian.map(|gaussian| gaussian.sd)
    }

    /// The prize of so many coins, if there is one. On Gaussian arms it is the nearest.
    pub fn prize(&self, coins: f64) -> Option<Prize> {
        let Some(gaussian) = &self.gaussian else {
            return self.all_prizes().find(|prize| prize.coins == coins);
        };
        let units = gaussian.units_of(coins);
        let is_possible = coins.is_finite() && (0..=gaussian.most_units).contains(&units);
        is_possible.then(|| Prize::gaussian(gaussian, units))
    }

    /// The table, if it is known. Which machine is which row never is.
    pub fn table(&self) -> Option<&Machines> {
        self.table.as_ref()
    }

    /// What a pull can pay, from the loss on. Gaussian rewards are not listed.
    pub(super) fn all_prizes(&self) -> impl Iterator<Item = Prize> {
        let listed = if self.gaussian.is_some() { 0 } else { self.outcomes.len() };
        (0..listed).map(|index| self.prize_at(index))
    }

    pub(super) fn prize_at(&self, index: usize) -> Prize {
        let coins = self.outcomes[index];
        let share = coins / self.outcomes[self.outcomes.len() - 1];
        Prize { index, coins, units: parts_of(coins) / self.parts_in_a_unit, share }
    }

    /// The units of the largest prize.
    pub(super) fn most_units(&self) -> i32 {
        match self.gaussian {
            Some(gaussian) => gaussian.most_units,
            None => self.prize_at(self.outcomes.len() - 1).units,
        }
    }

    /// The units that count as 1 in a policy's formula: the largest prize, or a standard deviation.
    pub(super) fn scale_units(&self) -> f64 {
        self.gaussian.map_or_else(|| self.most_units().into(), |it| it.sd / it.coin_unit)
    }

    /// The coins in a prize's unit.
    pub(super) fn coin_unit(&self) -> f64 {
        self.gaussian.map_or(f64::from(self.parts_in_a_unit) / PARTS_OF_A_COIN, |it| it.coin_unit)
    }

    /// A machine's pulls in a day, if all get as many.
    pub(super) fn fair_pulls(&self) -> f64 {
        f64::from(self.pulls) / self.machines as f64
    }
}

fn parts_of(coins: f64) -> i32 {
    (coins * PARTS_OF_A_COIN).round() as i32
}

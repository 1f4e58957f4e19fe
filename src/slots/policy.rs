//! What a player of slots is, and what it is told.

use super::error::check_size;
use super::machines::{check_machines, outcomes};
use super::{Error, Machines};
use crate::engine::Stream;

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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prize {
    index: usize,
    coins: f64,
}

impl Prize {
    /// Its place in [`Setting::prizes`]: 0 for a loss.
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }

    /// The coins won.
    #[inline]
    pub fn coins(self) -> f64 {
        self.coins
    }
}

/// What a policy knows before it plays.
#[derive(Clone, Debug)]
pub struct Setting {
    machines: usize,
    pulls: u32,
    prizes: Vec<f64>,
    table: Option<Machines>,
}

impl Setting {
    /// Days of 1 to 1,000,000 pulls on a known table.
    pub fn known(table: Machines, pulls: u32) -> Result<Self, Error> {
        let blind = Self::unknown(table.len(), &table.prizes()[1..], pulls)?;
        Ok(Self { table: Some(table), ..blind })
    }

    /// The same on machines of which only the number and the possible prizes are known.
    pub fn unknown(machines: usize, prizes: &[f64], pulls: u32) -> Result<Self, Error> {
        check_machines(machines)?;
        check_size("pulls a day", pulls.into(), 1, 1_000_000)?;
        Ok(Self { machines, pulls, prizes: outcomes(prizes)?, table: None })
    }

    /// The number of machines.
    pub fn machines(&self) -> usize {
        self.machines
    }

    /// The pulls in a day.
    pub fn pulls(&self) -> u32 {
        self.pulls
    }

    /// What a pull can pay, in increasing order from 0.
    pub fn prizes(&self) -> &[f64] {
        &self.prizes
    }

    /// The prize of so many coins, if there is one.
    pub fn prize(&self, coins: f64) -> Option<Prize> {
        self.prizes.iter().position(|&prize| prize == coins).map(|index| Prize { index, coins })
    }

    /// The table, if it is known. Which machine is which row never is.
    pub fn table(&self) -> Option<&Machines> {
        self.table.as_ref()
    }

    #[inline]
    pub(super) fn prize_at(&self, index: usize) -> Prize {
        Prize { index, coins: self.prizes[index] }
    }

    pub(super) fn top_prize(&self) -> f64 {
        self.prizes[self.prizes.len() - 1]
    }
}

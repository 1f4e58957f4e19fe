//! What a player took from some deals, and the figures that it gives.

use super::weight::Weight;
use crate::engine::Estimate;
use crate::poker::stats::{mean_share, share_of_pots};

pub(super) struct PotsTaken {
    /// The weight of the deals, with those in which the player took nothing.
    pub deals: f64,
    is_exact: bool,
    pots: Vec<Taking>,
}

/// The shares of the whole pot that a player's high and low hands won, in deals of some `weight`.
struct Taking {
    high: f64,
    low: f64,
    weight: f64,
}

impl PotsTaken {
    pub fn new(deals: f64, is_exact: bool) -> Self {
        Self { deals, is_exact, pots: Vec::new() }
    }

    /// Adds the pots that the high hand took alone, shared two ways, and so on.
    pub fn add_whole_pots(&mut self, pots: &[Weight]) {
        for (ways, pots) in (1..).zip(pots) {
            self.pots.push(Taking { high: one_part(ways), low: 0.0, weight: pots.float() });
        }
    }

    /// Adds `pots` whose halves were shared so many ways, where 0 is for a half that was lost.
    pub fn add_halves(&mut self, high_ways: usize, low_ways: usize, pots: &Weight) {
        let (high, low) = (one_part(high_ways) / 2.0, one_part(low_ways) / 2.0);
        self.pots.push(Taking { high, low, weight: pots.float() });
    }

    pub fn equity(&self) -> Estimate {
        self.mean(|taking| taking.high + taking.low)
    }

    pub fn high_equity(&self) -> Estimate {
        self.mean(|taking| taking.high)
    }

    pub fn low_equity(&self) -> Estimate {
        self.mean(|taking| taking.low)
    }

    pub fn win(&self) -> Estimate {
        self.how_often(|share| share == 1.0)
    }

    pub fn tie(&self) -> Estimate {
        self.how_often(|share| share < 1.0)
    }

    fn mean(&self, share: fn(&Taking) -> f64) -> Estimate {
        let shares = self.pots.iter().map(|taking| (share(taking), taking.weight));
        mean_share(shares, self.deals).exact_if(self.is_exact)
    }

    fn how_often(&self, counts: fn(f64) -> bool) -> Estimate {
        let pots = self.pots.iter().filter(|taking| counts(taking.high + taking.low));
        let weight = pots.fold(0.0, |weight, taking| weight + taking.weight);
        share_of_deals(weight, self.deals, self.is_exact)
    }
}

fn one_part(ways: usize) -> f64 {
    if ways == 0 { 0.0 } else { 1.0 / ways as f64 }
}

/// The share of all the `deals` that those of some `weight` are.
pub(super) fn share_of_deals(weight: f64, deals: f64, is_exact: bool) -> Estimate {
    if is_exact {
        Estimate::exact((weight / deals).min(1.0))
    } else {
        share_of_pots(&[weight], deals)
    }
}

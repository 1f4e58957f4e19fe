//! The tail of the game lengths.
//!
//! A long game has forgotten its deal, so its chance of ending at the next card no longer changes.
//! The share of games that reach a length then falls geometrically: it halves every so many cards.

use crate::engine::stats::Z;
use crate::engine::{Estimate, Histogram};
use std::f64::consts::LN_2;

/// The fewest games that a tail is fitted to.
const FEWEST_GAMES: f64 = 20.0;

/// A geometric law, fitted by maximum likelihood to the games that reach `start`.
pub(crate) struct Tail {
    pub start: u64,
    /// How many games reach `start`, and their share of all.
    games: f64,
    share: f64,
    /// The logarithm of the chance that a long game lasts one more card or trick.
    decay: f64,
}

impl Tail {
    /// The law of the longest hundredth of the games.
    pub fn fit(lengths: &Histogram) -> Option<Self> {
        let games = lengths.total();
        Self::starting_at(lengths, lengths.at_rank(games - games / 100)?)
    }

    /// The law of the longest `count` games, less those that tie with the next one.
    pub fn of_longest(lengths: &Histogram, count: u64) -> Option<Self> {
        Self::starting_at(lengths, lengths.at_rank(lengths.total() - count)?.checked_add(1)?)
    }

    /// The law of the [far end](far_end) of the lengths.
    pub fn of_far_end(lengths: &Histogram) -> Option<Self> {
        Self::of_longest(lengths, far_end(lengths.total()))
    }

    fn starting_at(lengths: &Histogram, start: u64) -> Option<Self> {
        let mut games = 0.0;
        let mut excess = 0.0;
        for (length, count) in lengths.iter().filter(|&(length, _)| length >= start) {
            games += count as f64;
            excess += (length - start) as f64 * count as f64;
        }
        (games >= FEWEST_GAMES && excess > 0.0).then(|| Self {
            start,
            games,
            share: games / lengths.total() as f64,
            decay: libm::log(excess / (excess + games)),
        })
    }

    /// The share of games that reach `length`.
    pub fn share_reaching(&self, length: u64) -> f64 {
        self.share * libm::exp(self.decay * (length as f64 - self.start as f64))
    }

    /// The length over which that share falls by a factor of e.
    pub fn scale(&self) -> f64 {
        -1.0 / self.decay
    }

    /// The length over which it halves. The excesses over `start` add up to a gamma variable, whose
    /// quantiles are by Wilson and Hilferty's cube.
    pub fn halving(&self) -> Estimate {
        let value = LN_2 * self.scale();
        let variance = 1.0 / (9.0 * self.games);
        let quantile = |z: f64| libm::pow(1.0 - variance + z * variance.sqrt(), 3.0);
        Estimate { value, interval: Some((value / quantile(Z), value / quantile(-Z))) }
    }
}

/// How many of so many `samples` count as their far end: the 2/3 power of them, and a tenth at most.
///
/// A law of the tail holds only in the limit. With a fixed share, a large run's interval would
/// shrink to less than the law's own error; with this, the error shrinks too.
pub(crate) fn far_end(samples: u64) -> u64 {
    let root = libm::cbrt(samples as f64);
    ((root * root) as u64).min(samples.div_ceil(10))
}

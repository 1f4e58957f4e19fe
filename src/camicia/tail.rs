//! The tail of the game lengths, which falls off geometrically.

use crate::engine::stats::Histogram;

/// A geometric law fitted, by maximum likelihood, to the longest hundredth of the games.
pub(crate) struct Tail {
    pub start: u64,
    /// The share of games that reach `start`.
    share: f64,
    /// The logarithm of the chance that a long game lasts one more card or trick.
    decay: f64,
}

impl Tail {
    pub fn fit(lengths: &Histogram) -> Option<Self> {
        let games = lengths.total();
        let start = lengths.at_rank(games - games / 100)?;
        let tail = lengths.iter().filter(|&(length, _)| length >= start);
        let (count, excess) = tail.fold((0.0, 0.0), |(n, sum), (length, count)| {
            (n + count as f64, sum + (length - start) as f64 * count as f64)
        });
        (count >= 20.0 && excess > 0.0).then(|| Self {
            start,
            share: count / games as f64,
            decay: libm::log(excess / (excess + count)),
        })
    }

    /// The share of games that reach `length`.
    pub fn share_reaching(&self, length: u64) -> f64 {
        self.share * libm::exp(self.decay * (length as f64 - self.start as f64))
    }

    pub fn half_life(&self) -> f64 {
        -std::f64::consts::LN_2 / self.decay
    }
}

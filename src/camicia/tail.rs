//! The tail of the game lengths, which falls off geometrically.

use super::lists::Measure;
use super::{Deck, records};
use crate::engine::findings::{Chart, Curve, Plot, thousands};
use crate::engine::stats::Histogram;

/// A geometric law fitted, by maximum likelihood, to the longest hundredth of the games.
pub(crate) struct Tail {
    start: u64,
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

    fn half_life(&self) -> f64 {
        -std::f64::consts::LN_2 / self.decay
    }
}

/// The share of `total` that reaches each length, at a few hundred lengths.
pub(crate) fn survival(name: &str, lengths: &Histogram, total: f64) -> Curve {
    let (mut reaching, mut next) = (0, u64::MAX);
    let step = lengths.max().unwrap_or(0) / 400;
    let points = lengths.iter().rev().filter_map(|(length, count)| {
        reaching += count;
        (length <= next).then(|| {
            next = length.saturating_sub(step);
            (length as f64, reaching as f64 / total)
        })
    });
    Curve::exact(name, points.collect::<Vec<_>>().into_iter().rev())
}

/// The lengths of `games` on a log scale, with the fitted tail carried on to the published record.
pub(crate) fn chart(
    name: &str,
    lengths: &Histogram,
    also: Option<Curve>,
    deck: &Deck,
    by: Measure,
) -> Chart {
    let record = records::longest(deck, by).map(|record| by.of(record.length));
    let mut curves = vec![survival(name, lengths, lengths.total() as f64)];
    curves.extend(Tail::fit(lengths).map(|tail| {
        let ends = [tail.start, record.max(lengths.max()).unwrap_or(tail.start)];
        let name = format!("fitted tail: halves every {:.1} {}", tail.half_life(), by.name());
        Curve {
            is_fitted: true,
            ..Curve::exact(name, ends.map(|length| (length as f64, tail.share_reaching(length))))
        }
    }));
    curves.extend(also);
    let marks = record
        .map(|length| (format!("record: {}", thousands(length)), length as f64))
        .into_iter()
        .collect();
    Chart {
        title: "Game lengths".into(),
        x_label: by.name(),
        y_label: "games this long or longer, per deal",
        plot: Plot::Curves { curves, log_y: true, marks },
    }
}

//! Pieces that tallies are built from. All merge exactly, in any order.

use super::Estimate;
use super::estimate::{Z, student};
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Merges two lists item by item. The shorter one is padded with empty items.
pub(crate) fn merge_each<T: Default>(total: &mut Vec<T>, part: Vec<T>, merge: impl Fn(&mut T, T)) {
    total.resize_with(total.len().max(part.len()), T::default);
    total.iter_mut().zip(part).for_each(|(total, part)| merge(total, part));
}

/// Adds `part` to `total`, count by count.
pub(crate) fn add_each(total: &mut [u64], part: &[u64]) {
    total.iter_mut().zip(part).for_each(|(total, part)| *total += part);
}

/// Adds `item` to a set that keeps only its `limit` least items.
pub(crate) fn keep_least<T: Ord>(set: &mut BTreeSet<T>, item: T, limit: usize) {
    if set.len() < limit || set.last().is_some_and(|last| item < *last) {
        set.insert(item);
        if set.len() > limit {
            set.pop_last();
        }
    }
}

/// Sums from which a ratio `Σx / Σn` and its interval follow, over independent samples `(x, n)`.
/// With every `n` at 1 that is a plain mean; a sample with a larger `n` is a cluster of trials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Moments {
    pub samples: u64,
    pub n: u64,
    pub nn: i128,
    pub x: i128,
    pub xn: i128,
    pub xx: i128,
}

impl Moments {
    /// The moments of `samples` single trials, from their sum and their sum of squares.
    pub fn of_singles(samples: u64, x: i128, xx: i128) -> Self {
        Self { samples, n: samples, nn: samples.into(), x, xn: x, xx }
    }

    /// The moments of one sample.
    pub fn of_cluster(x: i128, n: u64) -> Self {
        let size = i128::from(n);
        Self { samples: 1, n, nn: size * size, x, xn: x * size, xx: x * x }
    }

    pub fn add(&mut self, x: i128, n: u64) {
        self.merge(Self::of_cluster(x, n));
    }

    pub fn merge(&mut self, other: Self) {
        self.samples += other.samples;
        self.n += other.n;
        self.nn += other.nn;
        self.x += other.x;
        self.xn += other.xn;
        self.xx += other.xx;
    }

    /// The sum of the squared residuals `x − ratio × n`, computed without cancellation.
    pub fn residual_squares(&self) -> f64 {
        let [x, n, xx, xn, nn] =
            [self.x, self.n.into(), self.xx, self.xn, self.nn].map(BigInt::from);
        let scaled = xx * &n * &n - 2 * xn * &x * &n + nn * &x * &x;
        BigInt::to_f64(&scaled)
            .map_or(0.0, |scaled| scaled.max(0.0) / self.n as f64 / self.n as f64)
    }

    /// The ratio, with Student's interval.
    pub fn estimate(&self) -> Option<Estimate> {
        let (n, samples) = (self.n as f64, self.samples as f64);
        let value = (self.n > 0).then(|| self.x as f64 / n)?;
        if self.samples < 2 {
            return Some(Estimate::exact(value));
        }
        let error = (self.residual_squares() * samples / (samples - 1.0)).sqrt() / n;
        Some(Estimate::within(value, student(self.samples - 1) * error))
    }

    /// The ratio, where no `x` exceeds its `n`. The interval holds for rare events too.
    pub fn share(&self) -> Option<Estimate> {
        let n = self.n as f64;
        let share = (self.n > 0).then(|| (self.x as f64 / n).clamp(0.0, 1.0))?;
        Some(Estimate::bounded(share, self.residual_squares() / n, n))
    }
}

/// How often each whole number came. Stored as a map from number to count.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "BTreeMap<u64, u64>", into = "BTreeMap<u64, u64>")]
pub(crate) struct Histogram {
    small: Vec<u64>,
    large: BTreeMap<u64, u64>,
}

impl Histogram {
    const SMALL: u64 = 1 << 16;

    #[inline]
    pub fn add(&mut self, value: u64, count: u64) {
        match self.small.get_mut(value as usize) {
            Some(slot) => *slot += count,
            None => self.add_beyond(value, count),
        }
    }

    #[cold]
    fn add_beyond(&mut self, value: u64, count: u64) {
        if value < Self::SMALL {
            self.small.resize((value as usize + 1).next_power_of_two(), 0);
            self.small[value as usize] = count;
        } else if count > 0 {
            *self.large.entry(value).or_default() += count;
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(value, count)| self.add(value, count));
    }

    /// The numbers seen and their counts, in increasing order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, u64)> + Clone {
        let small = self.small.iter().enumerate().map(|(value, &count)| (value as u64, count));
        small
            .filter(|&(_, count)| count > 0)
            .chain(self.large.iter().map(|(&value, &count)| (value, count)))
    }

    pub fn total(&self) -> u64 {
        self.iter().fold(0, |total, (_, count)| total.saturating_add(count))
    }

    pub fn max(&self) -> Option<u64> {
        self.iter().next_back().map(|(value, _)| value)
    }

    pub fn mean(&self) -> Option<Estimate> {
        let sum = |power| {
            self.iter().map(|(value, count)| i128::from(value).pow(power) * i128::from(count)).sum()
        };
        Moments::of_singles(self.total(), sum(1), sum(2))
            .estimate()
            .map(|mean| mean.map(|end| end.max(0.0)))
    }

    /// The least number that `rank` samples do not exceed.
    pub fn at_rank(&self, rank: u64) -> Option<u64> {
        let mut seen = 0;
        let found = self.iter().find(|&(_, count)| {
            seen += count;
            seen >= rank
        });
        found.map(|(value, _)| value).or(self.max())
    }

    /// The lower median, with the interval that order statistics give.
    pub fn median(&self) -> Option<Estimate> {
        let (middle, reach) =
            (self.total().div_ceil(2), (Z / 2.0 * (self.total() as f64).sqrt()).ceil() as u64);
        let at = |rank| self.at_rank(rank).map(|value| value as f64);
        Some(Estimate {
            value: at(middle)?,
            interval: at(middle.saturating_sub(reach))
                .zip(at(middle + reach))
                .filter(|_| self.total() > 1),
        })
    }
}

impl From<BTreeMap<u64, u64>> for Histogram {
    fn from(counts: BTreeMap<u64, u64>) -> Self {
        let mut histogram = Self::default();
        counts.into_iter().for_each(|(value, count)| histogram.add(value, count));
        histogram
    }
}

impl From<Histogram> for BTreeMap<u64, u64> {
    fn from(histogram: Histogram) -> Self {
        histogram.iter().collect()
    }
}

impl PartialEq for Histogram {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_histogram_gives_the_mean_and_median_of_its_samples() {
        let mut histogram = Histogram::default();
        [2, 4, 4, 4, 5, 5, 7, 9].into_iter().for_each(|value| histogram.add(value, 1));
        let mean = histogram.mean().unwrap();
        assert_eq!((mean.value, histogram.median().unwrap().value), (5.0, 4.0));
        assert!((mean.margin() - 1.7875).abs() < 2e-3);
        histogram.add(1 << 40, 1);
        assert_eq!((histogram.max(), histogram.total()), (Some(1 << 40), 9));
    }

    #[test]
    fn a_cluster_counts_as_one_sample() {
        let (mut singles, mut clusters) = (Moments::default(), Moments::default());
        for x in [3, 8, 1, 9] {
            singles.add(x, 1);
            clusters.add(50 * x, 50);
        }
        let (singles, clusters) = (singles.estimate().unwrap(), clusters.estimate().unwrap());
        assert_eq!(singles.value, clusters.value);
        assert!((singles.margin() - clusters.margin()).abs() < 1e-12);
    }
}

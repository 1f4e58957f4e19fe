//! Counts of whole numbers.

use super::moments::Moments;
use super::{Estimate, Z};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The values that are counted in an array. Larger ones go in a map.
const SMALL: u64 = 1 << 16;

/// How often each whole number came, as a tally: it merges exactly, in any order. It is serialised
/// as a map from value to count.
///
/// ```
/// use tahur::engine::Histogram;
///
/// let mut lengths = Histogram::default();
/// lengths.add(4, 3);
/// lengths.add(9, 1);
/// assert!(lengths.iter().eq([(4, 3), (9, 1)]));
/// assert_eq!(lengths.mean().unwrap().value, 5.25);
/// assert_eq!(lengths.percentile(50).unwrap().value, 4.0);
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "BTreeMap<u64, u64>", into = "BTreeMap<u64, u64>")]
pub struct Histogram {
    small: Vec<u64>,
    large: BTreeMap<u64, u64>,
}

impl Histogram {
    /// Adds `count` samples of `value`.
    #[inline]
    pub fn add(&mut self, value: u64, count: u64) {
        match self.small.get_mut(value as usize) {
            Some(slot) => *slot += count,
            None => self.add_beyond_the_array(value, count),
        }
    }

    #[cold]
    fn add_beyond_the_array(&mut self, value: u64, count: u64) {
        if value < SMALL {
            self.small.resize((value as usize + 1).next_power_of_two(), 0);
            self.small[value as usize] = count;
        } else if count > 0 {
            *self.large.entry(value).or_default() += count;
        }
    }

    /// Adds the samples of `other`.
    pub fn merge(&mut self, other: &Self) {
        for (value, count) in other.iter() {
            self.add(value, count);
        }
    }

    /// The values seen and their counts, in increasing order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, u64)> + Clone {
        let small = self.small.iter().enumerate().map(|(value, &count)| (value as u64, count));
        let large = self.large.iter().map(|(&value, &count)| (value, count));
        small.filter(|&(_, count)| count > 0).chain(large)
    }

    /// The number of samples.
    pub fn total(&self) -> u64 {
        self.iter().fold(0, |total, (_, count)| total.saturating_add(count))
    }

    /// The greatest value seen.
    pub fn max(&self) -> Option<u64> {
        self.iter().next_back().map(|(value, _)| value)
    }

    /// The mean, with Student's interval. `None` without samples, or if their squares add up to
    /// 2^127 or more.
    pub fn mean(&self) -> Option<Estimate> {
        let sum_of_powers = |power| {
            self.iter().try_fold(0i128, |sum, (value, count)| {
                sum.checked_add(i128::from(value).checked_pow(power)?.checked_mul(count.into())?)
            })
        };
        let moments = Moments::of_singles(self.total(), sum_of_powers(1)?, sum_of_powers(2)?);
        Some(moments.estimate()?.map(|end| end.max(0.0)))
    }

    /// The least value that `percent` in a hundred of the samples do not exceed: 50 gives the lower
    /// median. Its interval is from order statistics, and is left out where the samples are so few
    /// that even their whole range would not do.
    pub fn percentile(&self, percent: u8) -> Option<Estimate> {
        let percent = percent.min(100);
        let share = f64::from(percent) / 100.0;
        let samples = self.total() as f64;
        let rank = (u128::from(self.total()) * u128::from(percent)).div_ceil(100) as u64;
        let at = |rank| self.at_rank(rank).map(|value| value as f64);

        let all_on_one_side = libm::pow(share, samples) + libm::pow(1.0 - share, samples);
        let reach = (Z * (samples * share * (1.0 - share)).sqrt()).ceil() as u64;
        let ends = at(rank.saturating_sub(reach)).zip(at(rank.saturating_add(reach)));
        Some(Estimate { value: at(rank)?, interval: ends.filter(|_| all_on_one_side <= 0.05) })
    }

    /// The least value that `rank` samples do not exceed, or else the greatest.
    pub(crate) fn at_rank(&self, rank: u64) -> Option<u64> {
        let mut seen = 0;
        for (value, count) in self.iter() {
            seen += count;
            if seen >= rank {
                return Some(value);
            }
        }
        self.max()
    }
}

impl From<BTreeMap<u64, u64>> for Histogram {
    fn from(counts: BTreeMap<u64, u64>) -> Self {
        let mut histogram = Self::default();
        for (value, count) in counts {
            histogram.add(value, count);
        }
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

    fn histogram(values: impl IntoIterator<Item = u64>) -> Histogram {
        let mut histogram = Histogram::default();
        for value in values {
            histogram.add(value, 1);
        }
        histogram
    }

    #[test]
    fn it_gives_the_mean_and_median_of_its_samples() {
        let mut histogram = histogram([2, 4, 4, 4, 5, 5, 7, 9]);
        let mean = histogram.mean().unwrap();
        assert_eq!((mean.value, histogram.percentile(50).unwrap().value), (5.0, 4.0));
        assert!((mean.margin() - 1.7875).abs() < 2e-3);
        histogram.add(1 << 40, 1);
        assert_eq!((histogram.max(), histogram.total()), (Some(1 << 40), 9));
    }

    #[test]
    fn too_few_samples_give_a_percentile_no_interval() {
        let interval =
            |samples, percent| histogram(1..=samples).percentile(percent).unwrap().interval;
        assert_eq!(interval(5, 50), None);
        assert_eq!(interval(6, 50), Some((1.0, 6.0)));
        assert_eq!(interval(200, 99), None);
        assert_eq!(interval(1000, 99), Some((983.0, 997.0)));
    }
}

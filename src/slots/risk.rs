//! The distribution of a day's regret.
//!
//! Each day's regret is rounded to three significant digits, which moves it by half a per cent at
//! most, and counted. A *bin* is the number of such a rounded value:
//!
//! ```text
//!   regret   0  1  …  999  1000  1010  …  9990  10000  10100  …
//!   bin      0  1  …  999  1000  1001  …  1899   1900   1901  …
//! ```

use crate::engine::{Estimate, Histogram};
use serde::{Deserialize, Serialize};

const BINS_IN_A_DECADE: u64 = 900;
/// The points of a tail, for each halving of the share of days.
const POINTS_IN_A_HALVING: f64 = 4.0;

/// How bad a policy's days are. The percentiles are right to half a per cent. Those of a policy that
/// learns have no intervals, since its days are not independent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Risk {
    /// The regret that half of the days do not exceed.
    pub median_regret: Estimate,
    /// That nine days in ten do not.
    pub p90_regret: Estimate,
    /// That 99 days in 100 do not.
    pub p99_regret: Estimate,
    /// That of the worst day.
    pub max_regret: f64,
    /// Some regrets, in increasing order, each with the share of days that had as much or more.
    pub tail: Vec<(f64, f64)>,
}

/// The days in each bin.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct RegretSketch(Histogram);

impl RegretSketch {
    #[inline]
    pub fn add(&mut self, regret: i64) {
        self.0.add(bin_of(regret.unsigned_abs()), 1);
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }

    pub fn days(&self) -> u64 {
        self.0.total()
    }

    /// Whether the worst of its days could have had this regret.
    pub fn ends_at(&self, worst: i64) -> bool {
        self.0.max() == Some(bin_of(worst.unsigned_abs()))
    }

    /// In coins, of which a unit of regret has `unit`.
    pub fn risk(&self, worst: i64, unit: f64, are_days_independent: bool) -> Option<Risk> {
        let in_coins = |units: f64| units.min(worst as f64) * unit;
        let percentile = |percent| {
            let bins = self.0.percentile(percent)?;
            let outer_ends = |(low, high)| (ends_of(low as u64)[0], ends_of(high as u64)[1]);
            let interval = bins.interval.filter(|_| are_days_independent).map(outer_ends);
            let value = regret_of(bins.value as u64).min(worst as f64);
            Some(Estimate { value, interval }.map(|units| units * unit))
        };
        let tail = self.tail().into_iter().map(|(bin, share)| (in_coins(regret_of(bin)), share));
        Some(Risk {
            median_regret: percentile(50)?,
            p90_regret: percentile(90)?,
            p99_regret: percentile(99)?,
            max_regret: worst as f64 * unit,
            tail: tail.collect(),
        })
    }

    /// The first bin, the last, and enough between them to draw on a logarithmic scale of shares.
    fn tail(&self) -> Vec<(u64, f64)> {
        let step = libm::exp2(-1.0 / POINTS_IN_A_HALVING);
        let days = self.days();
        let mut days_left = days;
        let mut next_share = 1.0;
        let mut points = Vec::new();
        for (bin, count) in self.0.iter() {
            let share = days_left as f64 / days as f64;
            days_left -= count;
            if share <= next_share || days_left == 0 {
                points.push((bin, share));
                next_share = share * step;
            }
        }
        points
    }
}

#[inline]
fn bin_of(regret: u64) -> u64 {
    let decades = regret.max(100).ilog10() - 2;
    let step = 10u64.pow(decades);
    u64::from(decades) * BINS_IN_A_DECADE + (regret + step / 2) / step
}

fn regret_of(bin: u64) -> f64 {
    let decades = bin.saturating_sub(100) / BINS_IN_A_DECADE;
    (bin - decades * BINS_IN_A_DECADE) as f64 * libm::exp10(decades as f64)
}

/// The regrets of a bin lie between these.
fn ends_of(bin: u64) -> [f64; 2] {
    let own = regret_of(bin);
    if bin == 0 { [own; 2] } else { [bin - 1, bin + 1].map(|next| own.midpoint(regret_of(next))) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::engine::seeded(100))]

        #[test]
        fn the_percentiles_are_those_of_the_sorted_days(
            days in prop::collection::vec((0..1i64 << 52, 0..52), 1..300),
        ) {
            let mut regrets = Vec::from_iter(days.iter().map(|(bits, shift)| bits >> shift));
            regrets.sort_unstable();
            let mut sketch = RegretSketch::default();
            for &regret in &regrets {
                sketch.add(regret);
                let [low, high] = ends_of(bin_of(regret as u64));
                prop_assert!((low..=high).contains(&(regret as f64)));
            }
            let risk = sketch.risk(regrets[regrets.len() - 1], 1.0, true).unwrap();
            let found = [(50, risk.median_regret), (90, risk.p90_regret), (99, risk.p99_regret)];
            for (percent, found) in found {
                let exact = regrets[(regrets.len() * percent).div_ceil(100) - 1] as f64;
                prop_assert!((found.value - exact).abs() <= 0.005 * exact);
            }
            prop_assert!(risk.tail.is_sorted_by(|a, b| a.0 < b.0 && a.1 > b.1));
            prop_assert_eq!(risk.tail[0].1, 1.0);
        }
    }
}

//! Gaussian rewards in whole numbers.
//!
//! No normal variate of a roll is further from 0 than its [`REACH`]. So a reward lies between two
//! bounds, and is counted in small units from the lower one, the *origin*:
//!
//! ```text
//!   origin      least mean      a machine's level       greatest mean
//!     |--- reach ---|--------(--------+--------)-------------|--- reach ---|
//!     0                          its rewards                           most units
//! ```
//!
//! It is then a prize like a table's: whole, never negative, and with exact sums. No built-in policy
//! chooses otherwise if all rewards are moved by the same amount, so they need not know the origin.

use super::error::Error;
use super::normal::normal_of;

/// In standard deviations. The least roll gives 6.66.
pub(super) const REACH: f64 = 6.7;
/// The most units between the two bounds. A lane can add 64 such rewards.
const MOST_UNITS: f64 = 3.2e7;
/// The most standard deviations between two means. A standard deviation then has over 150 units.
const WIDEST_GAP: f64 = 20_000.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct GaussianUnits {
    pub sd: f64,
    /// The coins in a unit: a power of ten, so that a mean as it is typed is a whole number of them.
    pub coin_unit: f64,
    /// In units, from no coins.
    pub origin: f64,
    pub most_units: i32,
    sd_units: f32,
}

impl GaussianUnits {
    /// For machines whose means are from `least` to `most`.
    pub fn new(sd: f64, [least, most]: [f64; 2]) -> Result<Self, Error> {
        if most - least > WIDEST_GAP * sd {
            return Err(Error::Table(format!(
                "means from {least} to {most} are over 20,000 times the sd of {sd} apart; give a \
                 larger sd"
            )));
        }
        let (lowest, highest) = (least - REACH * sd, most + REACH * sd);
        let coin_unit = libm::exp10(libm::log10((highest - lowest) / MOST_UNITS).ceil());
        let origin = (lowest / coin_unit).floor();
        let most_units = (highest / coin_unit - origin).ceil() as i32;
        Ok(Self { sd, coin_unit, origin, most_units, sd_units: (sd / coin_unit) as f32 })
    }

    /// The nearest number of units to so many coins.
    pub fn units_of(&self, coins: f64) -> i32 {
        (coins / self.coin_unit - self.origin).round() as i32
    }

    #[inline]
    pub fn coins_of(&self, units: i32) -> f64 {
        (f64::from(units) + self.origin) * self.coin_unit
    }

    /// The units by which a reward differs from its machine's level, once the fraction is cut off.
    #[inline(always)]
    pub fn noise_of(&self, roll: u32) -> f32 {
        let noise = normal_of(roll) * self.sd_units;
        noise + 0.5_f32.copysign(noise)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rolls that differ only in their lowest bits have the greatest radii.
    #[test]
    fn the_furthest_rewards_are_within_the_bounds() {
        for (sd, means) in [(1.0, [0.0, 0.0]), (1e-6, [1e6, 1e6]), (0.3, [-5999.9, 0.1])] {
            let units = GaussianUnits::new(sd, means).unwrap();
            for roll in (0..64).flat_map(|low| [low, low | 1 << 31]) {
                for level in means.map(|mean| units.units_of(mean)) {
                    let reward = level + units.noise_of(roll) as i32;
                    assert!((0..=units.most_units).contains(&reward), "sd {sd}, roll {roll}");
                }
            }
        }
    }
}

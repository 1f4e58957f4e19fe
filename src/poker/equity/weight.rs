//! The weight of some deals, in a tally.

use num_bigint::BigUint;
use num_traits::{FromPrimitive, ToPrimitive, Zero};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A whole number of any size, stored as its digits.
///
/// A breakdown adds to tens of thousands of these after each block, and nearly all fit a word.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Weight {
    low_word: u64,
    /// The multiples of 2^64.
    carries: BigUint,
}

impl Weight {
    pub fn of(sum: f64) -> Self {
        let mut weight = Self::default();
        weight.add_sum(sum);
        weight
    }

    /// Adds one of a block's [`Sums`](super::sums::Sums).
    #[inline]
    pub fn add_sum(&mut self, sum: f64) {
        if sum < i64::MAX as f64 {
            self.add_word((sum as i64).max(0).cast_unsigned());
        } else {
            self.add(BigUint::from_f64(sum).unwrap_or_default().into());
        }
    }

    pub fn add(&mut self, other: Self) {
        self.add_word(other.low_word);
        if !other.carries.is_zero() {
            self.carries += other.carries;
        }
    }

    #[inline]
    fn add_word(&mut self, word: u64) {
        let (sum, carries) = self.low_word.overflowing_add(word);
        self.low_word = sum;
        if carries {
            self.carries += 1u32;
        }
    }

    pub fn float(&self) -> f64 {
        if self.carries.is_zero() {
            return self.low_word as f64;
        }
        self.whole().to_f64().unwrap_or(f64::INFINITY)
    }

    /// The sum of `weights`, rounded only once.
    pub fn total<'a>(weights: impl Iterator<Item = &'a Self>) -> f64 {
        let mut total = Self::default();
        weights.cloned().for_each(|weight| total.add(weight));
        total.float()
    }

    fn whole(&self) -> BigUint {
        (&self.carries << u64::BITS) + self.low_word
    }
}

impl From<BigUint> for Weight {
    fn from(whole: BigUint) -> Self {
        let low_word = whole.iter_u64_digits().next().unwrap_or(0);
        Self { low_word, carries: whole >> u64::BITS }
    }
}

impl Serialize for Weight {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.whole())
    }
}

impl<'de> Deserialize<'de> for Weight {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = String::deserialize(deserializer)?;
        digits.parse::<BigUint>().map(Self::from).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_carry_into_further_words() {
        let sums = [2f64.powi(62), 3.0 * 2f64.powi(61), 7.0, 2f64.powi(64), 2f64.powi(130)];
        let mut weight = Weight::default();
        let mut expected = BigUint::ZERO;
        for sum in sums.repeat(5) {
            weight.add_sum(sum);
            expected += BigUint::from_f64(sum).unwrap();
            assert_eq!(
                (weight.whole(), weight.float()),
                (expected.clone(), expected.to_f64().unwrap())
            );
        }
        let digits = serde_json::to_string(&weight).unwrap();
        assert_eq!(digits, format!("\"{expected}\""));
        assert_eq!(serde_json::from_str::<Weight>(&digits).unwrap(), weight);
    }
}

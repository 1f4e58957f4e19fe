//! The *marks* of a day: the pulls after which its regret is recorded.

use serde::{Deserialize, Serialize};

const MOST_MARKS: u32 = 50;

/// How the points of a regret curve lie through the day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Spacing {
    /// Evenly.
    #[default]
    Linear,
    /// Evenly in `ln t`, from the first pull.
    Log,
}

impl Spacing {
    pub(super) fn is_linear(&self) -> bool {
        *self == Self::Linear
    }

    /// In increasing order. The last is the day's last pull.
    pub(super) fn marks(self, pulls: u32) -> Vec<u32> {
        let count = MOST_MARKS.min(pulls);
        let linear = |nth: u32| (u64::from(pulls) * u64::from(nth + 1) / u64::from(count)) as u32;
        let logarithmic = |nth: u32| {
            libm::pow(pulls.into(), f64::from(nth) / f64::from(MOST_MARKS - 1)).round() as u32
        };
        let mut marks: Vec<u32> = match self {
            Self::Linear => (0..count).map(linear).collect(),
            Self::Log => (0..MOST_MARKS).map(logarithmic).collect(),
        };
        marks.dedup();
        marks
    }
}

impl std::fmt::Display for Spacing {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(if self.is_linear() { "linear" } else { "log" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marks_rise_to_the_last_pull() {
        for pulls in [1, 2, 49, 51, 1000, 99_999_999, 100_000_000] {
            for spacing in [Spacing::Linear, Spacing::Log] {
                let marks = spacing.marks(pulls);
                assert!(marks.is_sorted_by(|a, b| a < b) && marks.last() == Some(&pulls));
            }
            assert_eq!(Spacing::Log.marks(pulls)[0], 1);
        }
        assert!(Spacing::Log.marks(10_000_000).ends_with(&[5_179_475, 7_196_857, 10_000_000]));
    }
}

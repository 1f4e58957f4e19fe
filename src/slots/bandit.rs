//! Whatever machines a comparison is played on.

use super::arms::Arms;
use super::error::Error;
use super::machines::Machines;
use super::policy::Setting;

#[derive(Clone, Debug)]
pub(crate) enum Bandit {
    /// Bernoulli arms with fixed means are one of these.
    Table(Machines),
    /// Gaussian ones, or with means that are drawn anew each day.
    Arms(Arms),
}

impl Bandit {
    pub(super) fn of(arms: Arms) -> Result<Self, Error> {
        Ok(match (arms.sd, arms.fixed_means()) {
            (None, Some(chances)) => Self::Table(Machines::bernoulli(&chances)?),
            _ => Self::Arms(arms),
        })
    }

    pub fn table(&self) -> Option<&Machines> {
        match self {
            Self::Table(table) => Some(table),
            Self::Arms(_) => None,
        }
    }

    pub fn machines(&self) -> usize {
        match self {
            Self::Table(table) => table.len(),
            Self::Arms(arms) => arms.means.len(),
        }
    }

    pub(super) fn setting(&self, pulls: u32) -> Result<Setting, Error> {
        match self {
            Self::Table(table) => Setting::known(table.clone(), pulls),
            Self::Arms(arms) => Setting::of_arms(arms, pulls),
        }
    }

    /// The sum, over the machines but the best, of the gap over the divergence from the best.
    pub(super) fn lai_robbins(&self) -> Option<f64> {
        match self {
            Self::Table(table) => {
                let &[_, prize] = table.outcomes() else { return None };
                let chances = Vec::from_iter(table.rows().map(|row| row[1]));
                Some(prize * sum_of_gaps_over(bernoulli_divergence, &chances))
            }
            Self::Arms(arms) => {
                let variance = arms.sd? * arms.sd?;
                let divergence = |mean: f64, best| (best - mean) * (best - mean) / (2.0 * variance);
                let sum = sum_of_gaps_over(divergence, &arms.fixed_means()?);
                sum.is_finite().then_some(sum)
            }
        }
    }
}

fn sum_of_gaps_over(divergence: impl Fn(f64, f64) -> f64, means: &[f64]) -> f64 {
    let best = means.iter().copied().fold(f64::MIN, f64::max);
    let worse = means.iter().filter(|&&mean| mean < best);
    worse.fold(0.0, |sum, &mean| sum + (best - mean) / divergence(mean, best))
}

/// `KL(p, q)`, for `p < q`. The two terms nearly cancel where the chances are close, so each
/// logarithm is taken of a difference from 1.
fn bernoulli_divergence(p: f64, q: f64) -> f64 {
    let of_wins = if p > 0.0 { p * libm::log1p((p - q) / q) } else { 0.0 };
    of_wins + (1.0 - p) * libm::log1p((q - p) / (1.0 - q))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_constants_of_lai_and_robbins_are_the_known_ones() {
        let of = |arms: &str| Bandit::of(arms.parse().unwrap()).unwrap().lai_robbins();
        for (arms, constant, within) in [
            ("bernoulli:0.9,0.8", 2.2521, 1e-4),
            ("bernoulli:0.1,3x0.05,3x0.02,3x0.01", 17.445, 1e-3),
            ("bernoulli:0.5,0", 0.5 / std::f64::consts::LN_2, 1e-12),
            ("bernoulli:0.5,0.499999999", 5e8, 1e3),
            ("bernoulli:1,0.5,0", 0.0, 0.0),
            ("gaussian:2x1,0.5,-1", 5.0, 0.0),
        ] {
            assert!((of(arms).unwrap() - constant).abs() <= within, "{arms}: {:?}", of(arms));
        }
        assert_eq!(of("gaussian:1,normal"), None);
        assert_eq!(Bandit::Table(Machines::stand_in()).lai_robbins(), None);
    }
}

//! The machines of the textbooks, as `--arms` names them.

use super::error::{Error, check_size};
use super::gaussian::{GaussianUnits, REACH};
use super::normal::normal_of;
use crate::engine::Stream;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub(super) const MOST_ARMS: usize = 1024;
const SDS: RangeInclusive<f64> = 1e-6..=1e6;
const GAUSSIAN_MEANS: RangeInclusive<f64> = -1e6..=1e6;

/// From 2 to 1,024 Bernoulli or Gaussian machines. They parse from, and print as, `bernoulli:` or
/// `gaussian:` and then the means.
///
/// `3x0.05` is three alike. A mean of `uniform` (0 to 1) or `normal` is drawn anew each day.
///
/// ```
/// use tahur::engine::Run;
/// use tahur::slots::{Arms, Stats, Strategy};
///
/// let arms = "gaussian:1,3x0".parse::<Arms>()?.with_sd(2.0)?;
/// let stats = Stats::on_arms(arms, 1000, 50)?.strategy(Strategy::THOMPSON)?;
/// assert_eq!(stats.lai_robbins(), Some(24.0));
/// assert!(stats.scores(&Run::new(1).trials(&stats, 100))[0].regret_per_day.value < 150.0);
/// # Ok::<(), tahur::slots::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Arms {
    /// `None` for Bernoulli arms.
    pub(crate) sd: Option<f64>,
    pub(crate) means: Vec<ArmMean>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ArmMean {
    Fixed(f64),
    Uniform,
    Normal,
}

impl Arms {
    /// Gaussian arms with this standard deviation, from 1e-6 to 1e6, in place of 1.
    pub fn with_sd(self, sd: f64) -> Result<Self, Error> {
        if self.sd.is_none() {
            return Err(Error::Table("only Gaussian arms have an sd of their own".into()));
        }
        if !SDS.contains(&sd) {
            return Err(Error::Table(format!("expected an sd from 1e-6 to 1e6, not {sd:?}")));
        }
        Ok(Self { sd: Some(sd), ..self })
    }

    /// `None` if any is drawn anew each day.
    pub(crate) fn fixed_means(&self) -> Option<Vec<f64>> {
        self.means.iter().map(|mean| mean.fixed()).collect()
    }

    /// The least and the greatest mean that a machine can have.
    pub(super) fn range_of_means(&self) -> [f64; 2] {
        let ranges = self.means.iter().map(|mean| mean.range());
        ranges.fold([f64::MAX, f64::MIN], |[least, most], [low, high]| {
            [least.min(low), most.max(high)]
        })
    }

    /// `None` for Bernoulli arms.
    pub(super) fn gaussian_units(&self) -> Result<Option<GaussianUnits>, Error> {
        self.sd.map(|sd| GaussianUnits::new(sd, self.range_of_means())).transpose()
    }
}

impl ArmMean {
    pub(super) fn fixed(self) -> Option<f64> {
        match self {
            Self::Fixed(mean) => Some(mean),
            Self::Uniform | Self::Normal => None,
        }
    }

    pub(super) fn draw(self, stream: &mut Stream) -> f64 {
        match self {
            Self::Fixed(mean) => mean,
            Self::Uniform => stream.fraction(),
            Self::Normal => normal_of(stream.next_u64() as u32).into(),
        }
    }

    fn range(self) -> [f64; 2] {
        match self {
            Self::Fixed(mean) => [mean, mean],
            Self::Uniform => [0.0, 1.0],
            Self::Normal => [-REACH, REACH],
        }
    }

    /// `None` unless it is a mean that always lies in `allowed`.
    fn read(text: &str, allowed: &RangeInclusive<f64>) -> Option<Self> {
        let mean = match text.trim() {
            "uniform" => Self::Uniform,
            "normal" => Self::Normal,
            // The sum has no sign where the number is -0.
            number => Self::Fixed(number.parse::<f64>().ok()? + 0.0),
        };
        mean.range().iter().all(|end| allowed.contains(end)).then_some(mean)
    }
}

impl FromStr for Arms {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.to_ascii_lowercase();
        let (family, list) = text.split_once(':').unwrap_or_default();
        let (sd, allowed, expected) = match family.trim() {
            "bernoulli" => (None, 0.0..=1.0, "a chance from 0 to 1, or uniform"),
            "gaussian" => (Some(1.0), GAUSSIAN_MEANS, "a mean within ±1e6, uniform or normal"),
            _ => {
                return Err(Error::Table(
                    "expected bernoulli: or gaussian: and then the means, as in \
                     bernoulli:0.9,3x0.8 or gaussian:10xnormal"
                        .into(),
                ));
            }
        };

        let mut runs = Vec::new();
        for item in list.split(',') {
            let refusal = |expected| Error::Table(format!("expected {expected}, not {item:?}"));
            let (count, mean) = item.split_once('x').unwrap_or(("1", item));
            let count = count.trim().parse::<u32>().ok().filter(|&count| count > 0);
            let count = count.ok_or_else(|| refusal("a number of machines before the x"))?;
            runs.push((count, ArmMean::read(mean, &allowed).ok_or_else(|| refusal(expected))?));
        }
        let machines = runs.iter().map(|&(count, _)| u64::from(count)).sum();
        check_size("machines", machines, 2, MOST_ARMS as u64)?;
        let means = runs.into_iter().flat_map(|(count, mean)| (0..count).map(move |_| mean));
        Ok(Self { sd, means: means.collect() })
    }
}

impl fmt::Display for ArmMean {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fixed(mean) => mean.fmt(f),
            Self::Uniform => f.pad("uniform"),
            Self::Normal => f.pad("normal"),
        }
    }
}

/// The text leaves out the standard deviation.
impl fmt::Display for Arms {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let family = if self.sd.is_some() { "gaussian" } else { "bernoulli" };
        let runs = self.means.chunk_by(PartialEq::eq).map(|alike| match alike.len() {
            1 => alike[0].to_string(),
            count => format!("{count}x{}", alike[0]),
        });
        f.pad(&format!("{family}:{}", Vec::from_iter(runs).join(",")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_spelling_prints_as_the_shortest() {
        for (typed, printed) in [
            ("bernoulli:0.1,.05,2x5e-2", "bernoulli:0.1,3x0.05"),
            (" Gaussian : 1X-0 , +0, 2 x Normal,-3", "gaussian:2x0,2xnormal,-3"),
            ("bernoulli:1,1023xuniform", "bernoulli:1,1023xuniform"),
        ] {
            assert_eq!(typed.parse::<Arms>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn a_refusal_names_the_cause() {
        for (typed, cause) in [
            ("0.9,0.8", "bernoulli: or gaussian:"),
            ("poisson:1,2", "bernoulli: or gaussian:"),
            ("bernoulli:0.9", "2 to 1024 machines, not 1"),
            ("gaussian:4000000000x0,4000000000x1", "not 8000000000"),
            ("bernoulli:0,9,0,8", "from 0 to 1, or uniform, not \"9\""),
            ("bernoulli:2xnormal", "not \"2xnormal\""),
            ("bernoulli:0.9,0.8,", "not \"\""),
            ("gaussian:1,nan", "not \"nan\""),
            ("gaussian:1,2,0x3", "before the x"),
            ("gaussian:0.5x3", "before the x"),
        ] {
            let error = typed.parse::<Arms>().unwrap_err().to_string();
            assert!(error.contains(cause), "{typed}: {error}");
        }
    }
}

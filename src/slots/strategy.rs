//! The built-in policies, as a user names them.

use super::algorithm::Algorithm;
use super::error::Error;
use super::names::{NAMES_IN_ALL, POLICY_NAMES, PolicyName};
use super::policies::{Learner, Posterior};
use super::policy::{Policy, Setting};
use crate::engine::simd::Backend;
use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

/// A built-in policy. It is one of the constants, or is built from its parameter, or parses from its
/// name with any parameter after a colon.
///
/// Below, `t` is the pulls so far, `n` those on a machine and `K` the number of machines. Where a
/// formula assumes prizes from 0 to 1, a prize counts as its share of the largest. A Gaussian reward
/// counts in standard deviations.
///
/// ```
/// use tahur::engine::Stream;
/// use tahur::slots::{Setting, Strategy};
///
/// let strategy = Strategy::epsilon_greedy(0.05)?;
/// assert_eq!(strategy, "epsilon-greedy:0.05".parse()?);
///
/// let mut policy = strategy.policy(&Setting::unknown(10, &[1.0, 2.0, 5.0], 1000)?)?;
/// policy.start_day();
/// assert!(policy.choose(&mut Stream::new(1)) < 10);
/// # Ok::<(), tahur::slots::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Strategy {
    name: Cow<'static, str>,
    pub(super) algorithm: Algorithm,
}

impl Strategy {
    /// Any machine.
    pub const RANDOM: Self = Self::named("random", Algorithm::Random);
    /// The highest `mean + √(max(0, ln(pulls a day / (K n))) / n)`.
    pub const MOSS: Self = Self::named("moss", Algorithm::Moss);
    /// The highest `q` with `n × KL(mean, q) ≤ ln t`.
    pub const KL_UCB: Self = Self::named("kl-ucb", Algorithm::KlUcb);
    /// The highest `mean + √(ln t / n × min(1/4, variance + √(2 ln t / n)))`.
    pub const UCB_TUNED: Self = Self::named("ucb-tuned", Algorithm::UcbTuned);
    /// The best of a draw from each machine's posterior: Dirichlet's, or the normal one.
    pub const THOMPSON: Self = Self::named("thompson", Algorithm::Thompson);
    /// The machine most likely to be the best, each judged alone. It needs the table.
    pub const LIKELIHOOD: Self = Self::named("likelihood", Algorithm::Likelihood);
    /// The machine most likely to be the best, exactly. It needs the table, of 16 machines at most.
    pub const POSTERIOR: Self = Self::named("posterior", Algorithm::Posterior);
    /// As [`LIKELIHOOD`](Self::LIKELIHOOD) and [`POSTERIOR`](Self::POSTERIOR), on a table that it
    /// learns across days.
    pub const LEARNER: Self = Self::named("learner", Algorithm::Learner);

    /// Any machine with chance `epsilon`, and otherwise the best so far.
    pub fn epsilon_greedy(epsilon: f64) -> Result<Self, Error> {
        Self::with_parameter("epsilon-greedy", epsilon)
    }

    /// Any machine with chance `min(1, factor × K / t)` at pull `t`, and otherwise the best so far.
    pub fn epsilon_decay(factor: f64) -> Result<Self, Error> {
        Self::with_parameter("epsilon-decay", factor)
    }

    /// Each machine so many times, and then the best of them.
    pub fn explore_commit(pulls: u32) -> Result<Self, Error> {
        Self::with_parameter("explore-commit", pulls.into())
    }

    /// The highest `mean + √(exploration × ln t / n)`. The usual factor is 2.
    pub fn ucb1(exploration: f64) -> Result<Self, Error> {
        Self::with_parameter("ucb1", exploration)
    }

    /// Each machine once, and then each in proportion to `exp(mean / temperature)`.
    pub fn softmax(temperature: f64) -> Result<Self, Error> {
        Self::with_parameter("softmax", temperature)
    }

    /// Any machine with chance `gamma`, and otherwise one drawn by exponential weights.
    pub fn exp3(gamma: f64) -> Result<Self, Error> {
        Self::with_parameter("exp3", gamma)
    }

    /// Each in proportion to `exp(preference)`, where a reward above the day's mean raises the
    /// machine's preference by `step` times the difference: Sutton and Barto's gradient bandit.
    pub fn gradient(step: f64) -> Result<Self, Error> {
        Self::with_parameter("gradient", step)
    }

    /// The ten of `--policy all`, each with its default parameter.
    pub fn all() -> impl Iterator<Item = Self> {
        POLICY_NAMES[..NAMES_IN_ALL]
            .iter()
            .filter_map(|known| Some(Self::named(known.name, known.default?)))
    }

    /// The strongest policy that can play in `setting`.
    pub fn best_for(setting: &Setting) -> Self {
        match setting.table() {
            None if Self::LEARNER.check(setting).is_ok() => Self::LEARNER,
            None => Self::THOMPSON,
            Some(_) if setting.machines() > Posterior::MOST_MACHINES => Self::LIKELIHOOD,
            Some(_) => Self::POSTERIOR,
        }
    }

    /// Refuses a `setting` that it cannot play, with the reason.
    pub fn check(&self, setting: &Setting) -> Result<(), Error> {
        let machines = setting.machines();
        let too_many = |most: usize| format!("copes with at most {most} machines, not {machines}");
        let reason = match self.algorithm {
            _ if self.needs_table() && setting.table().is_none() => {
                let since = match setting.sd() {
                    Some(_) => ", and Gaussian arms have none",
                    None if setting.is_drawn_anew => ", and these arms are drawn anew each day",
                    None => "",
                };
                format!("needs the table of prizes{since}")
            }
            Algorithm::Learner | Algorithm::Exp3 { .. } | Algorithm::UcbTuned
                if setting.sd().is_some() =>
            {
                "needs bounded prizes, which Gaussian rewards are not".into()
            }
            Algorithm::Learner if setting.is_drawn_anew => {
                "learns a table, and these arms are drawn anew each day".into()
            }
            Algorithm::Learner if machines > Learner::MOST_MACHINES => {
                too_many(Learner::MOST_MACHINES)
            }
            Algorithm::Posterior if machines > Posterior::MOST_MACHINES => {
                too_many(Posterior::MOST_MACHINES) + "; use likelihood"
            }
            _ => return Ok(()),
        };
        Err(Error::Policy(format!("{self} {reason}")))
    }

    /// A new player. Refused as by [`check`](Self::check).
    pub fn policy(&self, setting: &Setting) -> Result<Box<dyn Policy>, Error> {
        self.check(setting)?;
        Ok(self.algorithm.plain(setting, Backend::chosen()))
    }

    const fn named(name: &'static str, algorithm: Algorithm) -> Self {
        Self { name: Cow::Borrowed(name), algorithm }
    }

    /// A float prints as the shortest text that reads back as itself, so the name loses nothing.
    fn with_parameter(known: &str, parameter: f64) -> Result<Self, Error> {
        format!("{known}:{parameter}").parse()
    }

    /// Whether it is told the table.
    pub(crate) fn needs_table(&self) -> bool {
        matches!(self.algorithm, Algorithm::Likelihood | Algorithm::Posterior)
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refusal = |reason: String| Error::Policy(format!("{text:?} is not a policy; {reason}"));
        let name = text.trim().to_ascii_lowercase();
        let mut parts = name.splitn(2, ':');
        let bare_name = parts.next();
        let Some(known) = POLICY_NAMES.iter().find(|known| Some(known.name) == bare_name) else {
            let names = POLICY_NAMES.map(|known| known.name).join(", ");
            return Err(refusal(format!("expected one of {names}")));
        };
        let Some(algorithm) = algorithm_of(known, parts.next()) else {
            let expected = known.parameter.as_ref().map_or("no parameter", |it| it.expected);
            if name == known.name {
                return Err(Error::Policy(format!("{name} needs {expected}")));
            }
            return Err(refusal(format!("{} takes {expected}", known.name)));
        };
        Ok(Self { name: name.into(), algorithm })
    }
}

fn algorithm_of(known: &PolicyName, parameter: Option<&str>) -> Option<Algorithm> {
    match parameter {
        Some(text) => (known.parameter.as_ref()?.algorithm)(text.parse().ok()?),
        None => known.default,
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}

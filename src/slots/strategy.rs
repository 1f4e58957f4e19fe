//! The built-in policies, by name.

use super::policies::{
    EpsilonGreedy, ExploreCommit, KlUcb, Learner, Likelihood, Moss, Posterior, Random, Thompson,
    Ucb1,
};
use super::{Error, Policy, Setting};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Random,
    EpsilonGreedy { epsilon: f64 },
    ExploreCommit { pulls: f64 },
    Ucb1 { exploration: f64 },
    Moss,
    KlUcb,
    Thompson,
    Likelihood,
    Posterior,
    Learner,
}

const KINDS: [(&str, Kind); 10] = [
    ("random", Kind::Random),
    ("epsilon-greedy", Kind::EpsilonGreedy { epsilon: 0.1 }),
    ("explore-commit", Kind::ExploreCommit { pulls: 22.0 }),
    ("ucb1", Kind::Ucb1 { exploration: 2.0 }),
    ("moss", Kind::Moss),
    ("kl-ucb", Kind::KlUcb),
    ("thompson", Kind::Thompson),
    ("likelihood", Kind::Likelihood),
    ("posterior", Kind::Posterior),
    ("learner", Kind::Learner),
];

/// A built-in policy. Parses from its name, with a parameter after a colon for `epsilon-greedy`,
/// `explore-commit` and `ucb1`.
///
/// ```
/// use tahur::engine::Stream;
/// use tahur::slots::{Setting, Strategy};
///
/// let strategy: Strategy = "epsilon-greedy:0.05".parse()?;
/// let mut policy = strategy.policy(&Setting::unknown(10, &[1.0, 2.0, 5.0], 1000)?)?;
/// policy.start_day();
/// assert!(policy.choose(&mut Stream::new(1)) < 10);
/// # Ok::<(), tahur::slots::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Strategy {
    name: String,
    pub(super) kind: Kind,
}

impl Strategy {
    /// Every built-in policy, with its default parameter.
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.into_iter().map(|(name, kind)| Self { name: name.into(), kind })
    }

    /// A new player. Refused if it needs a table that is not known, or cannot cope with its size.
    pub fn policy(&self, setting: &Setting) -> Result<Box<dyn Policy>, Error> {
        let table = || {
            setting.table().ok_or_else(|| {
                Error::Policy(format!("{self} needs the table of prizes; give --machines"))
            })
        };
        Ok(match self.kind {
            Kind::Random => Box::new(Random::new(setting)),
            Kind::EpsilonGreedy { epsilon } => Box::new(EpsilonGreedy::new(setting, epsilon)),
            Kind::ExploreCommit { pulls } => Box::new(ExploreCommit::new(setting, pulls)),
            Kind::Ucb1 { exploration } => Box::new(Ucb1::new(setting, exploration)),
            Kind::Moss => Box::new(Moss::new(setting)),
            Kind::KlUcb => Box::new(KlUcb::new(setting)),
            Kind::Thompson => Box::new(Thompson::new(setting)),
            Kind::Likelihood => Box::new(Likelihood::new(table()?)),
            Kind::Posterior if setting.machines() > Posterior::MAX_MACHINES => {
                let (most, machines) = (Posterior::MAX_MACHINES, setting.machines());
                return Err(Error::Policy(format!(
                    "posterior copes with at most {most} machines, not {machines}; use likelihood"
                )));
            }
            Kind::Posterior => Box::new(Posterior::new(setting.prizes(), table()?.chances())),
            Kind::Learner => Box::new(Learner::new(setting)),
        })
    }

    /// The strongest policy that can play in `setting`.
    pub fn best_for(setting: &Setting) -> Self {
        let playable = |kind| {
            Self::all().find(|strategy| strategy.kind == kind && strategy.policy(setting).is_ok())
        };
        playable(Kind::Posterior)
            .or_else(|| playable(Kind::Likelihood))
            .unwrap_or(Self { name: "learner".into(), kind: Kind::Learner })
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_ascii_lowercase();
        let (family, parameter) = name
            .split_once(':')
            .map_or((&name[..], None), |(family, parameter)| (family, Some(parameter)));
        let Some((_, default)) = KINDS.into_iter().find(|&(known, _)| known == family) else {
            return Err(Error::Policy(format!(
                "{text:?} is not a policy; expected one of {}",
                KINDS.map(|(name, _)| name).join(", ")
            )));
        };
        let kind = match (default, parameter.map(|parameter| parameter.parse().unwrap_or(f64::NAN)))
        {
            (_, None) => Ok(default),
            (Kind::EpsilonGreedy { .. }, Some(epsilon @ 0.0..=1.0)) => {
                Ok(Kind::EpsilonGreedy { epsilon })
            }
            (Kind::EpsilonGreedy { .. }, _) => {
                Err("a chance of exploring from 0 to 1, as in epsilon-greedy:0.05")
            }
            (Kind::ExploreCommit { .. }, Some(pulls @ 1.0..=1e6)) if pulls.fract() == 0.0 => {
                Ok(Kind::ExploreCommit { pulls })
            }
            (Kind::ExploreCommit { .. }, _) => {
                Err("a whole number of pulls on each machine, as in explore-commit:22")
            }
            (Kind::Ucb1 { .. }, Some(exploration @ 1e-6..=1e6)) => Ok(Kind::Ucb1 { exploration }),
            (Kind::Ucb1 { .. }, _) => Err("a positive factor for ln t, as in ucb1:0.5"),
            _ => Err("no parameter"),
        };
        let kind = kind.map_err(|expected| {
            Error::Policy(format!("{text:?} is not a policy; {family} takes {expected}"))
        })?;
        Ok(Self { name, kind })
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}

//! The built-in policies, and the quickest way to play each.

use super::arcade::{Abandoned, Arcade, Spell};
use super::error::Error;
use super::kind::{FAMILIES, Family, Kind};
use super::lanes;
use super::player::{Player, play_abreast};
use super::policies::{
    Epsilon, EpsilonGreedy, Exp3, ExploreCommit, KlUcb, Learner, Likelihood, Moss, Posterior,
    Random, Softmax, Thompson, Ucb1,
};
use super::policy::{Policy, Setting};
use crate::engine::Block;
use crate::engine::simd::Backend;
use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// A built-in policy. It is one of the constants, or is built from its parameter, or parses from its
/// name with any parameter after a colon.
///
/// Below, `t` is the pulls so far, `n` those on a machine and `K` the number of machines. Where a
/// formula assumes prizes from 0 to 1, a prize counts as its share of the largest.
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
    pub(super) kind: Kind,
}

impl Strategy {
    /// Any machine.
    pub const RANDOM: Self = Self::named("random", Kind::Random);
    /// The highest `mean + √(max(0, ln(pulls a day / (K n))) / n)`.
    pub const MOSS: Self = Self::named("moss", Kind::Moss);
    /// The highest `q` with `n × KL(mean, q) ≤ ln t`.
    pub const KL_UCB: Self = Self::named("kl-ucb", Kind::KlUcb);
    /// The best of a draw from each machine's Dirichlet posterior.
    pub const THOMPSON: Self = Self::named("thompson", Kind::Thompson);
    /// The machine most likely to be the best, each judged alone. It needs the table.
    pub const LIKELIHOOD: Self = Self::named("likelihood", Kind::Likelihood);
    /// The machine most likely to be the best, exactly. It needs the table, of 16 machines at most.
    pub const POSTERIOR: Self = Self::named("posterior", Kind::Posterior);
    /// As [`LIKELIHOOD`](Self::LIKELIHOOD) and [`POSTERIOR`](Self::POSTERIOR), on a table that it
    /// learns across days.
    pub const LEARNER: Self = Self::named("learner", Kind::Learner);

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

    /// Every built-in policy that has a default parameter, or takes none.
    pub fn all() -> impl Iterator<Item = Self> {
        FAMILIES.iter().filter_map(|family| Some(Self::named(family.name, family.default?)))
    }

    /// The strongest policy that can play in `setting`.
    pub fn best_for(setting: &Setting) -> Self {
        match setting.table() {
            None => Self::LEARNER,
            Some(_) if setting.machines() > Posterior::MOST_MACHINES => Self::LIKELIHOOD,
            Some(_) => Self::POSTERIOR,
        }
    }

    /// Refuses a `setting` whose table it needs but is not known, or is too large for it.
    pub fn check(&self, setting: &Setting) -> Result<(), Error> {
        if self.needs_table() && setting.table().is_none() {
            return Err(Error::Policy(format!("{self} needs the table of prizes")));
        }
        self.check_machines(setting.machines())
    }

    /// A new player. Refused as by [`check`](Self::check).
    pub fn policy(&self, setting: &Setting) -> Result<Box<dyn Policy>, Error> {
        self.check(setting)?;
        Ok(self.player(setting, Backend::chosen()))
    }

    const fn named(name: &'static str, kind: Kind) -> Self {
        Self { name: Cow::Borrowed(name), kind }
    }

    /// A float prints as the shortest text that reads back as itself, so the name loses nothing.
    fn with_parameter(family: &str, parameter: f64) -> Result<Self, Error> {
        format!("{family}:{parameter}").parse()
    }

    /// Whether it is told the table.
    pub(crate) fn needs_table(&self) -> bool {
        matches!(self.kind, Kind::Likelihood | Kind::Posterior)
    }

    pub(super) fn check_machines(&self, machines: usize) -> Result<(), Error> {
        let most = Posterior::MOST_MACHINES;
        if self.kind == Kind::Posterior && machines > most {
            return Err(Error::Policy(format!(
                "posterior copes with at most {most} machines, not {machines}; use likelihood"
            )));
        }
        Ok(())
    }

    /// `setting` must have been checked.
    pub(super) fn player(&self, setting: &Setting, backend: Backend) -> Box<dyn Player> {
        let table = || setting.table().expect("the setting was checked");
        match self.kind {
            Kind::Random => Box::new(Random::new(setting)),
            Kind::EpsilonGreedy { epsilon } => {
                Box::new(EpsilonGreedy::new(setting, Epsilon::Fixed(epsilon)))
            }
            Kind::ExploreCommit { rounds } => Box::new(ExploreCommit::new(setting, rounds)),
            Kind::Ucb1 { exploration } => Box::new(Ucb1::new(setting, exploration)),
            Kind::Moss => Box::new(Moss::new(setting)),
            Kind::KlUcb => Box::new(KlUcb::new(setting)),
            Kind::Thompson => Box::new(Thompson::new(setting)),
            Kind::Likelihood => Box::new(Likelihood::new(table())),
            Kind::Posterior => Box::new(Posterior::new(table(), backend)),
            Kind::Learner => Box::new(Learner::new(setting, backend)),
            Kind::Softmax { temperature } => Box::new(Softmax::new(setting, temperature)),
            Kind::EpsilonDecay { factor } => {
                Box::new(EpsilonGreedy::new(setting, Epsilon::decaying(factor, setting)))
            }
            Kind::Exp3 { gamma } => Box::new(Exp3::new(setting, gamma)),
        }
    }

    /// Plays the days with these numbers, on a table that it has been checked against.
    pub(super) fn play(
        &self,
        arcade: &Arcade,
        block: &Block,
        days: Range<u64>,
    ) -> Result<Spell, Abandoned> {
        let setting = &arcade.setting;
        let split = days.start + lanes::share_of(days.end - days.start);
        if let Some(spell) = lanes::play(self.kind, arcade, block, days.start..split) {
            let mut spell = spell?;
            if split < days.end {
                spell.append(self.player(setting, block.backend).play(
                    arcade,
                    block,
                    split..days.end,
                )?);
            }
            return Ok(spell);
        }
        match self.kind {
            Kind::KlUcb => play_abreast(KlUcb::new(setting), arcade, block, days),
            Kind::Softmax { temperature } => {
                play_abreast(Softmax::new(setting, temperature), arcade, block, days)
            }
            Kind::Exp3 { gamma } => play_abreast(Exp3::new(setting, gamma), arcade, block, days),
            _ => self.player(setting, block.backend).play(arcade, block, days),
        }
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refusal = |reason: String| Error::Policy(format!("{text:?} is not a policy; {reason}"));
        let name = text.trim().to_ascii_lowercase();
        let mut parts = name.splitn(2, ':');
        let family_name = parts.next();
        let Some(family) = FAMILIES.iter().find(|family| Some(family.name) == family_name) else {
            let names = FAMILIES.map(|family| family.name).join(", ");
            return Err(refusal(format!("expected one of {names}")));
        };
        let Some(kind) = kind_of(family, parts.next()) else {
            let expected = family.parameter.as_ref().map_or("no parameter", |it| it.expected);
            return Err(refusal(format!("{} takes {expected}", family.name)));
        };
        Ok(Self { name: name.into(), kind })
    }
}

fn kind_of(family: &Family, parameter: Option<&str>) -> Option<Kind> {
    match parameter {
        Some(text) => (family.parameter.as_ref()?.kind)(text.parse().ok()?),
        None => family.default,
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}

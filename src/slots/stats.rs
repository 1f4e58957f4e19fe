//! Policies compared on the same days.

use super::arcade::{Abandoned, Arcade, DayResult, Spell};
use super::block_size::days_in_a_block;
use super::error::{Error, check_size};
use super::kind::Kind;
use super::machines::Machines;
use super::player::Player;
use super::policy::{Policy, Setting, check_pulls};
use super::scores::{Score, scores};
use super::strategy::Strategy;
use super::tally::{PolicyTally, StatsTally, moments};
use crate::engine::stats::merge_each;
use crate::engine::{Block, Experiment, TallyError};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

const MOST_POLICIES: u64 = 64;
const LONGEST_SEASON: u64 = 100_000;

/// The experiment behind `tahur slots stats`. A trial is a day, which every policy plays with the
/// same order of machines and the same random number at each pull. The [module](super) has an example.
///
/// Its [margin](Experiment::margin) is that of the coins a day, for the policy with the widest.
pub struct Stats {
    pub(crate) machines: Machines,
    pub(crate) pulls: u32,
    pub(crate) season: u64,
    pub(crate) entrants: Vec<Entrant>,
}

/// One of the policies that are compared.
pub(crate) struct Entrant {
    pub name: String,
    origin: Origin,
}

enum Origin {
    BuiltIn(Strategy),
    Custom(MakePlayer),
}

type MakePlayer = Box<dyn Fn(&Setting) -> Box<dyn Player> + Send + Sync>;

impl Entrant {
    /// `None` for a user's policy.
    pub fn strategy(&self) -> Option<&Strategy> {
        match &self.origin {
            Origin::BuiltIn(strategy) => Some(strategy),
            Origin::Custom(_) => None,
        }
    }

    /// Whether it may carry anything from one day to the next.
    pub fn learns(&self) -> bool {
        self.strategy().is_none_or(|strategy| strategy.kind == Kind::Learner)
    }
}

impl Stats {
    /// A comparison, as yet of no policy, over days of `pulls` pulls. A policy that learns starts
    /// afresh after each `season` of 1 to 100,000 days.
    pub fn new(machines: Machines, pulls: u32, season: u64) -> Result<Self, Error> {
        check_size("days in a season", season, 1, LONGEST_SEASON)?;
        check_pulls(pulls)?;
        Ok(Self { machines, pulls, season, entrants: Vec::new() })
    }

    /// Adds a built-in policy. Refused if it cannot cope with the table.
    pub fn strategy(self, strategy: Strategy) -> Result<Self, Error> {
        strategy.check_machines(self.machines.len())?;
        self.with(Entrant { name: strategy.to_string(), origin: Origin::BuiltIn(strategy) })
    }

    /// Adds a policy of your own, which `make` builds anew for each season.
    pub fn policy<P: Policy + 'static>(
        self,
        name: &str,
        make: impl Fn(&Setting) -> P + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let origin = Origin::Custom(Box::new(move |setting| Box::new(make(setting))));
        self.with(Entrant { name: name.into(), origin })
    }

    /// The score of each policy, in the order in which they were added.
    pub fn scores(&self, tally: &StatsTally) -> Vec<Score> {
        scores(&self.arcade(), self.names(), &tally.policies)
    }

    fn with(mut self, entrant: Entrant) -> Result<Self, Error> {
        check_size("policies", self.entrants.len() as u64 + 1, 1, MOST_POLICIES)?;
        if self.names().any(|name| name == entrant.name) {
            return Err(Error::Policy(format!("the policy {} is named twice", entrant.name)));
        }
        self.entrants.push(entrant);
        Ok(self)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.entrants.iter().map(|entrant| entrant.name.as_str())
    }

    /// Made when needed, which takes microseconds, so that a sweep can hold many experiments.
    pub(crate) fn arcade(&self) -> Arcade<'_> {
        Arcade::new(&self.machines, self.pulls)
    }

    pub(crate) fn has_seasons(&self) -> bool {
        self.entrants.iter().any(Entrant::learns)
    }

    /// Plays a block's days: in a spell for each season if the entrant learns, and otherwise in one.
    pub(crate) fn play(
        &self,
        entrant: &Entrant,
        arcade: &Arcade,
        block: &Block,
    ) -> impl Iterator<Item = Result<Spell, Abandoned>> {
        let length = if entrant.learns() { self.season } else { block.len().max(1) as u64 };
        block.trials().step_by(length as usize).map(move |first| {
            let days = first..block.trials().end.min(first + length);
            match &entrant.origin {
                Origin::BuiltIn(strategy) => strategy.play(arcade, block, days),
                Origin::Custom(make) => make(&arcade.setting).play(arcade, block, days),
            }
        })
    }

    fn tally_of(&self, block: &Block) -> Result<StatsTally, Abandoned> {
        let arcade = self.arcade();
        let mut policies = Vec::new();
        let mut earlier_days: Vec<Vec<DayResult>> = Vec::new();
        for entrant in &self.entrants {
            let mut tally = PolicyTally::default();
            let mut days = Vec::new();
            for spell in self.play(entrant, &arcade, block) {
                let spell = spell?;
                tally.merge(PolicyTally::of(&spell, entrant.learns(), &arcade));
                days.extend(spell.days);
            }
            for (other, their_days) in self.entrants.iter().zip(&earlier_days) {
                let leads = days.iter().zip(their_days).map(|(own, their)| own.coins - their.coins);
                let sample = if entrant.learns() || other.learns() { self.season } else { 1 };
                tally.leads.push(moments(leads, sample));
            }
            policies.push(tally);
            earlier_days.push(days);
        }
        Ok(StatsTally { policies })
    }
}

impl fmt::Debug for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Stats")
            .field("machines", &self.machines)
            .field("policies", &Vec::from_iter(self.names()))
            .finish_non_exhaustive()
    }
}

impl Experiment for Stats {
    type Tally = StatsTally;

    fn block_size(&self) -> u64 {
        let kinds = self.entrants.iter().map(|entrant| Some(entrant.strategy()?.kind));
        let season = self.has_seasons().then_some(self.season);
        days_in_a_block(&self.machines, self.pulls, kinds, season)
    }

    fn run(&self, block: &Block, tally: &mut StatsTally) {
        if let Ok(part) = self.tally_of(block) {
            self.merge(tally, part);
        }
    }

    fn merge(&self, total: &mut StatsTally, part: StatsTally) {
        merge_each(&mut total.policies, part.policies, PolicyTally::merge);
    }

    fn margin(&self, tally: &StatsTally) -> Option<f64> {
        let coin_unit = self.arcade().coin_unit;
        let margin_of = |policy: usize| {
            let coins = tally.policies.get(policy).and_then(|policy| policy.coins.estimate());
            let with_interval = coins.filter(|coins| coins.interval.is_some());
            with_interval.map_or(f64::INFINITY, |coins| coins.margin() * coin_unit)
        };
        (0..self.entrants.len()).map(margin_of).reduce(f64::max)
    }

    fn check(&self, tally: &StatsTally, trials: u64) -> Result<(), TallyError> {
        let policies = if trials == 0 { 0 } else { self.entrants.len() };
        TallyError::unless_counts(tally.policies.len() == policies)?;
        let arcade = self.arcade();
        for (earlier, policy) in tally.policies.iter().enumerate() {
            TallyError::unless_counts(policy.leads.len() == earlier)?;
            TallyError::unless_counts(policy.is_possible(&arcade, trials))?;
        }
        Ok(())
    }
}

/// The stored form.
#[derive(Serialize, Deserialize)]
struct Parameters {
    policies: Vec<String>,
    machines: Machines,
    pulls: u32,
    season: u64,
}

impl Parameters {
    fn into_stats(self) -> Result<Stats, Error> {
        let mut stats = Stats::new(self.machines, self.pulls, self.season)?;
        for name in self.policies {
            stats = stats.strategy(name.parse()?)?;
        }
        Ok(stats)
    }
}

impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let parameters = Parameters {
            policies: self.names().map(String::from).collect(),
            machines: self.machines.clone(),
            pulls: self.pulls,
            season: self.season,
        };
        parameters.serialize(serializer)
    }
}

/// A policy of your own is serialised as its name alone, so it cannot be read back.
impl<'de> Deserialize<'de> for Stats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Parameters::deserialize(deserializer)?.into_stats().map_err(serde::de::Error::custom)
    }
}

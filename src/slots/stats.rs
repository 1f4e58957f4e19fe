//! Policies compared on the same days.

use super::algorithm::Algorithm;
use super::arcade::Arcade;
use super::arms::Arms;
use super::bandit::Bandit;
use super::batch::BatchPolicy;
use super::day::STREAM;
use super::error::{Error, check_size};
use super::intervals::Evidence;
use super::lanes::DAYS;
use super::machines::Machines;
use super::marks::Spacing;
use super::player::PlainPlayer;
use super::policy::{Policy, Setting};
use super::scores::{Score, scores};
use super::strategy::Strategy;
use super::tally::{PolicyTally, StatsTally, moments};
use super::totals::{Abandoned, DayTotals, PlayedDays};
use crate::engine::simd::MAX_LANES;
use crate::engine::stats::{merge_each, thousands};
use crate::engine::{Block, Experiment, TallyError};
use std::fmt;

const MOST_POLICIES: u64 = 64;
const LONGEST_SEASON: u64 = 100_000;
/// The most pulls in a season, and the most units that a day's prizes may come to. The tally squares
/// both a day's sums and a season's.
const MOST_SEASON_PULLS: u64 = 100_000_000_000;
const MOST_DAY_UNITS: i64 = 4_000_000_000_000_000;
/// The [work](Entrant::work_of_a_pull) of a block: some milliseconds.
const BLOCK_WORK: u64 = 1 << 22;
const MOST_BLOCK_DAYS: u64 = 1 << 12;
/// The most work of a full party. Beyond it a block is one vector of days, so that a run that is
/// cut short has some that have ended.
const PARTY_WORK: u64 = 1 << 28;

/// The experiment behind `tahur slots stats`. A trial is a day, which every policy plays with the
/// same machines and the same random number at each pull. The [module](super) has an example.
///
/// Its [margin](Experiment::margin) is that of the coins a day, for the policy with the widest.
pub struct Stats {
    pub(crate) bandit: Bandit,
    pub(crate) pulls: u32,
    pub(crate) season: u64,
    pub(crate) spacing: Spacing,
    pub(crate) entrants: Vec<Entrant>,
}

/// One of the policies that are compared.
pub(crate) struct Entrant {
    pub name: String,
    origin: PolicyOrigin,
}

enum PolicyOrigin {
    BuiltIn(Strategy),
    Custom(MakePlayer),
    Batch(BatchPolicy),
}

type MakePlayer = Box<dyn Fn(&Setting) -> Box<dyn PlainPlayer> + Send + Sync>;

impl Entrant {
    /// `None` for a user's policy.
    pub fn strategy(&self) -> Option<&Strategy> {
        match &self.origin {
            PolicyOrigin::BuiltIn(strategy) => Some(strategy),
            PolicyOrigin::Custom(_) | PolicyOrigin::Batch(_) => None,
        }
    }

    pub(super) fn version(&self) -> Option<&str> {
        match &self.origin {
            PolicyOrigin::Batch(policy) => Some(&policy.version),
            PolicyOrigin::BuiltIn(_) | PolicyOrigin::Custom(_) => None,
        }
    }

    fn plays_batches(&self) -> bool {
        matches!(self.origin, PolicyOrigin::Batch(_))
    }

    /// Whether it may carry anything from one day to the next.
    pub fn learns(&self) -> bool {
        match &self.origin {
            PolicyOrigin::BuiltIn(strategy) => strategy.algorithm == Algorithm::Learner,
            PolicyOrigin::Custom(_) => true,
            PolicyOrigin::Batch(_) => false,
        }
    }

    /// Roughly, in pulls of a quick policy. A user's policy counts as the slowest.
    fn work_of_a_pull(&self, machines: u64) -> u64 {
        match self.strategy() {
            Some(strategy) if strategy.algorithm.is_quick() => machines.div_ceil(64),
            _ if self.learns() => 10 * machines,
            _ => 2 * machines,
        }
    }
}

impl Stats {
    /// A comparison, as yet of no policy, over days of `pulls` pulls. A policy that learns starts
    /// afresh after each `season` of 1 to 100,000 days.
    pub fn new(machines: Machines, pulls: u32, season: u64) -> Result<Self, Error> {
        Self::on(Bandit::Table(machines), pulls, season)
    }

    /// The same on Bernoulli or Gaussian arms.
    pub fn on_arms(arms: Arms, pulls: u32, season: u64) -> Result<Self, Error> {
        let means = arms.fixed_means().unwrap_or_default();
        let stats = Self::on(Bandit::of(arms)?, pulls, season)?;
        stats.arcade().check_gaps(&means)?;
        Ok(stats)
    }

    fn on(bandit: Bandit, pulls: u32, season: u64) -> Result<Self, Error> {
        let most_pulls = MOST_DAY_UNITS / i64::from(bandit.setting(pulls)?.most_units());
        if i64::from(pulls) > most_pulls {
            return Err(Error::Size(format!(
                "prizes that are so large and so fine add up exactly over {most_pulls} pulls a day \
                 at most, not {pulls}"
            )));
        }
        check_size("days in a season", season, 1, LONGEST_SEASON)?;
        if season * u64::from(pulls) > MOST_SEASON_PULLS {
            let most = thousands(MOST_SEASON_PULLS / u64::from(pulls));
            return Err(Error::Size(format!(
                "a season of such long days has at most {most} of them"
            )));
        }
        Ok(Self { bandit, pulls, season, spacing: Spacing::Linear, entrants: Vec::new() })
    }

    /// With the points of the curves spaced so.
    #[must_use]
    pub fn curve(self, spacing: Spacing) -> Self {
        Self { spacing, ..self }
    }

    /// Adds a built-in policy. Refused if it cannot cope with the machines.
    pub fn strategy(self, strategy: Strategy) -> Result<Self, Error> {
        strategy.check(&self.setting())?;
        self.with(Entrant { name: strategy.to_string(), origin: PolicyOrigin::BuiltIn(strategy) })
    }

    /// Adds a policy of your own, which `make` builds anew for each season.
    pub fn policy<P: Policy + 'static>(
        self,
        name: &str,
        make: impl Fn(&Setting) -> P + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let origin = PolicyOrigin::Custom(Box::new(move |setting| Box::new(make(setting))));
        self.with(Entrant { name: name.into(), origin })
    }

    /// Adds a policy of your own that plays many days at once.
    pub fn batch_policy(self, policy: BatchPolicy) -> Result<Self, Error> {
        self.with(Entrant { name: policy.name().into(), origin: PolicyOrigin::Batch(policy) })
    }

    /// Gives the batch policies that were read back by name their players again.
    pub(crate) fn restore(&mut self, policies: &[BatchPolicy]) {
        for entrant in self.entrants.iter_mut().filter(|entrant| entrant.plays_batches()) {
            if let Some(policy) = policies.iter().find(|policy| policy.name() == entrant.name) {
                entrant.origin = PolicyOrigin::Batch(policy.clone());
            }
        }
    }

    /// The score of each policy, in the order in which they were added.
    pub fn scores(&self, tally: &StatsTally) -> Vec<Score> {
        scores(self.names(), &self.evidence(&self.arcade(), tally))
    }

    /// The constant of `ln t` in Lai and Robbins's lower bound on the regret of any policy that is good
    /// on all such arms. `None` unless they are Bernoulli or Gaussian, with fixed means.
    pub fn lai_robbins(&self) -> Option<f64> {
        self.bandit.lai_robbins()
    }

    pub(crate) fn setting(&self) -> Setting {
        self.bandit.setting(self.pulls).expect("the setting was checked")
    }

    pub(super) fn evidence<'a>(
        &self,
        arcade: &'a Arcade,
        tally: &'a StatsTally,
    ) -> Vec<Evidence<'a>> {
        let of_entrant = |(entrant, tally): (&Entrant, _)| {
            Evidence::new(arcade, tally, entrant.strategy().map(|strategy| strategy.algorithm))
        };
        self.entrants.iter().zip(&tally.policies).map(of_entrant).collect()
    }

    fn with(mut self, entrant: Entrant) -> Result<Self, Error> {
        check_size("policies", self.entrants.len() as u64 + 1, 1, MOST_POLICIES)?;
        if self.names().any(|name| name == entrant.name) {
            return Err(Error::Policy(format!("the policy {} is named twice", entrant.name)));
        }
        self.entrants.push(entrant);
        Ok(self)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.entrants.iter().map(|entrant| entrant.name.as_str())
    }

    /// Made when needed, which takes microseconds, so that a sweep can hold many experiments.
    pub(crate) fn arcade(&self) -> Arcade<'_> {
        Arcade::new(&self.bandit, self.pulls, self.spacing)
    }

    pub(crate) fn has_seasons(&self) -> bool {
        self.entrants.iter().any(Entrant::learns)
    }

    /// Plays a block's days: season by season if the entrant learns, and otherwise all together.
    pub(crate) fn play(
        &self,
        entrant: &Entrant,
        arcade: &Arcade,
        block: &Block,
    ) -> impl Iterator<Item = Result<PlayedDays, Abandoned>> {
        let length = if entrant.learns() { self.season } else { block.len().max(1) as u64 };
        block.trials().step_by(length as usize).map(move |first| {
            let days = first..block.trials().end.min(first + length);
            match &entrant.origin {
                PolicyOrigin::BuiltIn(strategy) => strategy.algorithm.play(arcade, block, days),
                PolicyOrigin::Batch(policy) => policy.play(arcade, block, days),
                PolicyOrigin::Custom(make) => {
                    let mut played = PlayedDays::new(arcade);
                    make(&arcade.setting).play(arcade, block, days, &mut played)?;
                    Ok(played)
                }
            }
        })
    }

    fn tally_of(&self, block: &Block) -> Result<StatsTally, Abandoned> {
        let arcade = self.arcade();
        let mut policies = Vec::new();
        let mut earlier_days: Vec<Vec<DayTotals>> = Vec::new();
        for entrant in &self.entrants {
            let mut tally = PolicyTally::default();
            let mut days = Vec::new();
            for played in self.play(entrant, &arcade, block) {
                let played = played?;
                tally.merge(PolicyTally::of(&played, entrant.learns(), &arcade));
                days.extend(played.days);
            }
            tally.sketch(&days);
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
            .field("machines", &self.bandit)
            .field("policies", &Vec::from_iter(self.names()))
            .finish_non_exhaustive()
    }
}

impl Experiment for Stats {
    type Tally = StatsTally;

    fn block_size(&self) -> u64 {
        let machines = self.bandit.machines() as u64;
        let pull_work: u64 = self.entrants.iter().map(|it| it.work_of_a_pull(machines)).sum();
        let day_work = pull_work.max(1) * u64::from(self.pulls);
        let days_together = if self.entrants.iter().all(Entrant::learns) {
            1
        } else if DAYS as u64 * day_work <= PARTY_WORK {
            DAYS as u64
        } else {
            MAX_LANES as u64
        };
        let days = if self.entrants.iter().any(Entrant::plays_batches) {
            BatchPolicy::days(machines, self.pulls)
        } else {
            (BLOCK_WORK / day_work).clamp(1, MOST_BLOCK_DAYS).next_multiple_of(days_together)
        };
        if self.has_seasons() { days.next_multiple_of(self.season) } else { days }
    }

    fn stream(&self) -> u32 {
        STREAM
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
        let arcade = self.arcade();
        let policies = self.evidence(&arcade, tally);
        let margin_of = |policy: usize| {
            let coins = policies.get(policy).and_then(Evidence::coins);
            let with_interval = coins.filter(|coins| coins.interval.is_some());
            with_interval.map_or(f64::INFINITY, |coins| coins.margin() * arcade.coin_unit)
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

//! Policies compared on the same days.

use super::day::{Arcade, Day, Results};
use super::error::check_size;
use super::strategy::Kind;
use super::tally::{PolicyTally, StatsTally, moments};
use super::{Error, Machines, Policy, Setting, Strategy, lanes};
use crate::engine::stats::merge_each;
use crate::engine::{Block, Experiment, TallyError};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::ops::Range;

type Maker = Box<dyn Fn(&Setting) -> Box<dyn Policy> + Send + Sync>;

enum Player {
    BuiltIn(Strategy),
    Custom(Maker),
}

impl Player {
    /// Whether it may carry anything from one day to the next.
    fn learns(&self) -> bool {
        !matches!(self, Self::BuiltIn(strategy) if strategy.kind != Kind::Learner)
    }
}

/// The experiment behind `tahur slots stats`. A trial is a day, which every policy plays with the
/// same order of machines and the same random number at each pull. The [module](super) has an example.
pub struct Stats {
    pub(crate) machines: Machines,
    pub(super) arcade: Arcade,
    pub(crate) season: u64,
    pub(super) names: Vec<String>,
    players: Vec<Player>,
}

impl Stats {
    /// A comparison, as yet of no policy, over days of `pulls` pulls. A policy that learns starts
    /// afresh after each `season` of 1 to 100,000 days.
    pub fn new(machines: Machines, pulls: u32, season: u64) -> Result<Self, Error> {
        check_size("days in a season", season, 1, 100_000)?;
        let arcade = Arcade::new(&machines, Setting::known(machines.clone(), pulls)?);
        Ok(Self { machines, arcade, season, names: Vec::new(), players: Vec::new() })
    }

    /// Adds a built-in policy. Refused if it cannot cope with the table.
    pub fn strategy(self, strategy: Strategy) -> Result<Self, Error> {
        strategy.policy(&self.arcade.setting)?;
        self.with(strategy.to_string(), Player::BuiltIn(strategy))
    }

    /// Adds a policy of your own, which `make` builds anew for each season.
    pub fn policy<P: Policy + 'static>(
        self,
        name: &str,
        make: impl Fn(&Setting) -> P + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        self.with(name.into(), Player::Custom(Box::new(move |setting| Box::new(make(setting)))))
    }

    fn with(mut self, name: String, player: Player) -> Result<Self, Error> {
        check_size("policies", self.players.len() as u64 + 1, 1, 64)?;
        if self.names.contains(&name) {
            return Err(Error::Policy(format!("the policy {name} is named twice")));
        }
        self.names.push(name);
        self.players.push(player);
        Ok(self)
    }

    pub(crate) fn pulls(&self) -> u32 {
        self.arcade.setting.pulls()
    }

    pub(crate) fn has_seasons(&self) -> bool {
        self.players.iter().any(Player::learns)
    }

    /// Plays days that are one season if the player learns.
    fn play(&self, player: &Player, block: &Block, numbers: Range<u64>, in_lanes: bool) -> Results {
        let (arcade, mut results) = (&self.arcade, Results::default());
        let mut days: Vec<_> =
            numbers.map(|number| Day::new(self.machines.len(), block.seed, number)).collect();
        // Fewer days would leave most lanes idle.
        let in_lanes = in_lanes && days.len() >= 4;
        let mut policy = match player {
            Player::BuiltIn(strategy) if in_lanes && lanes::has_kernel(strategy.kind, arcade) => {
                lanes::play(block.backend, strategy.kind, arcade, &mut days, &mut results);
                return results;
            }
            Player::BuiltIn(strategy) => {
                strategy.policy(&arcade.setting).expect("checked when it was added")
            }
            Player::Custom(make) => make(&arcade.setting),
        };
        days.into_iter().for_each(|day| arcade.play(&mut *policy, day, &mut results));
        results
    }

    /// Runs a block, with or without the lane kernels.
    #[doc(hidden)]
    pub fn run_with(&self, block: &Block, tally: &mut StatsTally, in_lanes: bool) {
        let most_coins =
            self.arcade.coins[self.arcade.coins.len() - 1] * i64::from(self.arcade.setting.pulls());
        let scale = (most_coins.ilog2() + 1).saturating_sub(20);
        let (mut policies, mut coins) = (Vec::new(), Vec::<Vec<i64>>::new());
        for player in &self.players {
            let (mut total, mut own) = (PolicyTally::default(), Vec::new());
            let stretch = if player.learns() { self.season } else { block.len() as u64 };
            for first in block.trials().step_by(stretch as usize) {
                let results = self.play(
                    player,
                    block,
                    first..block.trials().end.min(first + stretch),
                    in_lanes,
                );
                total.merge(PolicyTally::of(&results, player.learns(), scale));
                own.extend(results.coins);
            }
            for (other, theirs) in self.players.iter().zip(&coins) {
                let leads: Vec<_> =
                    own.iter().zip(theirs).map(|(own, theirs)| own - theirs).collect();
                total.leads.push(moments(
                    &leads,
                    if player.learns() || other.learns() { self.season as usize } else { 1 },
                ));
            }
            policies.push(total);
            coins.push(own);
        }
        self.merge(tally, StatsTally { policies });
    }
}

impl fmt::Debug for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Stats")
            .field("machines", &self.machines)
            .field("policies", &self.names)
            .finish_non_exhaustive()
    }
}

impl Experiment for Stats {
    type Tally = StatsTally;

    /// Each day has its own streams, so the size of a block changes no result.
    fn block_size(&self) -> u64 {
        // The rough cost of a pull, where the quickest kernels cost 1.
        let cost = |player: &Player| match player {
            Player::BuiltIn(strategy) if lanes::has_kernel(strategy.kind, &self.arcade) => {
                if strategy.kind == Kind::Thompson {
                    16
                } else {
                    1
                }
            }
            _ => 8 * self.machines.len() as u64,
        };
        let work: u64 = self.players.iter().map(cost).sum();
        let days =
            ((1 << 22) / (work.max(1) * u64::from(self.arcade.setting.pulls()))).min(1 << 12);
        if self.has_seasons() {
            (days / self.season).max(1) * self.season
        } else if work == self.players.len() as u64 {
            days.max(1).next_multiple_of(lanes::DAYS as u64)
        } else {
            days.max(1)
        }
    }

    fn run(&self, block: &Block, tally: &mut StatsTally) {
        self.run_with(block, tally, true);
    }

    fn merge(&self, total: &mut StatsTally, part: StatsTally) {
        merge_each(&mut total.policies, part.policies, PolicyTally::merge);
    }

    fn check(&self, tally: &StatsTally, trials: u64) -> Result<(), TallyError> {
        let is_whole = |(earlier, policy): (usize, &PolicyTally)| {
            let mut sums = [&policy.coins, &policy.best_pulls, &policy.daily]
                .into_iter()
                .chain(&policy.curve)
                .chain(&policy.leads);
            policy.curve.len() == self.arcade.marks.len()
                && policy.leads.len() == earlier
                && sums.all(|sums| sums.n == trials)
        };
        let policies = if trials == 0 { 0 } else { self.players.len() };
        TallyError::unless_counts(
            tally.policies.len() == policies && tally.policies.iter().enumerate().all(is_whole),
        )
    }
}

#[derive(Serialize, Deserialize)]
struct Parameters {
    policies: Vec<String>,
    machines: Machines,
    pulls: u32,
    season: u64,
}

impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let parameters = Parameters {
            policies: self.names.clone(),
            machines: self.machines.clone(),
            pulls: self.pulls(),
            season: self.season,
        };
        parameters.serialize(serializer)
    }
}

/// A policy of your own is serialised as its name alone, so it cannot be read back.
impl<'de> Deserialize<'de> for Stats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Parameters::deserialize(deserializer)?;
        let build = || {
            let stats = Self::new(stored.machines, stored.pulls, stored.season)?;
            stored.policies.iter().try_fold(stats, |stats, name| stats.strategy(name.parse()?))
        };
        build().map_err(serde::de::Error::custom)
    }
}

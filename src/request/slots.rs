//! The run of `tahur slots`.

use super::preparing::{Context, Prepared, at_most, one_at_most};
use super::{Result, refuse, text};
use crate::input::{machines, rewards};
use crate::slots::{Arms, Machines, Spacing, Stats, Strategy};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// Policies compared on the same days.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SlotsStats {
    /// Plays this many days.
    #[serde(with = "text")]
    pub days: Option<u64>,
    /// The name of each [`Strategy`], or several with commas between them, or `all`. By default
    /// `random`, `ucb1` and `likelihood`, or `thompson` for the last where there is no table.
    #[serde(with = "text")]
    pub policy: Vec<String>,
    /// A CSV file with a row for each machine. By default [`Machines::stand_in`].
    pub machines: Option<PathBuf>,
    /// A CSV log of pulls, whose frequencies are the table.
    pub rewards: Option<PathBuf>,
    /// If that has a row for each pull, the column that says which machine was pulled.
    pub machine_column: Option<String>,
    /// And the column of rewards.
    pub reward_column: Option<String>,
    /// The columns of the log to leave out, each a name or several with commas between them.
    #[serde(with = "text")]
    pub skip: Vec<String>,
    /// Bernoulli or Gaussian machines, in place of a table.
    #[serde(with = "text")]
    pub arms: Option<Arms>,
    /// The standard deviation of Gaussian arms: 1 by default.
    #[serde(with = "text")]
    pub sd: Option<f64>,
    /// How the points of the curves lie through the day: evenly by default.
    #[serde(with = "text")]
    pub curve: Option<Spacing>,
    /// The pulls in a day: 1,000 by default.
    #[serde(with = "text")]
    pub pulls: u64,
    /// The days after which the learner forgets everything: 50 by default.
    #[serde(with = "text")]
    pub season: u64,
}

impl Default for SlotsStats {
    fn default() -> Self {
        Self {
            days: None,
            policy: Vec::new(),
            machines: None,
            rewards: None,
            machine_column: None,
            reward_column: None,
            skip: Vec::new(),
            arms: None,
            sd: None,
            curve: None,
            pulls: 1000,
            season: 50,
        }
    }
}

impl SlotsStats {
    pub(super) fn prepare(&mut self, context: &mut Context) -> Result<Prepared> {
        let no_policy = self.comparison(context)?.curve(self.curve.unwrap_or_default());
        let stats = self.with_policies(no_policy, context)?;
        self.policy = vec![Vec::from_iter(stats.names()).join(",")];
        Ok(Prepared::new(stats, context.counted(self.days, "--days")?))
    }

    /// As yet of no policy.
    fn comparison(&self, context: &mut Context) -> Result<Stats> {
        one_at_most([
            ("--arms", self.arms.is_some()),
            ("--rewards", self.rewards.is_some()),
            ("--machines", self.machines.is_some()),
        ])?;
        let columns = rewards::LogColumns {
            machine: self.machine_column.clone(),
            reward: self.reward_column.clone(),
            skip: self.skip.iter().flat_map(|names| names.split(',')).map(String::from).collect(),
        };
        if self.rewards.is_none() && columns != rewards::LogColumns::default() {
            return refuse(
                "--machine-column, --reward-column and --skip are for the log of --rewards",
            );
        }
        if self.sd.is_some() && self.arms.as_ref().is_none_or(|arms| arms.sd.is_none()) {
            return refuse("--sd is for Gaussian arms, as in --arms gaussian:1,0");
        }

        let pulls = at_most(100_000_000, "--pulls", self.pulls)?;
        if let Some(arms) = self.arms.clone() {
            let arms = self.sd.into_iter().try_fold(arms, Arms::with_sd)?;
            return Ok(Stats::on_arms(arms, pulls, self.season)?);
        }
        let table = match (&self.machines, &self.rewards) {
            (Some(path), _) => context.read(path, |source| Ok(machines::read(source)?))?,
            (_, Some(path)) => context.read(path, |source| Ok(rewards::read(source, &columns)?))?,
            (None, None) => Machines::stand_in(),
        };
        Ok(Stats::new(table, pulls, self.season)?)
    }

    fn with_policies(&self, mut stats: Stats, context: &mut Context) -> Result<Stats> {
        let setting = stats.setting();
        if self.policy.is_empty() {
            let strongest = setting.table().map_or(Strategy::THOMPSON, |_| Strategy::LIKELIHOOD);
            let usual = [Strategy::RANDOM, "ucb1".parse()?, strongest];
            return Ok(usual.into_iter().try_fold(stats, Stats::strategy)?);
        }
        for name in self.policy.join(",").split(',') {
            if let Some(own) = context.options.policies.iter().find(|own| own.name() == name) {
                if Strategy::all().any(|built_in| built_in.to_string() == name) {
                    return refuse(format!("{name} is a built-in policy; give yours another name"));
                }
                stats = stats.batch_policy(own.clone())?;
            } else if name.trim().eq_ignore_ascii_case("all") {
                for strategy in Strategy::all() {
                    match strategy.check(&setting) {
                        Ok(()) => stats = stats.strategy(strategy)?,
                        Err(error) => context.warn(format!("left out: {error}")),
                    }
                }
            } else {
                stats = stats.strategy(name.parse()?)?;
            }
        }
        Ok(stats)
    }
}

//! The stored form of a comparison.

use super::arms::Arms;
use super::bandit::Bandit;
use super::batch::BatchPolicy;
use super::error::Error;
use super::machines::Machines;
use super::marks::Spacing;
use super::stats::Stats;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;

/// It has either `machines` or `arms`.
#[derive(Serialize, Deserialize)]
struct StoredComparison {
    policies: Vec<String>,
    /// The version of each of them that is a user's batch policy.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    policy_versions: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "as_it_stands")]
    machines: Option<Machines>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arms: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sd: Option<f64>,
    pulls: u32,
    season: u64,
    #[serde(default, skip_serializing_if = "Spacing::is_linear")]
    curve: Spacing,
}

/// A stored tally is of the table as it stands, with any prizes that nobody pays.
fn as_it_stands<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Machines>, D::Error> {
    Machines::deserialize_as_it_stands(deserializer).map(Some)
}

impl StoredComparison {
    fn into_stats(self) -> Result<Stats, Error> {
        let no_policy = match (self.machines, self.arms) {
            (Some(machines), None) => Stats::new(machines, self.pulls, self.season),
            (None, Some(text)) => {
                let arms = self.sd.into_iter().try_fold(text.parse()?, Arms::with_sd)?;
                Stats::on_arms(arms, self.pulls, self.season)
            }
            _ => Err(Error::Table("expected either machines or arms".into())),
        };
        let mut stats = no_policy?.curve(self.curve);
        for name in self.policies {
            stats = if let Some(version) = self.policy_versions.get(&name) {
                stats.batch_policy(BatchPolicy::only_named(&name).version(version))?
            } else {
                stats.strategy(name.parse()?)?
            };
        }
        Ok(stats)
    }
}

impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let arms = match &self.bandit {
            Bandit::Table(_) => None,
            Bandit::Arms(arms) => Some(arms),
        };
        let mut policy_versions = BTreeMap::new();
        for entrant in &self.entrants {
            if let Some(version) = entrant.version() {
                policy_versions.insert(entrant.name.clone(), version.into());
            }
        }
        let parameters = StoredComparison {
            policy_versions,
            policies: self.names().map(String::from).collect(),
            machines: self.bandit.table().cloned(),
            arms: arms.map(Arms::to_string),
            sd: arms.and_then(|arms| arms.sd),
            pulls: self.pulls,
            season: self.season,
            curve: self.spacing,
        };
        parameters.serialize(serializer)
    }
}

/// A policy of your own is serialised as its name alone. A [`Policy`](super::Policy) cannot be read
/// back. A [`BatchPolicy`] can, for reporting and merging; asked to play, it stops its run.
impl<'de> Deserialize<'de> for Stats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredComparison::deserialize(deserializer)?.into_stats().map_err(serde::de::Error::custom)
    }
}

//! Which trials a stored run holds.

use crate::engine::findings::thousands;
use crate::engine::progress::{Goal, Shard};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The first so many trials of one shard of one seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// `None` for an enumeration, which no seed changes.
    pub seed: Option<u64>,
    pub shard: Shard,
    pub goal: Goal,
    pub trials: u64,
    /// Whether it reached its goal or, having none, used up its time.
    pub finished: bool,
}

impl Part {
    /// Why a run cannot go on from here to `goal`, if it cannot.
    pub fn objection(&self, goal: Goal, block_size: u64) -> Option<&'static str> {
        match (self.goal, goal) {
            (Goal::Trials(stored), Goal::Trials(asked)) if asked < stored => Some("a larger count"),
            (Goal::Precision(stored), Goal::Precision(asked)) if asked > stored => {
                Some("a finer precision")
            }
            (_, Goal::Trials(asked)) if self.shard.share(asked, block_size) < self.trials => {
                Some("a larger count")
            }
            _ => None,
        }
    }

    /// The goal that reproduces it: its own if it was met, and otherwise the count that was reached.
    pub(super) fn reached(&self) -> Goal {
        if self.finished && self.goal != Goal::Open {
            self.goal
        } else {
            Goal::Trials(self.trials.saturating_mul(self.shard.count))
        }
    }

    fn count(&self) -> Option<u64> {
        if let Goal::Trials(count) = self.goal { Some(count) } else { None }
    }

    fn name(&self) -> String {
        let shard =
            if self.shard == Shard::WHOLE { "the run".into() } else { self.shard.to_string() };
        self.seed.map_or(shard.clone(), |seed| format!("{shard} of seed {seed}"))
    }
}

/// Parts that share no trial, by seed and then by shard number.
#[derive(Default)]
pub(super) struct Work(BTreeMap<Option<u64>, BTreeMap<u64, Part>>);

impl Work {
    pub fn add(&mut self, part: Part) -> Result<(), String> {
        let shards = self.0.entry(part.seed).or_default();
        let split_otherwise =
            shards.values().next().filter(|other| other.shard.count != part.shard.count);
        if let Some(other) = split_otherwise.or(shards.get(&part.shard.index)) {
            return Err(format!(
                "{} overlaps {}, which is already counted",
                part.name(),
                other.name()
            ));
        }
        shards.insert(part.shard.index, part);
        Ok(())
    }

    /// What is missing or unfinished, in words.
    pub fn gaps(&self, block_size: u64) -> Vec<String> {
        let mut gaps = Vec::new();
        for shards in self.0.values() {
            let Some(first) = shards.values().next() else { continue };
            let count = shards.values().filter_map(Part::count).max();
            for shard in (0..first.shard.count).map(|index| Shard { index, ..first.shard }) {
                let (name, share) = (
                    Part { shard, ..*first }.name(),
                    count.map(|count| shard.share(count, block_size)),
                );
                gaps.extend(match shards.get(&shard.index) {
                    None => Some(format!("{name} is missing")),
                    Some(part)
                        if !part.finished || share.is_some_and(|share| part.trials < share) =>
                    {
                        let of = share
                            .map(|share| format!(" of {}", thousands(share)))
                            .unwrap_or_default();
                        Some(format!("{name} is unfinished ({}{of} done)", thousands(part.trials)))
                    }
                    Some(_) => None,
                });
            }
        }
        gaps
    }

    /// The parts. With `join`, the shards of a seed become one run if together they are its start.
    pub fn into_parts(self, block_size: u64, join: bool) -> Vec<Part> {
        let parts = self.0.into_values().flat_map(|shards| {
            let parts: Vec<_> = shards.into_values().collect();
            let trials = parts.iter().fold(0, |total: u64, part| total.saturating_add(part.trials));
            let is_start = parts.iter().all(|part| {
                part.shard.count == parts.len() as u64
                    && part.shard.share(trials, block_size) == part.trials
            });
            match parts.iter().max_by_key(|part| part.count()) {
                Some(&last) if join && is_start => vec![Part {
                    shard: Shard::WHOLE,
                    trials,
                    finished: parts.iter().all(|part| part.finished),
                    ..last
                }],
                _ => parts,
            }
        });
        parts.collect()
    }
}

/// Whether `new` holds every trial of `old`.
pub(super) fn covers(new: &[Part], old: &[Part], block_size: u64) -> bool {
    old.iter().all(|old| {
        let same_seed = || new.iter().filter(|new| new.seed == old.seed);
        let holds = |new: &Part| {
            new.shard == old.shard && new.trials >= old.trials
                || new.shard == Shard::WHOLE
                    && old.shard.share(new.trials, block_size) >= old.trials
        };
        let holds_share = |new: &&Part| new.trials >= new.shard.share(old.trials, block_size);
        same_seed().any(holds)
            || old.shard == Shard::WHOLE
                && same_seed().next().is_some_and(|first| {
                    same_seed().filter(holds_share).count() as u64 == first.shard.count
                })
    })
}

/// What people should know of a run's parts. An enumeration has `population` trials.
pub(super) fn labels(
    parts: &[Part],
    population: Option<u64>,
    block_size: u64,
) -> Vec<(&'static str, String)> {
    let mut seeds: Vec<_> =
        parts.iter().filter_map(|part| part.seed).map(|seed| seed.to_string()).collect();
    seeds.dedup();
    let mut labels = Vec::from_iter(
        (!seeds.is_empty())
            .then(|| (if seeds.len() > 1 { "seeds" } else { "seed" }, seeds.join(", "))),
    );
    let gaps = match parts {
        [part] if part.shard != Shard::WHOLE => {
            labels.push((
                "shard",
                format!(
                    "{}/{}, which is only a part of the run",
                    part.shard.index, part.shard.count
                ),
            ));
            Vec::from_iter((!part.finished).then(|| "the shard is unfinished".to_owned()))
        }
        [part] if part.goal == Goal::Open => Vec::new(),
        _ => {
            let mut work = Work::default();
            parts
                .iter()
                .try_for_each(|&part| work.add(part))
                .map_or_else(|overlap| vec![overlap], |()| work.gaps(block_size))
        }
    };
    if let [first, others @ ..] = &gaps[..] {
        let more = if others.is_empty() {
            String::new()
        } else {
            format!(", and {} more", thousands(others.len()))
        };
        labels.push(match population {
            Some(_) => (
                "incomplete",
                format!("{first}{more}; part of an enumeration is neither exact nor a fair sample"),
            ),
            None => ("partial", format!("{first}{more}")),
        });
    }
    labels
}

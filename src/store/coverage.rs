//! Which trials some portions hold between them, and which they lack.

use super::portion::{Portion, total_trials};
use super::{Difference, Gap};
use crate::engine::Shard;
use std::collections::BTreeMap;

/// Portions that share no trial, by seed and then by shard number.
#[derive(Default)]
pub(super) struct Coverage(BTreeMap<Option<u64>, BTreeMap<u64, Portion>>);

impl Coverage {
    pub fn add(&mut self, portions: &[Portion]) -> Result<(), Difference> {
        for portion in portions {
            let shards = self.0.entry(portion.seed).or_default();
            let split = shards.values().next().map(|other| other.shard.count);
            let is_split_otherwise = split.is_some_and(|count| count != portion.shard.count);
            if is_split_otherwise || shards.insert(portion.shard.index, *portion).is_some() {
                return Err(Difference::Overlap);
            }
        }
        Ok(())
    }

    pub fn seeds(&self) -> usize {
        self.0.len()
    }

    /// The portions in order. With `join`, the shards of a seed become one portion if together they
    /// are the start of its run.
    pub fn into_portions(self, block_size: u64, join: bool) -> Vec<Portion> {
        let mut portions = Vec::new();
        for shards in self.0.into_values() {
            let shards: Vec<_> = shards.into_values().collect();
            match joined(&shards, block_size) {
                Some(whole) if join => portions.push(whole),
                _ => portions.extend(shards),
            }
        }
        portions
    }
}

fn joined(shards: &[Portion], block_size: u64) -> Option<Portion> {
    let trials = total_trials(shards);
    let holds_its_share = |portion: &Portion| {
        portion.shard.count == shards.len() as u64
            && portion.shard.share(trials, block_size) == portion.trials
    };
    let furthest = shards.iter().max_by_key(|portion| portion.goal.count())?;
    let reaches_goal = furthest.goal.count().is_none_or(|count| trials >= count);
    let finished = reaches_goal && shards.iter().all(|portion| portion.finished);
    let whole = Portion { shard: Shard::WHOLE, trials, finished, ..*furthest };
    shards.iter().all(holds_its_share).then_some(whole)
}

/// The shards of each seed, of portions in order.
pub(super) fn by_seed(portions: &[Portion]) -> impl Iterator<Item = &[Portion]> {
    portions.chunk_by(|a, b| a.seed == b.seed)
}

/// The count that the shards of a seed are run to, if they have one.
pub(super) fn count_of(shards: &[Portion]) -> Option<u64> {
    shards.iter().filter_map(|portion| portion.goal.count()).max()
}

/// What is missing or unfinished among portions in order.
pub(super) fn gaps(portions: &[Portion], block_size: u64) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for shards in by_seed(portions) {
        let count = count_of(shards);
        let mut present = shards.iter().peekable();
        for index in 0..shards[0].shard.count {
            let shard = Shard { index, ..shards[0].shard };
            let wanted = count.map(|count| shard.share(count, block_size));
            let portion = present.next_if(|portion| portion.shard == shard);
            let is_done = |portion: &Portion| portion.finished && Some(portion.trials) >= wanted;
            if !portion.is_some_and(is_done) {
                let done = portion.map(|portion| portion.trials);
                gaps.push(Gap { seed: shards[0].seed, shard, done, wanted });
            }
        }
    }
    gaps
}

/// Whether `new` holds every trial of `old`.
pub(super) fn covers(new: &[Portion], old: &[Portion], block_size: u64) -> bool {
    old.iter().all(|old| {
        let same_seed = || new.iter().filter(|new| new.seed == old.seed);
        let holds_it_alone = |new: &Portion| match new.shard {
            shard if shard == old.shard => new.trials >= old.trials,
            Shard::WHOLE => old.shard.share(new.trials, block_size) >= old.trials,
            _ => false,
        };
        let holds_its_share =
            |new: &&Portion| new.trials >= new.shard.share(old.trials, block_size);
        let are_all_shards = |first: &Portion| {
            same_seed().filter(holds_its_share).count() as u64 == first.shard.count
        };
        same_seed().any(holds_it_alone)
            || old.shard == Shard::WHOLE && same_seed().next().is_some_and(are_all_shards)
    })
}

//! Joining shards, and pooling runs of different seeds. One run is in memory at a time.

use super::coverage::{Coverage, covers, gaps};
use super::folder::{self, Folder};
use super::ledger::Ledger;
use super::portion::Counting;
use super::run_file::{self, RunFile};
use super::{Difference, Error, Results, Storable};
use crate::engine::progress::Checkpoint;
use std::path::{Path, PathBuf};

/// Stored runs of one experiment, to be made into one. The [module](super) has an example.
///
/// All the shards of a seed merge to the single run, which can then be continued. Runs of different
/// seeds are pooled. Runs that overlap are refused.
#[derive(Clone, Debug)]
pub struct Merge {
    folders: Vec<PathBuf>,
    allows_gaps: bool,
}

/// The runs that some folders stand for.
pub(super) struct Sources {
    /// At least one.
    pub runs: Vec<PathBuf>,
    /// The folders that stood for their shards, and may hold a run of their own as well.
    parents: Vec<PathBuf>,
}

impl Merge {
    /// The runs in `folders`. A folder stands for its shards, if it has any.
    pub fn of(folders: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        Self { folders: folders.into_iter().map(Into::into).collect(), allows_gaps: false }
    }

    /// Merges what there is, though shards are missing or unfinished. The result then says so.
    #[must_use]
    pub fn partial(self) -> Self {
        Self { allows_gaps: true, ..self }
    }

    /// Merges the runs into the folder `out`, which may be one of the given ones.
    pub fn write<'a, E: Storable>(
        &self,
        experiment: &'a E,
        out: impl AsRef<Path>,
    ) -> Result<Results<'a, E>, Error> {
        let sources = self.sources()?;
        let (ledger, mut total) = add_up(experiment, &sources.runs)?;
        let block_size = Counting::of(experiment).block_size;
        let gaps = gaps(&ledger.portions, block_size);
        if !gaps.is_empty() && !self.allows_gaps {
            return Err(Error::Incomplete(gaps));
        }
        if ledger.portions.len() > 1 {
            // It cannot be continued, so its short blocks need not be kept apart.
            let trials = total.trials;
            total = Checkpoint {
                trials,
                whole_blocks: total.into_tally(experiment),
                short_block: None,
            };
        }

        let check_nothing_is_lost = |folder: &Path| match RunFile::find_in(folder)? {
            Some(old) if old.expect(experiment).is_err() => Err(old.refusal(Difference::Unmerged)),
            Some(old) if !covers(&ledger.portions, old.portions(), block_size) => {
                Err(old.refusal(Difference::Unmerged))
            }
            _ => Ok(()),
        };
        for parent in &sources.parents {
            check_nothing_is_lost(parent)?;
        }
        let folder = self.claim(out.as_ref())?;
        check_nothing_is_lost(folder.path())?;

        folder.save(&|file| run_file::write(experiment, &ledger, &total, file))?;
        let results =
            Results { experiment, tally: total.into_tally(experiment), ledger, stop: None };
        folder.publish(&results.report())?;
        Ok(results)
    }

    pub(super) fn sources(&self) -> Result<Sources, Error> {
        let mut sources = Sources { runs: Vec::new(), parents: Vec::new() };
        for folder in &self.folders {
            let shards = folder::shards_in(folder)?;
            if shards.is_empty() {
                sources.runs.push(folder.clone());
            } else {
                sources.runs.extend(shards);
                sources.parents.push(folder.clone());
            }
        }
        if sources.runs.is_empty() { Err(Error::NothingToMerge) } else { Ok(sources) }
    }

    /// One of the given folders may hold anything beside its shards, unless that would be replaced.
    fn claim(&self, out: &Path) -> Result<Folder, Error> {
        let is_out = |folder: &PathBuf| matches!((folder.canonicalize(), out.canonicalize()), (Ok(one), Ok(other)) if one == other);
        let is_in_place = self.folders.iter().any(is_out);
        Folder::claim(out, &|name| is_in_place && !folder::could_be_published(name))
    }
}

fn add_up<E: Storable>(
    experiment: &E,
    runs: &[PathBuf],
) -> Result<(Ledger, Checkpoint<E::Tally>), Error> {
    let counting = Counting::of(experiment);
    let mut coverage = Coverage::default();
    let mut total = Checkpoint::<E::Tally>::default();
    let mut command = None;
    for run in runs {
        let file = folder::run_in(run)?;
        file.expect(experiment)?;
        coverage.add(file.portions()).map_err(|overlap| file.refusal(overlap))?;
        // A numbered trial, such as a case of a sweep, is the same trial under any seed.
        if counting.population.is_some() && coverage.seeds() > 1 {
            return Err(file.refusal(Difference::Seed));
        }
        let checkpoint = file.checkpoint(experiment)?;
        let trials = total.trials.checked_add(checkpoint.trials);
        total.trials = trials.ok_or_else(|| file.refusal(Difference::LargerCount))?;
        experiment.merge(&mut total.whole_blocks, checkpoint.whole_blocks);
        if let Some(short_block) = checkpoint.short_block {
            experiment.merge(total.short_block.get_or_insert_default(), short_block);
        }
        command.get_or_insert_with(|| file.ledger().command);
    }
    // The shards of a hunt each learn on their own, so together they are not the single run.
    let are_one_run = !experiment.is_chained() || counting.population.is_some();
    let portions = coverage.into_portions(counting.block_size, are_one_run);
    Ok((Ledger { command: command.unwrap_or_default(), portions }, total))
}

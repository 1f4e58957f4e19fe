//! Joining shards, and pooling runs of different seeds. One run is in memory at a time.

use super::any::{AnyCheckpoint, AnyExperiment, AnyTally};
use super::coverage::{Coverage, covers, gaps, join, of_the_same_seed};
use super::folder::{self, Folder};
use super::ledger::Ledger;
use super::portion::{Portion, shards};
use super::reading::{AnyResults, portions_of_shards};
use super::run_file::{self, RunFile};
use super::{Difference, Error, Results, Storable, recognising};
use crate::engine::Experiment;
use std::path::{Path, PathBuf};

/// Stored runs of one experiment, to be made into one. The [module](super) has an example.
///
/// All the shards of a seed merge to the single run, which can then be continued. Runs of different
/// seeds are pooled. Runs that overlap are refused.
#[derive(Clone, Debug)]
pub struct Merge {
    pub(crate) paths: Vec<PathBuf>,
    allows_gaps: bool,
}

/// The runs that some paths stand for.
#[derive(Default)]
struct Sources {
    /// At least one.
    runs: Vec<PathBuf>,
    /// The folders that stood for their shards, and may hold a run of their own as well.
    parents: Vec<PathBuf>,
}

impl Merge {
    /// The runs at `paths`, each a folder or a `run.json`. A folder stands for its shards, if it has
    /// any and their merge has not been taken further since.
    pub fn of(paths: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), allows_gaps: false }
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
        let (tally, ledger) = self.write_as(experiment, out.as_ref())?;
        Ok(Results { experiment, tally: tally.into_inner(), ledger, stop: None })
    }

    /// The same for runs of any built-in kind.
    pub(crate) fn write_any(&self, out: &Path) -> Result<AnyResults, Error> {
        let experiment = self.pooled_experiment()?;
        let (tally, ledger) = self.write_as(&*experiment, out)?;
        Ok(AnyResults { experiment, tally, ledger })
    }

    /// The experiment of all the runs together.
    fn pooled_experiment(&self) -> Result<Box<dyn AnyExperiment>, Error> {
        let mut pooled: Option<Box<dyn AnyExperiment>> = None;
        for path in &self.paths {
            let shards = shards_at(path)?;
            let file = folder::run_in(shards.first().unwrap_or(path))?;
            pooled = Some(match pooled {
                None => file.built_in_experiment()?,
                Some(so_far) if file.is_of(&*so_far) => so_far,
                Some(so_far) => {
                    let own = file.built_in_experiment()?;
                    so_far.pool_with(&*own).ok_or_else(|| file.refusal_as(&*so_far))?
                }
            });
        }
        pooled.ok_or(Error::NothingToMerge)
    }

    fn write_as(
        &self,
        experiment: &dyn AnyExperiment,
        out: &Path,
    ) -> Result<(AnyTally, Ledger), Error> {
        let sources = self.sources(experiment)?;
        let (ledger, mut total) = add_up(experiment, &sources.runs)?;
        let gaps = gaps(&ledger.portions);
        if !gaps.is_empty() && !self.allows_gaps {
            return Err(Error::Incomplete(gaps));
        }
        // What cannot be continued need not keep its short blocks apart.
        if let Some(short_blocks) =
            total.short_block.take_if(|_| shards(&ledger.portions).count() > 1)
        {
            experiment.merge(&mut total.whole_blocks, short_blocks);
        }

        for parent in &sources.parents {
            fate_of_run_in(parent, experiment, &ledger, Difference::BesideShards)?;
        }
        let folder = self.claim(out)?;
        let fate = fate_of_run_in(out, experiment, &ledger, Difference::Unmerged)?;
        recognising::check_files_of(out, experiment)?;
        if fate == Fate::KeptAside {
            folder.keep_a_copy()?;
        }

        folder.withdraw()?;
        folder.save(&|file| run_file::write(experiment, &ledger, &total, file))?;
        let tally = total.into_tally(experiment);
        folder.publish(&ledger.report(experiment, &tally))?;
        Ok((tally, ledger))
    }

    fn sources(&self, experiment: &dyn AnyExperiment) -> Result<Sources, Error> {
        let mut sources = Sources::default();
        for path in &self.paths {
            let shards = shards_at(path)?;
            if shards.is_empty() || has_outgrown(path, experiment)? {
                sources.runs.push(path.clone());
            } else {
                sources.runs.extend(shards);
                sources.parents.push(path.clone());
            }
        }
        if sources.runs.is_empty() { Err(Error::NothingToMerge) } else { Ok(sources) }
    }

    /// One of the given folders may hold anything beside its shards, unless that would be replaced.
    fn claim(&self, out: &Path) -> Result<Folder, Error> {
        let is_out = |path: &PathBuf| same_file::is_same_file(path, out).unwrap_or(false);
        let is_in_place = self.paths.iter().any(is_out);
        Folder::claim(out, &|name| is_in_place && !folder::could_be_published(name))
    }
}

fn shards_at(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if path.is_file() { Ok(Vec::new()) } else { folder::shards_in(path) }
}

/// Whether `parent` holds the merge of its shards, and has since been continued as one run.
fn has_outgrown(parent: &Path, experiment: &dyn AnyExperiment) -> Result<bool, Error> {
    let Some(file) = RunFile::find_in(parent)? else { return Ok(false) };
    let merged = Contribution::of(&file, experiment)?.ledger.portions;
    let shards = portions_of_shards(parent, experiment);
    Ok(covers(&merged, &shards) && !covers(&shards, &of_the_same_seed(&merged, &shards)))
}

/// What becomes of a stored run when a merge takes its place.
#[derive(PartialEq)]
enum Fate {
    /// The merge has all its trials.
    Replaced,
    /// It is an enumeration in an order that is gone, which its shards have begun afresh.
    KeptAside,
}

/// Refused, for this `reason`, if the run in `folder` has trials that `merged` would lose.
fn fate_of_run_in(
    folder: &Path,
    experiment: &dyn AnyExperiment,
    merged: &Ledger,
    reason: Difference,
) -> Result<Fate, Error> {
    let Some(file) = RunFile::find_in(folder)? else { return Ok(Fate::Replaced) };
    let old =
        Contribution::of(&file, experiment).map_err(|_| file.refusal(reason))?.ledger.portions;
    if covers(&merged.portions, &old) {
        Ok(Fate::Replaced)
    } else if old[0].is_of_old_order(experiment) && !merged.portions[0].is_of_old_order(experiment)
    {
        Ok(Fate::KeptAside)
    } else {
        Err(file.refusal(reason))
    }
}

/// A run that can be part of a merge.
struct Contribution {
    /// Its experiment, where that is not the merge's but is pooled into it.
    own: Option<Box<dyn AnyExperiment>>,
    ledger: Ledger,
}

impl Contribution {
    fn of(file: &RunFile, experiment: &dyn AnyExperiment) -> Result<Self, Error> {
        if file.is_of(experiment) {
            return Ok(Self { own: None, ledger: file.ledger(experiment) });
        }
        let own = file.experiment(experiment.kind()).map_err(|_| file.refusal_as(experiment))?;
        if !experiment.pool_with(&*own).is_some_and(|pooled| experiment.is_same_as(&*pooled)) {
            return Err(file.refusal_as(experiment));
        }
        Ok(Self { ledger: file.ledger(&*own), own: Some(own) })
    }
}

fn add_up(
    experiment: &dyn AnyExperiment,
    runs: &[PathBuf],
) -> Result<(Ledger, AnyCheckpoint), Error> {
    let mut coverage = Coverage::default();
    let mut total = experiment.no_trials();
    let mut merged = Ledger::default();
    let mut first: Option<Portion> = None;
    for run in runs {
        let file = folder::run_in(run)?;
        let Contribution { own, mut ledger } = Contribution::of(&file, experiment)?;
        if first.is_none() {
            merged.command = ledger.command.clone();
            merged.warnings = ledger.warnings.clone();
        }
        let first = first.get_or_insert_with(|| ledger.portions[0].clone());
        match obstacle_between(first, &ledger.portions[0], experiment) {
            Some(obstacle @ Difference::Enumeration) if first.is_of_old_order(experiment) => {
                return Err(folder::run_in(&runs[0])?.refusal(obstacle));
            }
            Some(obstacle) => return Err(file.refusal(obstacle)),
            None => {}
        }

        let checkpoint = file.checkpoint(own.as_deref().unwrap_or(experiment), &ledger)?;
        let trials = total.trials.checked_add(checkpoint.trials);
        total.trials = trials.ok_or_else(|| file.refusal(Difference::LargerCount))?;
        experiment.merge(&mut total.whole_blocks, checkpoint.whole_blocks);
        if let Some(short_block) = checkpoint.short_block {
            experiment.merge(total.short_block.get_or_insert_default(), short_block);
        }

        for portion in ledger.portions.iter_mut().filter(|_| ledger.command != merged.command) {
            portion.command.get_or_insert_with(|| ledger.command.clone());
        }
        coverage.add(&ledger.portions).map_err(|overlap| file.refusal(overlap))?;
        if let Some(effort) = ledger.effort {
            merged.effort.get_or_insert_default().merge(effort);
        }
    }

    merged.portions = coverage.into_portions();
    // The shards of a hunt each learn on their own, so together they are not the single run.
    if !experiment.is_chained() || experiment.population().is_some() {
        merged.portions = join(&merged.portions);
    }
    Ok((merged, total))
}

/// Why two portions cannot be in one merge, though they share no seed and shard. A numbered trial,
/// such as a case of a sweep, is the same trial under any seed, and which ones a shard holds depends
/// on their order and on the size of the blocks.
fn obstacle_between(
    one: &Portion,
    other: &Portion,
    experiment: &dyn AnyExperiment,
) -> Option<Difference> {
    let is_in_todays_order = !one.is_of_old_order(experiment);
    if experiment.population().is_none() {
        None
    } else if one.seed != other.seed {
        Some(Difference::Seed)
    } else if one.shard.count != other.shard.count {
        Some(Difference::Overlap)
    } else if one.stream != other.stream || is_in_todays_order && one.block_size != other.block_size
    {
        Some(Difference::Enumeration)
    } else {
        None
    }
}

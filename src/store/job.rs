//! What every run does: claim its folder, continue what is there, run, save and publish.

use super::folder::{self, Folder};
use super::keeper::Keeper;
use super::ledger::Ledger;
use super::portion::Portion;
use super::run_file::RunFile;
use super::{Difference, Error, Results, Storable};
use crate::engine::cancel::Limits;
use crate::engine::experiment::block_size_of;
use crate::engine::progress::{Checkpoint, Observer};
use crate::engine::{Experiment, Goal, Progress, Run, Shard, Stop};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

type OnProgress<'a, T> = Box<dyn FnMut(Progress<T>) + Send + 'a>;

/// What takes a checkpoint towards a goal: [`Run::advance`], unless the experiment has a better way.
pub(super) type Driver<E> = fn(
    &Run,
    &E,
    &mut Checkpoint<<E as Experiment>::Tally>,
    Goal,
    &Limits,
    &mut dyn Observer<<E as Experiment>::Tally>,
) -> Stop;

/// An experiment, how far to take it, and where to keep it. The [module](super) has an example.
///
/// In a folder, a run is saved every few seconds, and its other files are refreshed about once a
/// minute. If the folder holds the same run already, it goes on from there; a larger goal extends
/// it. A folder that holds anything else is refused.
pub struct Job<'a, 'callbacks, E: Storable> {
    experiment: &'a E,
    goal: Goal,
    folder: Option<PathBuf>,
    prefers_stored_seed: bool,
    on_progress: OnProgress<'callbacks, E::Tally>,
    on_warning: Box<dyn FnMut(&str) + 'callbacks>,
    pub(crate) is_seeded: bool,
    pub(super) driver: Driver<E>,
    /// The program's arguments that give the parameters.
    pub(crate) command: Vec<String>,
    /// Called when the trials have stopped, and only saving is left.
    pub(crate) on_stop: Box<dyn FnMut() + 'callbacks>,
}

/// Where a job begins.
struct Start<T> {
    folder: Option<Folder>,
    checkpoint: Checkpoint<T>,
    /// What the folder held.
    stored: Option<Portion>,
}

impl<'a, 'callbacks, E: Storable> Job<'a, 'callbacks, E> {
    /// A job that writes nothing, until it is given a [`folder`](Self::folder).
    pub fn new(experiment: &'a E, goal: Goal) -> Self {
        Self {
            experiment,
            goal: goal.within(experiment),
            folder: None,
            prefers_stored_seed: false,
            on_progress: Box::new(|_| ()),
            on_warning: Box::new(|_| ()),
            is_seeded: experiment.population().is_none(),
            driver: Run::advance,
            command: Vec::new(),
            on_stop: Box::new(|| ()),
        }
    }

    /// Keeps the run in this folder, or for a [shard](Run::shard) in `shard-I-of-N` inside it.
    #[must_use]
    pub fn folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Continues a stored run whatever its seed. The seed of the [`Run`] is then only for a new one.
    #[must_use]
    pub fn prefer_stored_seed(self) -> Self {
        Self { prefers_stored_seed: true, ..self }
    }

    /// Calls this at the start, and then many times a second, from one thread at a time.
    #[must_use]
    pub fn on_progress(self, callback: impl FnMut(Progress<E::Tally>) + Send + 'callbacks) -> Self {
        Self { on_progress: Box::new(callback), ..self }
    }

    /// Calls this with any trouble that does not stop the run, such as a folder without locks.
    #[must_use]
    pub fn on_warning(self, callback: impl FnMut(&str) + 'callbacks) -> Self {
        Self { on_warning: Box::new(callback), ..self }
    }

    /// Runs until the goal is reached, the time of `run` is up, or it is cancelled. In each case
    /// all that was done is saved and published.
    pub fn run(mut self, run: &Run) -> Result<Results<'a, E>, Error> {
        let limits = run.start_clock();
        let Start { folder, mut checkpoint, stored } = self.open(run)?;
        let mut run = run.clone();
        run.seed = stored.and_then(|stored| stored.seed).unwrap_or(run.seed);
        let portion = Portion {
            seed: self.is_seeded.then_some(run.seed),
            shard: run.own_shard(),
            goal: self.goal,
            trials: 0,
            finished: false,
        };
        let ledger = Ledger { command: self.command, portions: vec![portion] };
        let mut keeper = Keeper::new(self.experiment, folder, ledger);

        // Shows now, not after the work, that the folder can be written.
        let total = run.share(self.experiment, self.goal);
        let is_done = total == Some(checkpoint.trials);
        keeper.save(&checkpoint, is_done)?;
        if !is_done && stored.is_some_and(|stored| stored.finished || stored.goal != self.goal) {
            keeper.retract(&checkpoint)?;
        }

        let resumed = checkpoint.trials;
        let mut watcher =
            Watcher { keeper, on_progress: self.on_progress, resumed, total, saved: Ok(()) };
        let _ = watcher.advanced(resumed, &mut checkpoint.whole_blocks);
        let stop =
            (self.driver)(&run, self.experiment, &mut checkpoint, self.goal, &limits, &mut watcher);
        (self.on_stop)();

        let Watcher { mut keeper, saved, .. } = watcher;
        saved?;
        let used_its_time =
            stop == Stop::OutOfTime && self.goal == Goal::Open && checkpoint.trials > 0;
        keeper.save(&checkpoint, stop == Stop::GoalReached || used_its_time)?;
        let tally = checkpoint.into_tally(self.experiment);
        keeper.publish(&tally)?;
        Ok(Results { experiment: self.experiment, tally, ledger: keeper.ledger, stop: Some(stop) })
    }

    /// Claims the folder, and reads the run that is there.
    fn open(&mut self, run: &Run) -> Result<Start<E::Tally>, Error> {
        if run.shard.is_some() && matches!(self.goal, Goal::Precision(_)) {
            return Err(Error::ShardedPrecision);
        }
        let mut start = Start { folder: None, checkpoint: Checkpoint::default(), stored: None };
        let Some(mut path) = self.folder.clone() else { return Ok(start) };
        if let Some(shard) = run.shard {
            if let Some(merged) = RunFile::find_in(&path)? {
                merged.expect(self.experiment)?;
            }
            path.push(shard.to_string());
        }
        let folder = Folder::claim(&path, &|_| false)?;
        if let Some(cause) = &folder.lock_failure {
            let path = path.display();
            (self.on_warning)(&format!("cannot lock {path} ({cause}); start no other run in it"));
        }
        if let Some(file) = RunFile::find_in(folder.path())? {
            let seed = (!self.prefers_stored_seed).then_some(run.seed);
            start.stored = Some(self.portion_to_continue(&file, seed, run.own_shard())?);
            start.checkpoint = file.checkpoint(self.experiment)?;
            // A merge of partial merges has lost sight of its short block.
            let is_on_a_boundary = start.checkpoint.trials % block_size_of(self.experiment) == 0;
            if !is_on_a_boundary && start.checkpoint.short_block.is_none() {
                return Err(file.refusal(Difference::Merged));
            }
        }
        start.folder = Some(folder);
        Ok(start)
    }

    /// The one portion of `file`, if this job can go on from it.
    fn portion_to_continue(
        &self,
        file: &RunFile,
        seed: Option<u64>,
        shard: Shard,
    ) -> Result<Portion, Error> {
        file.expect(self.experiment)?;
        let &[portion] = file.portions() else { return Err(file.refusal(Difference::Merged)) };
        let obstacle = if portion.shard != shard {
            Some(Difference::Split)
        } else if portion.seed.zip(seed).is_some_and(|(stored, asked)| stored != asked) {
            Some(Difference::Seed)
        } else {
            portion.obstacle_to(self.goal, block_size_of(self.experiment))
        };
        obstacle.map_or(Ok(portion), |difference| Err(file.refusal(difference)))
    }
}

impl<E: Storable> std::fmt::Debug for Job<'_, '_, E> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut job = f.debug_struct("Job");
        job.field("kind", &E::KIND).field("goal", &self.goal).field("folder", &self.folder);
        job.finish_non_exhaustive()
    }
}

/// What a folder holds of a run that is split into shards.
#[derive(Debug, Default)]
pub struct ShardsSoFar {
    /// Their seed, if there are any that have one.
    pub seed: Option<u64>,
    /// The numbers of those that have reached the job's goal or, if it has none, used up their time.
    pub finished: std::collections::BTreeSet<u64>,
}

/// Checks that each shard in `folder` is one of `count` that `job` can continue, with `seed` if one
/// is given.
pub fn shards_so_far<E: Storable>(
    job: &Job<E>,
    folder: &Path,
    seed: Option<u64>,
    count: u64,
) -> Result<ShardsSoFar, Error> {
    let mut so_far = ShardsSoFar::default();
    if !folder.exists() {
        return Ok(so_far);
    }
    if let Some(merged) = RunFile::find_in(folder)? {
        merged.expect(job.experiment)?;
    }
    for path in folder::shards_in(folder)? {
        let file = folder::run_in(&path)?;
        let shard = Shard { count, ..file.portions()[0].shard };
        let portion = job.portion_to_continue(&file, seed, shard)?;
        so_far.seed = portion.seed;
        if portion.finished && portion.goal == job.goal {
            so_far.finished.insert(shard.index);
        }
    }
    Ok(so_far)
}

/// Passes a run's progress on to its caller and to its folder.
struct Watcher<'a, E: Storable> {
    keeper: Keeper<'a, E>,
    on_progress: OnProgress<'a, E::Tally>,
    resumed: u64,
    total: Option<u64>,
    saved: Result<(), Error>,
}

impl<E: Storable> Observer<E::Tally> for Watcher<'_, E> {
    fn advanced(&mut self, trials: u64, tally: &mut E::Tally) -> ControlFlow<()> {
        (self.on_progress)(Progress { trials, resumed: self.resumed, total: self.total, tally });
        ControlFlow::Continue(())
    }

    fn paused(&mut self, checkpoint: &Checkpoint<E::Tally>) -> ControlFlow<()> {
        self.saved = self.keeper.keep_up(checkpoint);
        if self.saved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

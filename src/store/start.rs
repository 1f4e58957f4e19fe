//! Where a job begins: its folder, and what it goes on from.

use super::any::{AnyCheckpoint, AnyExperiment};
use super::draft::file_of;
use super::folder::{Folder, SUMMARY, SUPERSEDED};
use super::ledger::Ledger;
use super::own_files::check_is_not_read;
use super::portion::{self, Portion, latest, shards, total_trials};
use super::run_file::RunFile;
use super::{Difference, Error, recognising};
use crate::engine::{Experiment, Goal, Run, Shard};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// An experiment of any type, how far to take it, and where to keep it.
pub(crate) struct AnyJob<'a> {
    pub experiment: &'a dyn AnyExperiment,
    pub goal: Goal,
    /// Whether a seed changes the result.
    pub is_seeded: bool,
    pub folder: Option<PathBuf>,
    pub prefers_stored_seed: bool,
    /// The program's arguments that give the parameters.
    pub command: Vec<String>,
    /// The files that the parameters came from.
    pub inputs: Vec<PathBuf>,
    /// What was passed over in making the experiment, for the page.
    pub warnings: Vec<String>,
}

/// A job that is ready to run.
pub(crate) struct Start<'a> {
    pub(super) experiment: &'a dyn AnyExperiment,
    pub(super) folder: Option<Folder>,
    /// Its last portion is the one that grows.
    pub(super) ledger: Ledger,
    /// The tally of all the portions, with the trials of the last alone.
    pub(super) checkpoint: AnyCheckpoint,
    pub(super) standing: Standing,
    pub warnings: Vec<String>,
}

/// How a job stands to what its folder holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    /// There is work to do, and the folder's files do not claim otherwise.
    Unfinished,
    /// There is work to do, though the folder's files may look whole.
    Extended,
    /// The folder holds all that is asked.
    Finished,
}

impl Start<'_> {
    /// Those that were done before.
    pub fn trials(&self) -> u64 {
        self.ledger.trials()
    }

    pub fn seed(&self) -> Option<u64> {
        self.ledger.seed()
    }
}

impl<'a> AnyJob<'a> {
    pub fn new(experiment: &'a dyn AnyExperiment, goal: Goal) -> Self {
        Self {
            experiment,
            goal: goal.within(experiment),
            is_seeded: super::sweep::is_seeded(experiment),
            folder: None,
            prefers_stored_seed: false,
            command: Vec::new(),
            inputs: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Claims the folder, and reads the run that is there.
    pub fn start(&self, run: &Run) -> Result<Start<'a>, Error> {
        if run.shard.is_some() && matches!(self.goal, Goal::Precision(_)) {
            return Err(Error::ShardedPrecision);
        }
        let portions = vec![self.new_portion(run.seed, run.own_shard())];
        let mut start = Start {
            experiment: self.experiment,
            folder: None,
            ledger: Ledger {
                command: self.command.clone(),
                warnings: self.warnings.clone(),
                portions,
                ..Ledger::default()
            },
            checkpoint: self.experiment.no_trials(),
            standing: Standing::Unfinished,
            warnings: Vec::new(),
        };
        let Some(mut path) = self.folder.clone() else { return Ok(start) };
        if let Some(shard) = run.shard {
            self.check_parent(&path, Some(run.seed))?;
            path.push(shard.to_string());
        }
        self.check_inputs(&path)?;

        let folder = Folder::claim(&path, &|_| false)?;
        if let Some(cause) = &folder.lock_failure {
            let path = path.display();
            start.warnings.push(format!("cannot lock {path} ({cause}); start no other run in it"));
        }
        match RunFile::find_in(&path)? {
            Some(file) => self.go_on_from(&file, &folder, run, &mut start)?,
            None if run.shard.is_some() => self.divide_as_siblings_do(&mut start.ledger.portions),
            None => {}
        }
        start.folder = Some(folder);
        Ok(start)
    }

    fn new_portion(&self, seed: u64, shard: Shard) -> Portion {
        Portion {
            seed: self.is_seeded.then_some(seed),
            stream: self.experiment.stream(),
            block_size: self.experiment.block_size(),
            shard,
            goal: self.goal,
            trials: 0,
            finished: false,
            continues: false,
            versions: BTreeSet::new(),
            command: None,
        }
    }

    /// Refuses a folder where the run's results would replace one of its inputs.
    pub(super) fn check_inputs(&self, folder: &Path) -> Result<(), Error> {
        if self.inputs.is_empty() {
            return Ok(());
        }
        let no_trials = self.experiment.empty_tally();
        let report = self.experiment.report_of(&no_trials);
        let mut names = report.files.iter().map(file_of).chain([SUMMARY.into()]);
        names.try_for_each(|name| check_is_not_read(&folder.join(name), &self.inputs))
    }

    pub(super) fn check_can_continue(
        &self,
        file: &RunFile,
        stored: &[Portion],
        seed: Option<u64>,
        shard: Shard,
    ) -> Result<(), Error> {
        let last = latest(stored);
        let obstacle = if last.stream > self.experiment.stream() {
            return Err(file.newer_stream(last.stream));
        } else if shards(stored).count() > 1 {
            Difference::Merged
        } else if last.shard != shard {
            Difference::Split
        } else if last.seed.zip(seed).is_some_and(|(stored, asked)| stored != asked) {
            Difference::Seed
        } else {
            match (last.goal, self.goal) {
                _ if last.is_of_old_order(self.experiment) => return Ok(()),
                (Goal::Trials(stored), Goal::Trials(asked)) if asked < stored => {
                    Difference::LargerCount
                }
                (_, Goal::Trials(asked))
                    if portion::share(stored, asked) < total_trials(stored) =>
                {
                    Difference::LargerCount
                }
                (Goal::Precision(stored), Goal::Precision(asked)) if asked > stored => {
                    Difference::FinerPrecision
                }
                _ => return Ok(()),
            }
        };
        Err(file.refusal(obstacle))
    }

    fn go_on_from(
        &self,
        file: &RunFile,
        folder: &Folder,
        run: &Run,
        start: &mut Start,
    ) -> Result<(), Error> {
        let mut ledger = file.ledger_as(self.experiment)?;
        let seed = (!self.prefers_stored_seed).then_some(run.seed);
        self.check_can_continue(file, &ledger.portions, seed, run.own_shard())?;
        recognising::check_files_of(folder.path(), self.experiment)?;
        let last = latest(&ledger.portions).clone();

        if last.is_of_old_order(self.experiment) && !self.is_finished_in_old_order(&last) {
            folder.keep_a_copy()?;
            start.standing = Standing::Extended;
            start.warnings.push(format!(
                "{} holds an unfinished enumeration in an order that this version no longer has; \
                 it starts afresh, and the old run is kept as {SUPERSEDED}",
                folder.path().display()
            ));
            return Ok(());
        }

        start.checkpoint = file.checkpoint(self.experiment, &ledger)?;
        let is_the_same_goal = last.goal == self.goal && self.goal != Goal::Open;
        if last.finished && is_the_same_goal || last.is_of_old_order(self.experiment) {
            start.standing = Standing::Finished;
        } else {
            if last.finished || last.goal != self.goal {
                start.standing = Standing::Extended;
            }
            self.open_last_portion(&mut ledger);
            // A merge of partial merges has lost sight of its short block.
            let growing = latest(&ledger.portions);
            if !growing.trials.is_multiple_of(growing.block_size)
                && start.checkpoint.short_block.is_none()
            {
                return Err(file.refusal(Difference::Merged));
            }
        }
        start.checkpoint.trials = latest(&ledger.portions).trials;
        start.ledger = ledger;
        Ok(())
    }

    /// Ends `ledger` with a portion of today's stream that is bound for this job's goal.
    fn open_last_portion(&self, ledger: &mut Ledger) {
        ledger.warnings.clone_from(&self.warnings);
        let old_command = std::mem::replace(&mut ledger.command, self.command.clone());
        let last = ledger.portions.last_mut().expect("a run has a portion");
        if last.stream == self.experiment.stream() {
            last.goal = self.goal;
            last.command = None;
        } else {
            last.command.get_or_insert(old_command);
            let next = self.new_portion(last.seed.unwrap_or_default(), last.shard);
            ledger.portions.push(Portion { continues: true, ..next });
            self.agree_on_block_size(&mut ledger.portions[0]);
        }
    }
}

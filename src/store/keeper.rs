//! Keeping a folder up to date while its run goes on.

use super::folder::Folder;
use super::ledger::Ledger;
use super::{Error, Storable, run_file};
use crate::engine::progress::Checkpoint;
use std::time::{Duration, Instant};

/// The time between refreshes of the CSV files and the report.
const REFRESH: Duration = Duration::from_secs(55);
/// After a save or a refresh, the run works at least this many times as long before the next.
const WORK_FOR_EACH_WRITE: u32 = 10;

pub(super) struct Keeper<'a, E> {
    experiment: &'a E,
    /// Without one, nothing is written.
    folder: Option<Folder>,
    /// It has one portion.
    pub ledger: Ledger,
    next_save: Instant,
    next_refresh: Instant,
}

impl<'a, E: Storable> Keeper<'a, E> {
    pub fn new(experiment: &'a E, folder: Option<Folder>, ledger: Ledger) -> Self {
        let now = Instant::now();
        Self { experiment, folder, ledger, next_save: now, next_refresh: now }
    }

    /// Saves, and refreshes the other files, if it is time to.
    pub fn keep_up(&mut self, checkpoint: &Checkpoint<E::Tally>) -> Result<(), Error> {
        if Instant::now() < self.next_save {
            return Ok(());
        }
        self.save(checkpoint, false)?;
        if Instant::now() >= self.next_refresh {
            self.refresh(checkpoint)?;
        }
        Ok(())
    }

    /// Writes `run.json`.
    pub fn save(&mut self, checkpoint: &Checkpoint<E::Tally>, finished: bool) -> Result<(), Error> {
        let portion = &mut self.ledger.portions[0];
        portion.trials = checkpoint.trials;
        portion.finished = finished;
        let Some(folder) = &self.folder else { return Ok(()) };
        let began = Instant::now();
        folder.save(&|file| run_file::write(self.experiment, &self.ledger, checkpoint, file))?;
        self.next_save = Instant::now() + began.elapsed() * WORK_FOR_EACH_WRITE;
        Ok(())
    }

    /// Replaces files that look whole, of a run that is now being extended.
    pub fn retract(&mut self, checkpoint: &Checkpoint<E::Tally>) -> Result<(), Error> {
        if let Some(folder) = &self.folder {
            folder.withdraw()?;
        }
        self.refresh(checkpoint)
    }

    /// Publishes the `checkpoint` that was saved last.
    fn refresh(&mut self, checkpoint: &Checkpoint<E::Tally>) -> Result<(), Error> {
        let began = Instant::now();
        if checkpoint.short_block.is_some() {
            self.publish(&checkpoint.clone().into_tally(self.experiment))?;
        } else {
            self.publish(&checkpoint.whole_blocks)?;
        }
        self.next_refresh = Instant::now() + REFRESH.max(began.elapsed() * WORK_FOR_EACH_WRITE);
        Ok(())
    }

    /// Writes the CSV files and the report of the `tally` that was saved last.
    pub fn publish(&self, tally: &E::Tally) -> Result<(), Error> {
        match &self.folder {
            Some(folder) => folder.publish(&self.ledger.report(self.experiment, tally)),
            None => Ok(()),
        }
    }
}

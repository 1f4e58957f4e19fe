//! What a run found, with the account of which trials it holds.

use super::folder::{self, Folder};
use super::ledger::Ledger;
use super::run_file::RunFile;
use super::{Difference, Error, Storable};
use crate::engine::Stop;
use crate::report::Report;
use std::path::Path;

/// A run that has ended, was merged, or was read from its folder.
pub struct Results<'a, E: Storable> {
    pub(super) experiment: &'a E,
    pub(super) tally: E::Tally,
    pub(super) ledger: Ledger,
    pub(super) stop: Option<Stop>,
}

/// The experiment of the run stored in `folder`.
pub fn experiment_in<E: Storable>(folder: impl AsRef<Path>) -> Result<E, Error> {
    let file = folder::run_in(folder.as_ref())?;
    if file.kind() == E::KIND {
        file.parameters()
    } else {
        Err(file.refusal(Difference::Parameters))
    }
}

impl<'a, E: Storable> Results<'a, E> {
    /// Reads the run of `experiment` that is stored in `folder`, which may still be under way.
    pub fn load(experiment: &'a E, folder: impl AsRef<Path>) -> Result<Self, Error> {
        let file = folder::run_in(folder.as_ref())?;
        file.expect(experiment)?;
        Self::of_file(experiment, file)
    }

    pub(super) fn of_file(experiment: &'a E, file: RunFile) -> Result<Self, Error> {
        let tally = file.checkpoint(experiment)?.into_tally(experiment);
        Ok(Self { experiment, tally, ledger: file.ledger(), stop: None })
    }

    /// The tally of all its trials.
    pub fn tally(&self) -> &E::Tally {
        &self.tally
    }

    /// The number of its trials.
    pub fn trials(&self) -> u64 {
        self.ledger.trials()
    }

    /// Its seed. `None` for an enumeration, and for runs of several seeds that were merged.
    pub fn seed(&self) -> Option<u64> {
        let seed = self.ledger.portions[0].seed;
        seed.filter(|_| self.ledger.portions.iter().all(|portion| portion.seed == seed))
    }

    /// Why it ended, if it comes straight from a [`Job`](super::Job).
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// How much of the whole result it is: 1 if all, and less if it was cut short or lacks shards.
    pub fn share_done(&self) -> f64 {
        self.ledger.share_done(self.experiment, &self.tally).unwrap_or(1.0)
    }

    /// The experiment's report, with the seed and, if it is not whole, the row `run,share_done`.
    pub fn report(&self) -> Report<'_> {
        self.ledger.report(self.experiment, &self.tally)
    }

    /// Writes the CSV files, the plots and `report.html` again, in the `folder` that it was read
    /// from. Refused while a run is under way there: that one refreshes them about once a minute.
    pub fn publish(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        Folder::lock(folder.as_ref())?.publish(&self.report())
    }
}

impl<E: Storable> std::fmt::Debug for Results<'_, E> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut results = f.debug_struct("Results");
        results.field("kind", &E::KIND).field("portions", &self.ledger.portions);
        results.finish_non_exhaustive()
    }
}

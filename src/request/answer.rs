//! What a run found, and the calls that get that from stored runs.

use super::{Error, Result, refuse};
use crate::engine::{Estimate, Experiment, Stop};
use crate::report::Report;
use crate::store::reading::AnyResults;
use crate::store::{self, Merge};
use std::fmt;
use std::path::Path;

/// A run of any built-in kind that has ended, was merged, or was read from its folder.
pub struct Answer {
    pub(super) results: AnyResults,
    pub(super) stop: Option<Stop>,
}

/// Reads the run in a folder, which may still be under way, or in a `run.json`. It writes nothing.
pub fn open(path: impl AsRef<Path>) -> Result<Answer> {
    Ok(Answer { results: AnyResults::open(path.as_ref())?, stop: None })
}

/// As [`open`], and writes the folder's CSV files, plots and page again. `run.json` stays as it is.
pub fn refresh(path: impl AsRef<Path>) -> Result<Answer> {
    let (results, published) = AnyResults::open_and_publish(path.as_ref())?;
    Answer { results, stop: None }.unless_unwritten(published)
}

/// Merges runs of any built-in kind into the folder `out`, which may be one of theirs. A single folder
/// of shards needs none, and gets the merged run itself.
pub fn merge(runs: &Merge, out: Option<&Path>) -> Result<Answer> {
    let out = match (out, &runs.paths[..]) {
        (Some(out), _) => out,
        (None, []) => return Err(store::Error::NothingToMerge.into()),
        (None, [only]) if !only.is_file() => only,
        _ => {
            return refuse("several runs, or a file, need --out, to say where the merged run goes");
        }
    };
    Ok(Answer { results: runs.write_any(out)?, stop: None })
}

impl Answer {
    /// Its figures, [tables](Report::tables) and page.
    pub fn report(&self) -> Report<'_> {
        let AnyResults { experiment, tally, ledger } = &self.results;
        ledger.report(&**experiment, tally)
    }

    /// A row of its summary, such as `("all", "mean_cards")`. For many, use one
    /// [`report`](Self::report).
    pub fn estimate(&self, subject: &str, metric: &str) -> Option<Estimate> {
        self.report().estimate(subject, metric)
    }

    /// The name of its command, such as `poker equity`.
    pub fn kind(&self) -> &'static str {
        self.results.experiment.kind().name
    }

    /// The number of its trials.
    pub fn trials(&self) -> u64 {
        self.results.ledger.trials()
    }

    /// Its seed. `None` for an enumeration, and for runs of several seeds that were merged.
    pub fn seed(&self) -> Option<u64> {
        self.results.ledger.seed()
    }

    /// Why it ended, if it comes straight from [`Request::run`](super::Request::run).
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// How much of the whole result it is: 1 if all, and less if it was cut short or lacks shards.
    pub fn share_done(&self) -> f64 {
        let AnyResults { experiment, tally, ledger } = &self.results;
        ledger.share_done(&**experiment, &|| experiment.margin(tally)).unwrap_or(1.0)
    }

    pub(super) fn unless_unwritten(self, published: Result<(), store::Error>) -> Result<Self> {
        match published {
            Ok(()) => Ok(self),
            Err(cause) => Err(Error::Unwritten { answer: Box::new(self), cause }),
        }
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut answer = f.debug_struct("Answer");
        answer.field("kind", &self.kind()).field("trials", &self.trials()).finish_non_exhaustive()
    }
}

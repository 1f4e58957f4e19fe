//! What an experiment must add to be stored, merged and reported.

use super::Experiment;
use super::findings::Findings;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// An experiment that can be written down and read back.
pub trait Study: Experiment<Tally: Clone + Sync + Serialize + DeserializeOwned> + Sized {
    /// The command that runs it, which also names it in a stored run.
    const KIND: &'static str;
    /// What a trial is called, in the plural.
    const UNIT: &'static str;
    /// The version of the way from a seed to its trials, block size included. A change that alters
    /// what a seed gives takes a new number, and keeps the old way for the runs that name it.
    const STREAM_VERSION: u32 = 1;

    /// All that decides the result, besides the seed and the number of trials.
    type Parameters: PartialEq + Serialize + DeserializeOwned;

    fn parameters(&self) -> Self::Parameters;

    fn from_parameters(parameters: Self::Parameters) -> Result<Self, String>;

    /// Checks that a tally from outside can be that of `trials` trials, replaying what it can.
    fn verify(&self, tally: &Self::Tally, trials: u64) -> Result<(), String>;

    fn findings<'a>(&'a self, tally: &'a Self::Tally) -> Findings<'a>;

    /// A line to show while the run goes on, whenever it changes.
    fn news(&self, _tally: &Self::Tally) -> Option<String> {
        None
    }
}

/// Turns a failed check of [`Study::verify`] into its error.
pub(crate) fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

//! What an experiment must add to be stored.

use crate::engine::Experiment;
use crate::report::Reportable;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// An experiment that can be written down and read back.
///
/// Its serialised form is the parameters of a stored run, so it must hold all that decides the
/// result, besides the seed and the number of trials.
pub trait Storable:
    Reportable + Serialize + DeserializeOwned + Experiment<Tally: Clone + Serialize + DeserializeOwned>
{
    /// Its name in a stored run. Choose one that no built-in experiment has.
    const KIND: &'static str;

    /// What a trial is called, in the plural.
    const UNIT: &'static str = "trials";

    /// What this experiment's trials are called in a line of progress, if they differ within its kind.
    fn unit(&self) -> &'static str {
        Self::UNIT
    }

    /// Whether `other`, though it is serialised otherwise, is the same experiment.
    fn is_equivalent(&self, _other: &Self) -> bool {
        false
    }
}

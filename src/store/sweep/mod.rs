//! Many questions of one kind, as one run.

mod error;
mod long_texts;
mod plan;
mod schedule;
mod typed;

pub use error::SweepError;
pub(super) use plan::OfKind;
pub use plan::SweepTally;
pub(crate) use plan::{Plan, StoredPlan};
pub(super) use schedule::advance;
pub use typed::Sweep;

use super::any::AnyExperiment;
use crate::engine::Experiment;

/// The kind of every stored sweep. Its parameters name the kind of its cases.
pub(crate) const KIND: &str = "sweep";
/// The most cases of a sweep.
pub const MAX_CASES: usize = 100_000;

/// Whether a seed changes the result of `experiment`: it samples, or is a sweep of which a case does.
pub(super) fn is_seeded(experiment: &dyn AnyExperiment) -> bool {
    experiment.population().is_none() || experiment.downcast_ref().is_some_and(Plan::is_seeded)
}

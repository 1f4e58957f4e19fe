//! Exact tallies, and the estimates that follow from them.

mod estimate;
mod tally;

pub use estimate::Estimate;
pub(crate) use estimate::Z;
pub(crate) use tally::*;

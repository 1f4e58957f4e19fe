//! What a hand is worth: by tables for one hand, and in vector lanes for many.

pub(super) mod appraiser;
pub(super) mod bulk;
pub(super) mod lane_counts;
pub(super) mod lanes;
#[cfg(test)]
pub(super) mod plain;
#[cfg(test)]
mod ranking;
pub(super) mod rows;
pub(super) mod scoring;
mod short_deck;
pub(super) mod tables;

//! Fast play: packed positions, the vector kernel, and dealing.

pub(super) mod batch;
pub(super) mod budget;
pub(super) mod cards;
pub(super) mod dealer;
#[cfg(test)]
pub(super) mod fixtures;
pub(super) mod kernel;
pub(super) mod packed;
pub(crate) mod position;
pub(super) mod rows;
pub(super) mod runs;
pub(super) mod word;

//! Packed positions, the lane kernel and dealing.

pub(super) mod batch;
pub(super) mod dealer;
pub(super) mod kernel;
pub(super) mod packed;
pub(crate) mod position;

//! The games where a hand is exactly two hole cards and three of the board: their showdown, and their
//! exact methods.

mod exact;
mod lanes;
#[cfg(test)]
mod tests;

pub(super) use exact::OmahaEnumeration;
pub(super) use lanes::OmahaShowdown;

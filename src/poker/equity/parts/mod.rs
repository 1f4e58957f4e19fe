//! One player's figures for each part of the deals.
//!
//! A breakdown is a *key* for each deal: some of its cards. Keys that are counted together are a
//! *part*, and a *subject* is a row of the report.
//!
//! ```text
//!   by      the key             a part                        a subject
//!   hand    the hole cards      a starting hand               the same
//!   combo   the hole cards      the same                      the same
//!   class   the hole cards      a made class with its draws   a class: several parts
//!   next    the next card       cards of alike suits          one of those cards
//!   flop    the flop            flops of alike suits          one of those flops, or all of them
//! ```
//!
//! A sampled deal has one key. An enumeration does not put the cards of a board in order, so it
//! credits a board to each key that could have come first: to each of its ten flops, say.

mod breakdown;
mod counts;
mod key;
mod partition;
mod subject;
mod sums;
mod tally;
#[cfg(test)]
mod tests;

pub use breakdown::Breakdown;
pub(super) use counts::PartCounts;
pub(crate) use partition::Partition;
pub(crate) use subject::PartSubject;
pub(super) use sums::PartSums;
pub use tally::HandEquity;
pub(super) use tally::{PartTally, PartsReading};

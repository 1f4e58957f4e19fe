//! Equity: each player's share of the pot.
//!
//! Every deal without a card conflict weighs the product of its hands' weights.
//!
//! ```text
//!   Holdem ── Spot ── a method: sample, or exact ─┐  plays a block
//!      └───── Question ───────────────────── Equity ──────────────▶ Sums ──▶ EquityTally
//! ```
//!
//! An [`Equity`] knows a game only by its question and its method, so every game has the same
//! tally, stored form and report.

mod deal;
mod exact;
pub(crate) mod experiment;
mod holdem;
pub(crate) mod method;
mod omaha;
pub(crate) mod parts;
pub(crate) mod question;
mod sampler;
#[cfg(test)]
mod short_deck_tests;
pub(crate) mod situation;
mod spot;
pub(crate) mod stored;
pub(crate) mod sums;
mod takings;
mod tally;
#[cfg(test)]
mod tests;
mod weight;

pub use experiment::Equity;
pub use holdem::Holdem;
pub use parts::{Breakdown, HandEquity};
pub use tally::{EquityTally, PlayerEquity};

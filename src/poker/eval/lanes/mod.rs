//! The lane evaluator: a showdown in every lane, with no table and no branch.
//!
//! ```text
//!   ranks         rows of cards ──▶ sets of ranks
//!   five, seven   a hand's sets of ranks ──▶ its score
//!   pots          the seats' scores ──▶ each one's category, and the ways that it shares the pot
//!   nibbles       counts those
//!   showdown      all of that, for the games with two hole cards
//! ```

pub(crate) mod five;
pub(crate) mod nibbles;
pub(crate) mod pots;
pub(crate) mod ranks;
mod score;
mod seven;
mod showdown;

pub(crate) use showdown::HoldemShowdown;

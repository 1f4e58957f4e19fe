//! A batch engine for three games of chance: [`camicia`] (Beggar-My-Neighbour), [`poker`] and
//! [`slots`].
//!
//! Each game offers single games and *experiments*, which the [`engine`] runs on every core and
//! vector lane. A result depends only on the parameters, the seed and the number of trials: threads
//! and CPUs never change a bit of it.
//!
//! ```
//! use tahur::camicia::{Deck, Stats};
//! use tahur::engine::Run;
//!
//! let tally = Run::new(42).trials(&Stats::random(Deck::STANDARD), 100_000);
//! let cards = tally.mean_cards().unwrap();
//! assert!((cards.value - 254.7).abs() < 3.0);
//! ```
//!
//! | Feature | What it adds |
//! |---|---|
//! | None | The games and the engine |
//! | `store` | The modules `request`, `input`, `report` and `store`: any built-in run as one value, readers of users' files, CSV files and pages, and runs that survive a kill, continue, shard and merge |
//! | `cli`, the default | `store`, the modules `judge` and `cli`, and the `tahur` program |
//!
//! What this documentation shows is the supported interface.

// Without these features, nothing reads what the games work out for a report or for a judge.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
extern crate self as tahur;

pub mod camicia;
#[cfg(feature = "cli")]
pub mod cli;
pub mod engine;
#[cfg(feature = "store")]
pub mod input;
#[cfg(feature = "cli")]
pub mod judge;
pub mod poker;
#[cfg(feature = "store")]
pub mod report;
#[cfg(feature = "store")]
pub mod request;
pub mod slots;
#[cfg(feature = "store")]
pub mod store;

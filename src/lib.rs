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
//! The default feature `cli` adds the `tahur` program. A library user can leave it out with
//! `default-features = false`. What this documentation shows is the supported interface; items that
//! it hides serve the program, the tests and the benchmarks, and may change in any release.

pub mod camicia;
pub mod engine;
pub mod poker;
pub mod slots;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod failure;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod input;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod judge;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod report;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod store;

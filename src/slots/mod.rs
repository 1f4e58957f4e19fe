//! Slot machines: a bandit whose machines change places every day, and the policies that play it.
//!
//! [`Stats`] is an experiment for an [`engine::Run`](crate::engine::Run). It compares the built-in
//! [strategies](Strategy) and any [`Policy`] of your own on the same days, of a table of [`Machines`]
//! or of the textbooks' [`Arms`].
//!
//! ```
//! use tahur::engine::{Run, Stream};
//! use tahur::slots::{Machines, Policy, Prize, Stats};
//!
//! /// Stays while it wins, and moves on when it loses.
//! struct WinStay {
//!     machines: usize,
//!     current: usize,
//! }
//!
//! impl Policy for WinStay {
//!     fn start_day(&mut self) {
//!         self.current = 0;
//!     }
//!
//!     fn choose(&mut self, _: &mut Stream) -> usize {
//!         self.current
//!     }
//!
//!     fn observe(&mut self, machine: usize, prize: Prize) {
//!         if prize.coins() == 0.0 {
//!             self.current = (machine + 1) % self.machines;
//!         }
//!     }
//! }
//!
//! let stats = Stats::new(Machines::stand_in(), 1000, 50)?
//!     .strategy("random".parse()?)?
//!     .policy("win-stay", |setting| WinStay { machines: setting.machines(), current: 0 })?;
//! let scores = stats.scores(&Run::new(1).trials(&stats, 500));
//! assert!(scores[1].coins_per_day.value > scores[0].coins_per_day.value);
//! # Ok::<(), tahur::slots::Error>(())
//! ```

mod algorithm;
mod arcade;
mod arms;
mod bandit;
mod batch;
mod day;
mod dice;
mod error;
mod gaussian;
mod intervals;
mod lanes;
mod machines;
mod marks;
mod names;
mod normal;
mod player;
mod policies;
mod policy;
mod risk;
mod scores;
mod stats;
mod stored;
mod strategy;
mod tally;
#[cfg(test)]
mod tests;
mod totals;

#[cfg(feature = "store")]
pub(crate) use arms::ArmMean;
pub use arms::Arms;
#[cfg(feature = "store")]
pub(crate) use bandit::Bandit;
pub use batch::{BatchPlayer, BatchPolicy, StopRun};
#[cfg(feature = "cli")]
pub(crate) use day::RefereedDay;
pub use error::Error;
pub use machines::Machines;
pub(crate) use machines::{MOST_MACHINES, MOST_PRIZES};
pub use marks::Spacing;
pub use policy::{Policy, Prize, Setting};
pub use risk::Risk;
pub use scores::Score;
pub use stats::Stats;
pub use strategy::Strategy;
pub use tally::StatsTally;

//! The judges' formats: solvers, generators, a referee, and a checker of other people's programs.
//! This layer reads, calls a game and prints, and holds no rule of any game.

pub mod camicia;
pub mod check;
pub mod contestant;
mod orphans;
pub mod player;
pub mod poker;
pub mod process;
mod rare_deals;
pub mod referee;
pub mod transcript;
mod verdict;

pub use verdict::{Foul, Verdict};

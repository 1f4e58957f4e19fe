//! Poker: hand evaluation, category counts, five-card showdowns, and equity in Hold'em, Omaha and
//! short deck.
//!
//! ```
//! use tahur::poker::{Category, Hand, Rules};
//!
//! let wheel: Hand = "Ah 2c 3d 4s 5h".parse()?;
//! assert_eq!(wheel.strength(Rules::Standard).category(), Category::Straight);
//! assert_eq!(wheel.strength(Rules::Jutge).category(), Category::HighCard);
//! # Ok::<(), tahur::poker::Error>(())
//! ```
//!
//! [`Count`], [`Stats`], [`Equity`] and [`Hits`] are experiments for an
//! [`engine::Run`](crate::engine::Run).

mod card;
mod class;
mod count;
pub(crate) mod equity;
mod error;
mod eval;
pub(crate) mod game;
mod given_hand;
mod hand;
mod hits;
mod notation;
pub(crate) mod range;
mod rules;
pub(crate) mod stats;
pub(crate) mod symmetry;

pub use card::{Card, CardSet, Rank, Suit};
pub use class::HandClass;
pub use count::{Count, CountTally};
pub use equity::{Breakdown, Equity, EquityTally, HandEquity, Holdem, PlayerEquity};
pub use error::Error;
pub(crate) use eval::appraiser::{Appraiser, Low};
pub use eval::bulk::strengths;
pub use eval::tables::evaluate;
pub use game::Game;
pub use given_hand::GivenHand;
pub(crate) use given_hand::{HandShape, HandStore};
pub use hand::{Hand, standings};
pub use hits::{Hits, HitsTally};
pub use notation::Notation;
pub use range::Range;
pub use rules::{Category, Rules, Strength};
pub use stats::{Stats, StatsTally};

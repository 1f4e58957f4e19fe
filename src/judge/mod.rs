//! The judges' formats. This layer reads, calls a game and prints, and holds no rule of any game.

pub mod camicia;
pub mod player;
pub mod poker;
pub mod program;
pub mod referee;

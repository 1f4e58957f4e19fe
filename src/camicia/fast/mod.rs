//! Fast play. The [`dealer`] decides what a seed draws, and is frozen. It fills a [`batch`], which
//! decides what plays it, and may change freely:
//!
//! | Deck | Its positions | Played by |
//! |---|---|---|
//! | Up to 63 cards and 16 payment cards | [`packed::Narrow`] | the [`kernel`] |
//! | Up to 127 cards and 32 payment cards | [`packed::Wide`] | the [`kernel`] |
//! | Any other | [`Deal`](super::Deal) | [`runs`] |
//!
//! Tests hold each of them to the plain simulator, [`play`](super::play).

pub(super) mod batch;
pub(super) mod budget;
pub(super) mod cards;
pub(super) mod dealer;
#[cfg(test)]
pub(super) mod fixtures;
pub(super) mod kernel;
pub(super) mod packed;
pub(crate) mod position;
pub(super) mod rows;
pub(super) mod runs;
pub(super) mod word;

//! Random deals for any game with a board: independent, and each as likely as its hands weigh.
//!
//! Drawing each hand from what the earlier ones left would be biased. So the hands of the ranges are
//! drawn together, and given up together if two share a card. All that follows is there to make
//! that quick, and none of it changes the chance of a deal.
//!
//! ```text
//!   plan      how to deal a spot, chosen once by counting the work of a few ways
//!    ├ stage  a list of cards for one player or two, in lots, of which each entry has tickets
//!    │  └ hot cards, over which stages cannot clash
//!    └ cores  in Omaha, the few cards of a hand that need a list; the deck gives its pads
//!       └ stems, the first cards that settle that a hand is of its range
//!   picker    draws a ticket at each stage, and keeps the tries that fit
//!   dealer    adds the random hands and the board, from the cards that are left
//! ```

mod conflict;
mod cores;
mod dealer;
mod hot;
mod lot;
mod pads;
mod picker;
mod plan;
mod stage;
mod stems;
#[cfg(test)]
mod tests;

pub(super) use dealer::Dealer;
pub(super) use plan::DealingPlan;

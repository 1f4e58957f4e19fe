//! Days in vector lanes.
//!
//! A *party* of up to 64 days advances together, a pull at a time, with a day in each lane:
//!
//! ```text
//!   policy.choose  →  a machine for each day  →  till.pull  →  a payout for each  →  policy.observe
//! ```
//!
//! A policy's lane form does the arithmetic of its plain form, operation for operation. So having
//! one, or not, changes nothing that a seed gives.

mod abreast;
mod by_day;
mod lookup;
mod till;

pub(super) use abreast::Abreast;
pub(super) use by_day::{ByDay, DAYS, Party, Sixteen};
pub(super) use lookup::{RegisterTable, register_table};
pub(super) use till::{Payouts, Till};

use super::arcade::Arcade;
use super::totals::{Abandoned, PlayedDays};
use crate::engine::{Block, Stream, Watch};
use std::ops::Range;

/// So few days would leave most of a vector idle, and are quicker played plainly.
const FEW_DAYS: u64 = 3;
/// The pulls of a party between two looks at the clock. The slowest take under a millisecond each.
const PULLS_UNWATCHED: u32 = 256;

/// A policy that plays all the days of a party at once. Lanes past the party's last day are *spare*.
/// They hold machines and payouts that exist, but do not count.
pub(super) trait LanePolicy {
    /// The most days in a party.
    fn most_days(&self) -> usize {
        DAYS
    }

    /// Starts a day for each of `streams`, which are for its own choices.
    fn start_days(&mut self, streams: Vec<Stream>);

    /// Changes each day's last machine, at first 0, to its next. `pulls` have been made so far.
    fn choose(&mut self, pulls: usize, machines: &mut ByDay<i32>);

    fn observe(&mut self, machines: &ByDay<i32>, payouts: &Payouts);
}

/// How many of so many `days` are worth playing in lanes.
pub(super) fn share_of(days: u64) -> u64 {
    let left_over = days % DAYS as u64;
    if left_over <= FEW_DAYS { days - left_over } else { days }
}

/// Plays the days with these numbers, and adds them to those `played`.
pub(super) fn play(
    policy: &mut dyn LanePolicy,
    arcade: &Arcade,
    block: &Block,
    numbers: Range<u64>,
    played: &mut PlayedDays,
) -> Result<(), Abandoned> {
    let mut watch = Watch::new(block, PULLS_UNWATCHED);
    let mut till = Till::new(arcade, block.backend);
    let most_days = policy.most_days();
    for first in numbers.clone().step_by(most_days) {
        let party = first..numbers.end.min(first + most_days as u64);
        policy.start_days(till.start_days(block.key, party));

        let mut machines = ByDay::all(0);
        let mut pulls = 0;
        for (&mark, sums) in arcade.marks.iter().zip(&mut played.curve) {
            while pulls < mark {
                if watch.is_abandoned() {
                    return Err(Abandoned);
                }
                policy.choose(pulls as usize, &mut machines);
                policy.observe(&machines, till.pull(&machines));
                pulls += 1;
            }
            till.add_to(sums);
        }
        played.days.extend(till.totals());
    }
    Ok(())
}

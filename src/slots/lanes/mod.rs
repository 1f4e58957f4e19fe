//! Days in vector lanes, with a day in each lane.
//!
//! Each kernel does the arithmetic of its plain twin in [`policies`](super::policies), operation for
//! operation. So having a kernel, or not, changes nothing that a seed gives.

mod driver;
mod likelihood;
mod moss;
mod random;
mod thompson;
mod ucb1;

use super::arcade::{Abandoned, Arcade, Spell};
use super::kind::Kind;
use crate::engine::Block;
use crate::engine::simd::vectorize;
use driver::{MACHINES, OUTCOMES, play_days};
use likelihood::{Factors, LikelihoodLanes};
use moss::{MossLanes, MossShared};
use random::RandomLanes;
use std::ops::Range;
use thompson::{ThompsonLanes, worths};
use ucb1::{Ucb1Lanes, Ucb1Shared};

/// Fewer days would leave most lanes idle.
const FEWEST_DAYS: u64 = 4;

/// Plays the days with these numbers. `None` if no kernel suits the policy, the table and the days.
pub(super) fn play(
    kind: Kind,
    arcade: &Arcade,
    block: &Block,
    days: Range<u64>,
) -> Option<Result<Spell, Abandoned>> {
    let table_fits = arcade.rows.len() <= MACHINES && arcade.payouts.len() <= OUTCOMES;
    if !table_fits || days.end - days.start < FEWEST_DAYS {
        return None;
    }
    macro_rules! play_with {
        ($policy:ident, $shared:expr) => {{
            let shared = $shared;
            Some(vectorize!(block.backend, simd => {
                play_days::<_, $policy<_>>(simd, arcade, shared, block, days)
            }))
        }};
    }
    let setting = &arcade.setting;
    match kind {
        Kind::Random => play_with!(RandomLanes, &()),
        Kind::Ucb1 { exploration } => play_with!(Ucb1Lanes, &Ucb1Shared::new(setting, exploration)),
        Kind::Moss => play_with!(MossLanes, &MossShared::new(setting)),
        Kind::Thompson => play_with!(ThompsonLanes, &worths(setting)),
        Kind::Likelihood => play_with!(LikelihoodLanes, &Factors::new(arcade.machines)),
        _ => None,
    }
}

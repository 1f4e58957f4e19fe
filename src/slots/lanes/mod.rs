//! Days in vector lanes, with a day in each lane.
//!
//! Each kernel does the arithmetic of its plain twin in [`policies`](super::policies), operation for
//! operation. So having a kernel, or not, changes nothing that a seed gives.

mod choices;
mod driver;
mod explore_commit;
mod greedy;
mod kl_ucb;
mod likelihood;
mod moss;
mod random;
mod thompson;
mod ucb1;

use super::arcade::{Abandoned, Arcade, Spell};
use super::kind::Kind;
use super::policies::Epsilon;
use crate::engine::Block;
use crate::engine::simd::{MAX_LANES, vectorize};
use driver::{MACHINES, OUTCOMES, play_days};
use explore_commit::{CommitLanes, CommitShared};
use greedy::{GreedyLanes, GreedyShared};
use kl_ucb::{KlUcbLanes, KlUcbShared};
use likelihood::{Factors, LikelihoodLanes};
use moss::{MossLanes, MossShared};
use random::RandomLanes;
use std::ops::Range;
use thompson::{ThompsonLanes, worths};
use ucb1::{Ucb1Lanes, Ucb1Shared};

/// So few days would leave most of a vector idle, and are quicker played plainly.
const FEW_DAYS: u64 = 4;

/// How many of so many `days` are worth playing in lanes.
pub(super) fn share_of(days: u64) -> u64 {
    let left_over = days % MAX_LANES as u64;
    if left_over <= FEW_DAYS { days - left_over } else { days }
}

/// Plays the days with these numbers. `None` if no kernel suits the policy and the table.
pub(super) fn play(
    kind: Kind,
    arcade: &Arcade,
    block: &Block,
    days: Range<u64>,
) -> Option<Result<Spell, Abandoned>> {
    let table_fits = arcade.rows.len() <= MACHINES && arcade.payouts.len() <= OUTCOMES;
    if !table_fits || days.is_empty() {
        return None;
    }
    macro_rules! play_with {
        ($policy:ident, $shared:expr) => {{
            let shared = $shared;
            Some(vectorize!(block.backend, simd => {
                play_days::<_, $policy<_>>(simd, arcade, shared, block, days.clone())
            }))
        }};
    }
    let setting = &arcade.setting;
    let greedy = |epsilon| play_with!(GreedyLanes, &GreedyShared::new(setting, epsilon));
    match kind {
        Kind::EpsilonGreedy { epsilon } => greedy(Epsilon::Fixed(epsilon)),
        Kind::EpsilonDecay { factor } => greedy(Epsilon::decaying(factor, setting)),
        Kind::ExploreCommit { rounds } => {
            play_with!(CommitLanes, &CommitShared::new(setting, rounds))
        }
        Kind::Random => play_with!(RandomLanes, &()),
        Kind::Ucb1 { exploration } => play_with!(Ucb1Lanes, &Ucb1Shared::new(setting, exploration)),
        Kind::Moss => play_with!(MossLanes, &MossShared::new(setting)),
        Kind::KlUcb => play_with!(KlUcbLanes, &KlUcbShared::new(setting)),
        Kind::Thompson => play_with!(ThompsonLanes, &worths(setting)),
        Kind::Likelihood => play_with!(LikelihoodLanes, &Factors::new(arcade.machines)),
        _ => None,
    }
}

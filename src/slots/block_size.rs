//! The days in a block.
//!
//! Each day has its own streams, so the size of a block changes no whole result. But it decides
//! which days a shard plays, and where a stored run may end. So all of this is part of the stored
//! format: the *weights* are fixed numbers, whatever plays a policy and however fast.

use super::kind::Kind;
use super::machines::Machines;

/// A block's pulls, times the sum of the policies' weights.
const BLOCK_WEIGHT: u64 = 1 << 22;
const MOST_DAYS: u64 = 1 << 12;
/// If every policy has a weight of 1, the days are a multiple of this.
const LIGHT_DAYS: u64 = 64;
/// The largest table on which a policy may weigh less than [`WEIGHT_OF_A_MACHINE`] for each machine.
const SMALL_MACHINES: usize = 16;
const SMALL_OUTCOMES: usize = 8;
const WEIGHT_OF_A_MACHINE: u64 = 8;

/// `kinds` has `None` for a user's policy. `season` is given if any policy learns.
pub(super) fn days_in_a_block(
    table: &Machines,
    pulls: u32,
    kinds: impl Iterator<Item = Option<Kind>>,
    season: Option<u64>,
) -> u64 {
    let weights: Vec<u64> = kinds.map(|kind| weight(kind, table)).collect();
    let day_weight = weights.iter().sum::<u64>().max(1) * u64::from(pulls);
    let days = (BLOCK_WEIGHT / day_weight).clamp(1, MOST_DAYS);
    match season {
        Some(season) => (days / season).max(1) * season,
        None if weights.iter().all(|&weight| weight == 1) => days.next_multiple_of(LIGHT_DAYS),
        None => days,
    }
}

fn weight(kind: Option<Kind>, table: &Machines) -> u64 {
    let is_small = table.len() <= SMALL_MACHINES && table.outcomes().len() <= SMALL_OUTCOMES;
    match kind {
        Some(Kind::Random | Kind::Ucb1 { .. } | Kind::Likelihood) if is_small => 1,
        Some(Kind::Thompson) if is_small => 16,
        _ => WEIGHT_OF_A_MACHINE * table.len() as u64,
    }
}

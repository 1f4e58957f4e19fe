//! Showdowns with a class of boards in every 16-bit lane, each counted once for each of its boards.

use crate::engine::simd::load;
use crate::poker::Category;
use crate::poker::equity::sums::Slots;
use crate::poker::eval::lane_counts::LaneCounts;
use crate::poker::rules::CATEGORIES;
use fearless_simd::prelude::*;

/// Taken off a strength's place, so that strengths compare as signed lanes.
const MIDDLE: i16 = 4;
/// The cards of a flush cannot also make a full house, so by their ranks they are in these places.
const PLACES_BELOW_FLUSH: usize = Category::Flush as usize;
/// The most boards of one multiset, and a bound on those of one class.
const MOST_IN_MULTISET: u32 = 4u32.pow(5);
const MOST_IN_CLASS: u32 = 4u32.pow(2);

/// A strength as a lane holds it.
#[inline(always)]
pub(super) fn signed(strength: u16) -> i16 {
    (strength as i16).wrapping_sub(MIDDLE << 12)
}

#[inline(always)]
fn place<S: Simd>(strength: S::i16s) -> S::i16s {
    (strength >> 12) + MIDDLE
}

/// Counts the boards as if there were no flushes. `boards` has the number of each multiset, and
/// `strengths` each player's on it.
#[inline(always)]
pub(super) fn count_by_ranks<S: Simd>(
    simd: S,
    boards: &[i16],
    strengths: &[&[i16]],
    totals: &mut [i64],
) {
    let slots = Slots { players: strengths.len() };
    let mut counts = LaneCounts::new(simd, slots.len(), MOST_IN_MULTISET);
    let mut hands = vec![S::i16s::splat(simd, 0); slots.players];
    for at in (0..boards.len()).step_by(S::i16s::LEN) {
        let boards = load(simd, boards, at);
        for (player, (hand, row)) in hands.iter_mut().zip(strengths).enumerate() {
            *hand = load(simd, row, at);
            counts.add_to_one_of::<CATEGORIES>(
                slots.category(player, 0),
                place::<S>(*hand),
                boards,
            );
        }
        count_pots(&hands, boards, &mut counts);
        counts.end_step();
    }
    counts.add_into(totals);
}

/// The boards of a [`Section`](super::classes::Section) that a deal leaves.
pub(super) struct SuitedBoards<'a> {
    pub columns: &'a [i16],
    /// The ranks that are left in the suit.
    pub free: u16,
    /// For each row, the ways to deal its others.
    pub rows: &'a [i16],
}

/// A player's strengths in a section.
pub(super) struct Strengths<'a> {
    /// For each class, as if there were no flushes.
    pub by_ranks: &'a [i16],
    /// For each column, if the player has a flush.
    pub flushes: Option<&'a [i16]>,
}

/// Counts what flushes change:
///
/// ```text
///   for each class:
///       add its boards to the pots of those who win it, and to the categories of the flushes
///       take them from the pots and categories that the ranks alone gave them to
/// ```
#[inline(always)]
pub(super) fn correct_for_flushes<S: Simd>(
    simd: S,
    section: &SuitedBoards,
    players: &[Strengths],
    totals: &mut [i64],
) {
    let slots = Slots { players: players.len() };
    let mut counts = LaneCounts::new(simd, slots.len(), MOST_IN_CLASS);
    let mut lanes = vec![S::i16s::splat(simd, i16::MIN); 3 * slots.players];
    let (flushes, lanes) = lanes.split_at_mut(slots.players);
    let (by_ranks, truly) = lanes.split_at_mut(slots.players);
    let in_column: i16 = section.rows.iter().sum();
    for column in (0..section.columns.len()).step_by(S::i16s::LEN) {
        let ranks: S::i16s = load(simd, section.columns, column);
        let is_free = (ranks & !(section.free as i16)).simd_eq(0);
        if !is_free.any_true() {
            continue;
        }
        for (player, strengths) in players.iter().enumerate() {
            if let Some(row) = strengths.flushes {
                flushes[player] = load(simd, row, column);
                counts.add_to_one_of::<CATEGORIES>(
                    slots.category(player, 0),
                    place::<S>(flushes[player]),
                    is_free.to_vector() & in_column,
                );
            }
        }
        for (row, &ways) in section.rows.iter().enumerate().filter(|&(_, &ways)| ways > 0) {
            let boards = is_free.to_vector() & ways;
            for (player, strengths) in players.iter().enumerate() {
                by_ranks[player] =
                    load(simd, strengths.by_ranks, row * section.columns.len() + column);
                truly[player] = by_ranks[player].max(flushes[player]);
                if strengths.flushes.is_some() {
                    counts.add_to_one_of::<PLACES_BELOW_FLUSH>(
                        slots.category(player, 0),
                        place::<S>(by_ranks[player]),
                        -boards,
                    );
                }
            }
            count_pots(truly, boards, &mut counts);
            count_pots(by_ranks, -boards, &mut counts);
            counts.end_step();
        }
    }
    counts.add_into(totals);
}

/// Adds `boards` to the pots of the best `hands`.
#[inline(always)]
fn count_pots<S: Simd>(hands: &[S::i16s], boards: S::i16s, counts: &mut LaneCounts<S>) {
    let slots = Slots { players: hands.len() };
    let mut best = hands[0];
    for &hand in &hands[1..] {
        best = best.max(hand);
    }
    let mut winners = S::i16s::splat(best.token(), 0);
    for hand in hands {
        winners -= hand.simd_eq(best).to_vector();
    }
    for ways in 1..=slots.players {
        let split_so = boards & winners.simd_eq(ways as i16).to_vector();
        for (player, hand) in hands.iter().enumerate() {
            counts.add(slots.pot(player, ways), split_so & hand.simd_eq(best).to_vector());
        }
        if !winners.simd_gt(ways as i16).any_true() {
            break;
        }
    }
}

//! Two narrow ranges on many boards at once: a board in every 32-bit lane, and every pair of hands
//! compared. Up to a few hundred hands each, that beats sorting them board by board.

use super::sweep::{Entry, Scores};
use crate::engine::simd::MAX_LANES;
use crate::poker::CardSet;
use crate::poker::rules::CATEGORIES;
use crate::poker::tables::Key;
use fearless_simd::prelude::*;

/// A range's total weight, times the boards that are counted in one go, fits a lane.
const MAX_WEIGHT: u64 = 1 << 18;
const BOARDS: usize = 1 << 13;

/// Nominal nanoseconds for a board, or `None` if the weights are too large for the lanes.
pub(super) fn work(entries: &[Entry]) -> Option<f64> {
    let weights = |player: usize| {
        entries.iter().map(move |entry| entry.weights[player]).filter(|&weight| weight > 0)
    };
    let pairs = weights(0).count() * weights(1).count();
    (0..2)
        .all(|player| weights(player).sum::<u64>() < MAX_WEIGHT)
        .then_some(4.0 * entries.len() as f64 + 0.08 * pairs as f64)
}

/// A hand on a vector of boards.
#[derive(Clone, Copy)]
struct Lanes<S: Simd> {
    /// −1 where the board has one of its cards.
    strength: S::i32s,
    /// Its weight in each range, or 0 where it is impossible.
    weights: [S::i32s; 2],
}

/// The opponent's weight that a hand has met, summed over the boards.
#[derive(Clone, Copy)]
struct Met<S: Simd> {
    weaker: S::i32s,
    tied: S::i32s,
    /// For each player who may hold it, by its own category.
    all: [[S::i32s; CATEGORIES]; 2],
}

#[inline(always)]
pub(super) fn score<S: Simd>(simd: S, entries: &[Entry], boards: &[CardSet], scores: &mut Scores) {
    let zero = S::i32s::splat(simd, 0);
    let rivals_of = |entry: &Entry| {
        (0..entries.len())
            .filter(|&other| {
                entry.weights[0] > 0
                    && entries[other].weights[1] > 0
                    && !entries[other].set.overlaps(entry.set)
            })
            .collect()
    };
    let rivals: Vec<Vec<usize>> = entries.iter().map(rivals_of).collect();
    let mut hands = vec![Lanes::<S> { strength: zero, weights: [zero; 2] }; entries.len()];
    for boards in boards.chunks(BOARDS) {
        let mut met = vec![
            Met::<S> { weaker: zero, tied: zero, all: [[zero; CATEGORIES]; 2] };
            entries.len()
        ];
        for boards in boards.chunks(S::i32s::LEN) {
            evaluate(simd, entries, boards, &mut hands);
            for ((own, met), rivals) in hands.iter().zip(&mut met).zip(&rivals) {
                let (mut weaker, mut tied) = (met.weaker, met.tied);
                for rival in rivals.iter().map(|&rival| &hands[rival]) {
                    weaker += rival.weights[1] & rival.strength.simd_lt(own.strength).to_vector();
                    tied += rival.weights[1] & rival.strength.simd_eq(own.strength).to_vector();
                }
                (met.weaker, met.tied) = (weaker, tied);
            }
            count_categories(entries, &hands, &mut met);
        }
        for (entry, met) in entries.iter().zip(met) {
            let total = |lanes: S::i32s, player: usize| {
                u128::from(entry.weights[player])
                    * lanes.as_slice().iter().map(|&sum| sum as u128).sum::<u128>()
            };
            scores.beats += total(met.weaker, 0);
            scores.beats_or_ties += total(met.weaker, 0) + total(met.tied, 0);
            for (player, sums) in scores.categories.iter_mut().enumerate() {
                sums.iter_mut()
                    .zip(met.all[player])
                    .for_each(|(sum, lanes)| *sum += total(lanes, player));
            }
        }
    }
}

#[inline(always)]
fn evaluate<S: Simd>(simd: S, entries: &[Entry], boards: &[CardSet], hands: &mut [Lanes<S>]) {
    let mut keys = [Key::default(); MAX_LANES];
    keys.iter_mut().zip(boards).for_each(|(key, board)| *key = Key::of(board.iter()));
    for (entry, hand) in entries.iter().zip(&mut *hands) {
        hand.strength = S::i32s::splat(simd, -1);
        for ((strength, &board), key) in
            hand.strength.as_mut_slice().iter_mut().zip(boards).zip(keys)
        {
            *strength = entry.strength(board, key) | -i32::from(entry.set.overlaps(board));
        }
    }
    for (entry, hand) in entries.iter().zip(hands) {
        let is_possible = !(hand.strength >> 31);
        hand.weights =
            [is_possible & entry.weights[0] as i32, is_possible & entry.weights[1] as i32];
    }
}

#[inline(always)]
fn count_categories<S: Simd>(entries: &[Entry], hands: &[Lanes<S>], met: &mut [Met<S>]) {
    let zero = S::i32s::splat(hands[0].strength.token(), 0);
    for (player, opponent) in [(0, 1), (1, 0)] {
        let (mut all, mut by_card) = (zero, [zero; 52]);
        for (entry, hand) in entries.iter().zip(hands) {
            all += hand.weights[opponent];
            for card in entry.cards {
                by_card[usize::from(card.0)] += hand.weights[opponent];
            }
        }
        for ((entry, hand), met) in entries
            .iter()
            .zip(hands)
            .zip(&mut *met)
            .filter(|((entry, _), _)| entry.weights[player] > 0)
        {
            // The hand itself is taken off for both of its cards, so it is given back once.
            let apart = all + hand.weights[opponent]
                - by_card[usize::from(entry.cards[0].0)]
                - by_card[usize::from(entry.cards[1].0)];
            for (category, sum) in met.all[player].iter_mut().enumerate() {
                *sum += apart & (hand.strength >> 12).simd_eq(category as i32).to_vector();
            }
        }
    }
}

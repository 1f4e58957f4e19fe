//! Two narrow ranges on many boards at once: a board in every 16-bit lane, and every pair of hands
//! compared. Up to a few hundred hands each, that beats sorting them board by board.
//!
//! Hands of the same ranks are worth the same but for flushes. So each pair of ranks is looked up
//! once a board, and only the hands that make a flush are looked up again.

use super::boards::{Entry, Scores};
use crate::poker::eval::lane_counts::LaneCounts;
use crate::poker::eval::tables::Key;
use crate::poker::rules::CATEGORIES;
use crate::poker::{CardSet, Rules};
use fearless_simd::prelude::*;

/// A range's total weight fits a lane a few times over.
const MAX_WEIGHT: u64 = 1 << 13;
/// Taken off a strength's category, so that strengths compare as signed lanes.
const MIDDLE: i16 = 4;
/// A hand's counters: the opponent's weight that it beats, ties with, and meets in each category as
/// the first player's hand and as the second's.
const WEAKER: usize = 0;
const TIED: usize = 1;
const MET: [usize; 2] = [2, 2 + CATEGORIES];
const COUNTERS: usize = 2 + 2 * CATEGORIES;

/// Two ranges, arranged for the lanes. Hands are named by their place among the entries.
#[derive(Debug)]
pub(in crate::poker::equity) struct Pairs {
    /// For each hand of the first range, the hands of the second that share no card with it.
    rivals: Vec<Vec<usize>>,
    /// The hands of each pair of ranks.
    by_ranks: Vec<(Key, Vec<usize>)>,
    /// For each suit, the hands that make a flush with three, four and five of its cards.
    flushes: [[Vec<usize>; 3]; 4],
    /// The greater of the ranges' total weights.
    weight: u32,
}

/// A hand on a vector of boards.
#[derive(Clone, Copy)]
struct Lanes<S: Simd> {
    /// Below every category where the board has one of its cards.
    strength: S::i16s,
    /// Its weight in each range, or 0 where it is impossible.
    weights: [S::i16s; 2],
}

impl Pairs {
    /// Nominal nanoseconds for a board.
    pub fn work(entries: &[Entry]) -> f64 {
        let hands =
            |player: usize| entries.iter().filter(|entry| entry.weights[player] > 0).count();
        4.0 * entries.len() as f64 + 0.06 * (hands(0) * hands(1)) as f64
    }

    /// `None` if the weights are too large for the lanes.
    pub fn new(entries: &[Entry]) -> Option<Self> {
        let total = |player: usize| entries.iter().map(|entry| entry.weights[player]).sum::<u64>();
        let weight = Some(total(0).max(total(1))).filter(|&weight| weight < MAX_WEIGHT)? as u32;
        let those = |test: &dyn Fn(&Entry) -> bool| {
            Vec::from_iter((0..entries.len()).filter(|&hand| test(&entries[hand])))
        };
        let rivals = entries.iter().map(|own| {
            those(&|other| {
                own.weights[0] > 0 && other.weights[1] > 0 && !other.set.overlaps(own.set)
            })
        });
        let mut by_ranks: Vec<(Key, _)> = Vec::new();
        for ranks in entries.iter().map(|entry| entry.key.unsuited()) {
            if by_ranks.iter().all(|&(known, _)| known != ranks) {
                by_ranks.push((ranks, those(&|entry| entry.key.unsuited() == ranks)));
            }
        }
        let flushes = [0, 1, 2, 3].map(|suit| {
            [2, 1, 0].map(|needed| those(&|entry| entry.set.suits()[suit].count_ones() >= needed))
        });
        Some(Self { rivals: rivals.collect(), by_ranks, flushes, weight })
    }

    #[inline(always)]
    pub fn score<S: Simd>(&self, simd: S, entries: &[Entry], boards: &[CardSet]) -> Scores {
        let zero = S::i16s::splat(simd, 0);
        let mut hands = vec![Lanes::<S> { strength: zero, weights: [zero; 2] }; entries.len()];
        let mut counts = LaneCounts::new(simd, COUNTERS * entries.len(), self.weight);
        for boards in boards.chunks(S::i16s::LEN) {
            self.evaluate(simd, entries, boards, &mut hands);
            rule_out(simd, entries, boards, &mut hands);
            for (hand, (own, rivals)) in hands.iter().zip(&self.rivals).enumerate() {
                let (mut weaker, mut tied) = (zero, zero);
                for rival in rivals.iter().map(|&rival| &hands[rival]) {
                    weaker += rival.weights[1] & rival.strength.simd_lt(own.strength).to_vector();
                    tied += rival.weights[1] & rival.strength.simd_eq(own.strength).to_vector();
                }
                counts.add(COUNTERS * hand + WEAKER, weaker);
                counts.add(COUNTERS * hand + TIED, tied);
            }
            count_categories(simd, entries, &hands, &mut counts);
            counts.end_step();
        }
        let mut scores = Scores::default();
        for (entry, counts) in entries.iter().zip(counts.totals().chunks(COUNTERS)) {
            let weighed =
                |counter: usize, player: usize| u128::from(counts[counter] * entry.weights[player]);
            scores.beats += weighed(WEAKER, 0);
            scores.beats_or_ties += weighed(WEAKER, 0) + weighed(TIED, 0);
            for (player, sums) in scores.categories.iter_mut().enumerate() {
                for (category, sum) in sums.iter_mut().enumerate() {
                    *sum += weighed(MET[player] + category, player);
                }
            }
        }
        scores
    }

    /// Sets the strengths, whether or not the hands are possible.
    #[inline(always)]
    fn evaluate<S: Simd>(
        &self,
        simd: S,
        entries: &[Entry],
        boards: &[CardSet],
        hands: &mut [Lanes<S>],
    ) {
        let signed = |strength: i32| (strength - (i32::from(MIDDLE) << 12)) as i16;
        let mut keys = [Key::default(); 32];
        keys.iter_mut().zip(boards).for_each(|(key, board)| *key = Key::of(board.iter()));
        for (ranks, alike) in &self.by_ranks {
            let mut strength = S::i16s::splat(simd, 0);
            for (strength, &key) in strength.as_mut_slice().iter_mut().zip(&keys) {
                let found =
                    (key + *ranks).unsuited().strength(7, Rules::Standard, || CardSet::EMPTY);
                *strength = signed(found.0.into());
            }
            alike.iter().for_each(|&hand| hands[hand].strength = strength);
        }
        for (lane, (&board, key)) in boards.iter().zip(keys).enumerate() {
            let sizes = board.suits().into_iter().map(u16::count_ones);
            if let Some((suit, size)) = sizes.enumerate().find(|&(_, size)| size >= 3) {
                for &hand in &self.flushes[suit][size as usize - 3] {
                    hands[hand].strength[lane] = signed(entries[hand].strength(board, key));
                }
            }
        }
    }
}

/// Sets the weights, and marks the lanes that have no board, or one with a card of the hand.
#[inline(always)]
fn rule_out<S: Simd>(simd: S, entries: &[Entry], boards: &[CardSet], hands: &mut [Lanes<S>]) {
    let mut suits = [S::i16s::splat(simd, !0); 4];
    for (lane, board) in boards.iter().enumerate() {
        suits.iter_mut().zip(board.suits()).for_each(|(suit, ranks)| suit[lane] = ranks as i16);
    }
    for (entry, hand) in entries.iter().zip(hands) {
        let mut shared = S::i16s::splat(simd, 0);
        for card in entry.cards {
            shared |= suits[usize::from(card.suit_index())] & (1 << card.rank_index());
        }
        let is_possible = shared.simd_eq(0);
        hand.strength = is_possible.select(hand.strength, S::i16s::splat(simd, i16::MIN));
        for (lanes, weight) in hand.weights.iter_mut().zip(entry.weights) {
            *lanes = is_possible.to_vector() & weight as i16;
        }
    }
}

#[inline(always)]
fn count_categories<S: Simd>(
    simd: S,
    entries: &[Entry],
    hands: &[Lanes<S>],
    counts: &mut LaneCounts<S>,
) {
    let zero = S::i16s::splat(simd, 0);
    for (player, opponent) in [(0, 1), (1, 0)] {
        let (mut all, mut by_card) = (zero, [zero; 52]);
        for (entry, hand) in entries.iter().zip(hands) {
            all += hand.weights[opponent];
            for card in entry.cards {
                by_card[usize::from(card.0)] += hand.weights[opponent];
            }
        }
        for (index, (entry, hand)) in entries.iter().zip(hands).enumerate() {
            if entry.weights[player] > 0 {
                // The hand itself is taken off for both of its cards, so it is given back once.
                let apart = all + hand.weights[opponent]
                    - by_card[usize::from(entry.cards[0].0)]
                    - by_card[usize::from(entry.cards[1].0)];
                let category = (hand.strength >> 12) + MIDDLE;
                counts.add_to_one_of::<CATEGORIES>(COUNTERS * index + MET[player], category, apart);
            }
        }
    }
}

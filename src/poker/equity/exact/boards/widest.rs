//! The hands of one range on one board, counted without going through them.
//!
//! The hands that share no card with some others weigh, by inclusion and exclusion:
//!
//! ```text
//!   all the hands  −  those with each of the cards  +  each hand of two of the cards
//! ```
//!
//! The same holds among the hands below any strength, so those totals are kept for each *level*:
//! each different strength, from the weakest up.

use super::shown::Shown;
use crate::poker::Card;
use crate::poker::range::combo::{COMBOS, pair_index};
use crate::poker::rules::CATEGORIES;

/// The words of a bit for each strength.
const WORDS: usize = (CATEGORIES << 12) / 64;

/// The weight of some hands: of those with each card, and then of them all. It fills whole lines of
/// the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct WidestSums([u64; 56]);

impl WidestSums {
    const ALL: usize = 52;
    const NONE: Self = Self([0; 56]);

    #[inline(always)]
    fn add(&mut self, cards: &[Card], weight: u64) {
        for card in cards {
            self.0[usize::from(card.0)] += weight;
        }
        self.0[Self::ALL] += weight;
    }

    /// All, less those with each of `cards`. That may wrap round below zero.
    #[inline(always)]
    fn less(&self, cards: &[Card]) -> u64 {
        let with = |card: &Card| self.0[usize::from(card.0)];
        cards.iter().map(with).fold(self.0[Self::ALL], u64::wrapping_sub)
    }
}

/// What is known of two cards.
#[derive(Clone, Copy, Default)]
struct TwoCardTotals {
    /// As a hand of the range: 0 if it is none.
    weight: u64,
    strength: u16,
    /// The weight of the others' deals that hold both.
    dealt: u64,
}

/// The weight of the range's hands that can meet some others, by how they fare against the best.
#[derive(Clone, Copy)]
pub(super) struct Opponents {
    pub weaker: u64,
    pub equal: u64,
    pub stronger: u64,
}

pub(super) struct CountedRange {
    strengths: [u64; WORDS],
    /// The levels in the words before each.
    levels_before: [u16; WORDS],
    /// The hands below each level, and last all of them.
    below: Vec<WidestSums>,
    pairs: Vec<TwoCardTotals>,
    /// The others' deals so far.
    dealt: WidestSums,
}

impl CountedRange {
    pub fn new() -> Self {
        Self {
            strengths: [0; WORDS],
            levels_before: [0; WORDS],
            below: Vec::new(),
            pairs: vec![TwoCardTotals::default(); COMBOS],
            dealt: WidestSums::NONE,
        }
    }

    /// Starts a board, on which the range has `hands`.
    #[inline(always)]
    pub fn start(&mut self, hands: &[Shown]) {
        self.strengths.fill(0);
        for hand in hands {
            self.strengths[usize::from(hand.strength / 64)] |= 1 << (hand.strength % 64);
        }
        let mut levels = 0;
        for (before, word) in self.levels_before.iter_mut().zip(&self.strengths) {
            *before = levels;
            levels += word.count_ones() as u16;
        }
        self.below.clear();
        self.below.resize(usize::from(levels) + 1, WidestSums::NONE);
        for hand in hands {
            let Shown { weight, strength, .. } = *hand;
            let above = self.levels_below(strength) + 1;
            self.below[above].add(&hand.cards(), weight);
            self.pairs[hand.pair()] = TwoCardTotals { weight, strength, dealt: 0 };
        }
        let mut so_far = WidestSums::NONE;
        for level in &mut self.below {
            for (so_far, total) in so_far.0.iter_mut().zip(&mut level.0) {
                *so_far += *total;
                *total = *so_far;
            }
        }
        self.dealt = WidestSums::NONE;
    }

    #[inline(always)]
    fn levels_below(&self, strength: u16) -> usize {
        let word = usize::from(strength / 64);
        let lower = self.strengths[word] & !(u64::MAX << (strength % 64));
        usize::from(self.levels_before[word]) + lower.count_ones() as usize
    }

    /// Meets a deal of the other players, who hold `cards` and at best the strength `best`. The last
    /// two of the cards are those of `last`.
    #[inline(always)]
    pub fn meet(&mut self, cards: &[Card], last: &Shown, best: u16, weight: u64) -> Opponents {
        let level = self.levels_below(best);
        let is_level = self.strengths[usize::from(best / 64)] >> (best % 64) & 1;
        let mut weaker = self.below[level].less(cards);
        let mut no_stronger = self.below[level + is_level as usize].less(cards);
        let mut all = self.below[self.below.len() - 1].less(cards);
        for (nth, &one) in cards.iter().enumerate() {
            for (earlier, &other) in cards[..nth].iter().enumerate() {
                let is_last = earlier + 2 == cards.len();
                let index = if is_last {
                    last.pair()
                } else {
                    pair_index([one.max(other), one.min(other)])
                };
                let pair = &mut self.pairs[index];
                weaker = weaker.wrapping_add(if pair.strength < best { pair.weight } else { 0 });
                no_stronger =
                    no_stronger.wrapping_add(if pair.strength <= best { pair.weight } else { 0 });
                all = all.wrapping_add(pair.weight);
                pair.dealt = pair.dealt.wrapping_add(weight);
            }
        }
        self.dealt.add(cards, weight);
        Opponents { weaker, equal: no_stronger - weaker, stronger: all - no_stronger }
    }

    /// Goes on as if the range's `hands` had met no deal yet.
    pub fn forget_meetings(&mut self, hands: &[Shown]) {
        for hand in hands {
            self.pairs[hand.pair()].dealt = 0;
        }
        self.dealt = WidestSums::NONE;
    }

    /// The weight of the others' deals that a hand of the range has met.
    #[inline(always)]
    pub fn met_by(&self, hand: &Shown) -> u64 {
        self.dealt.less(&hand.cards()).wrapping_add(self.pairs[hand.pair()].dealt)
    }
}

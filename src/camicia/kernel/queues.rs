//! The cards of a vector of games, as queues of bits in 32-bit lanes.
//!
//! A hand has its top card at bit 0 of its first word. A pile has its newest card at the far end of
//! its last word. So playing cards shifts both down:
//!
//! ```text
//!        hand, word 1     hand, word 0              pile
//!      [ 0 0 0 bottom … ][ ……… top card ]  →  [ newest ……… oldest 0 0 0 ]
//! ```
//!
//! The [marks](crate::camicia::kernel::cards) of the cards are one set of such queues, and their values
//! another. A queue does not know its length.

use crate::engine::simd::bits::funnel_down;
use crate::engine::simd::{shift_down, shift_up};
use fearless_simd::prelude::*;

pub(crate) const WORD_BITS: usize = 32;
/// As a pile's shift, empties it.
pub(crate) const EMPTYING: i8 = 96;

/// The two hands, of `HAND` words each, and the pile, of `PILE` words.
#[derive(Clone, Copy)]
pub(crate) struct Queues<S: Simd, const HAND: usize, const PILE: usize> {
    pub leader: [S::i32s; HAND],
    pub other: [S::i32s; HAND],
    pile: [S::i32s; PILE],
}

/// What a round does to a set of [`Queues`].
pub(crate) struct Shifts<S: Simd> {
    /// The bits that leave each hand: fewer than 32.
    pub leader: S::i32s,
    pub other: S::i32s,
    /// The bits that enter the pile, or [`EMPTYING`] where a new one starts.
    pub pile: S::i32s,
    /// Those bits, at the top of the word.
    pub newest: S::i32s,
    /// Where the other player takes the lead.
    pub swaps: S::mask32s,
    /// From [`Queues::drop_to`].
    pub drop: S::i32s,
}

impl<S: Simd, const HAND: usize, const PILE: usize> Queues<S, HAND, PILE> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        let zero = S::i32s::splat(simd, 0);
        Self { leader: [zero; HAND], other: [zero; HAND], pile: [zero; PILE] }
    }

    #[inline(always)]
    pub fn set_hands(&mut self, lane: usize, leader: u128, other: u128) {
        for word in 0..HAND {
            self.leader[word][lane] = (leader >> (WORD_BITS * word)) as i32;
            self.other[word][lane] = (other >> (WORD_BITS * word)) as i32;
        }
    }

    /// The leader's hand in a lane, and the other.
    #[inline(always)]
    pub fn hands(&self, lane: usize) -> (u128, u128) {
        let mut leader = 0;
        let mut other = 0;
        for word in 0..HAND {
            leader |= u128::from(self.leader[word][lane] as u32) << (WORD_BITS * word);
            other |= u128::from(self.other[word][lane] as u32) << (WORD_BITS * word);
        }
        (leader, other)
    }

    /// How far a pile whose first word lies on a hand's last must drop, for its end to come to bit
    /// `end` of the hand. An `end` of 0 drops it out of the hand, which so picks up nothing.
    #[inline(always)]
    pub fn drop_to(end: S::i8s) -> S::i8s {
        -end + (WORD_BITS * (HAND - 1 + PILE)) as u8 as i8
    }

    /// ```text
    /// leader >>= the bits that it played, and so does other
    /// if the other player won the trick: swap them
    /// pile = pile >> the bits played | newest
    /// if the trick is over: leader |= the pile, shifted to lie under it
    /// ```
    #[inline(always)]
    pub fn advance(&mut self, shifts: Shifts<S>) {
        let leader = without_top::<S, HAND>(self.leader, shifts.leader);
        let other = without_top::<S, HAND>(self.other, shifts.other);
        for word in 0..HAND {
            self.leader[word] = shifts.swaps.select(other[word], leader[word]);
            self.other[word] = shifts.swaps.select(leader[word], other[word]);
        }
        self.add_to_pile(shifts.pile, shifts.newest);
        self.pick_up(shifts.drop);
    }

    #[inline(always)]
    fn add_to_pile(&mut self, count: S::i32s, newest: S::i32s) {
        for word in 0..PILE {
            let from_above = match self.pile.get(word + 1) {
                Some(&above) => shift_up::<S>(above, -count + WORD_BITS as i32),
                None => newest,
            };
            self.pile[word] = shift_down::<S>(self.pile[word], count) | from_above;
        }
    }

    /// `leader |= (pile << all but the hand's last word) >> drop`, word by word. Most of the shifts
    /// are out of range, and so give nothing.
    #[inline(always)]
    fn pick_up(&mut self, drop: S::i32s) {
        for from in 0..PILE {
            for to in 0..HAND {
                let words_above = HAND - 1 + from - to;
                let down = drop - (WORD_BITS * words_above) as i32;
                self.leader[to] |= shift_down::<S>(self.pile[from], down);
                // The pile always drops far enough for its last word to be within the hand.
                if words_above >= PILE {
                    self.leader[to] |= shift_up::<S>(self.pile[from], -down);
                }
            }
        }
    }
}

#[inline(always)]
fn without_top<S: Simd, const WORDS: usize>(
    mut hand: [S::i32s; WORDS],
    count: S::i32s,
) -> [S::i32s; WORDS] {
    for word in 0..WORDS - 1 {
        hand[word] = funnel_down::<S>(hand[word], hand[word + 1], count);
    }
    hand[WORDS - 1] = shift_down::<S>(hand[WORDS - 1], count);
    hand
}

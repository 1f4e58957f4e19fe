//! The [scores](super::score) of hands of five cards.
//!
//! Every category is tried, as a `made` that is 0 where the hand lacks it, and the greatest counts:
//!
//! ```text
//!   pairs    = the ranks held twice; if there are two, as two pair
//!   trips    = the rank held three times; with a pair beside it, as a full house; four times, as quads
//!   straight = the ranks, if they are five in a row; if they are of one suit, as a straight flush
//!   flush    = the ranks, if they are of one suit
//!
//!   made     = the greatest of those
//!   kickers  = the ranks that are not in made
//! ```

use super::ranks::{Copies, flags, gather, lowest, without_lowest};
use super::score::{LaneScore, code};
use crate::engine::simd::draws::Row;
use crate::engine::simd::words::if_any;
use crate::poker::eval::rows::CardLanes;
use crate::poker::{Category, Rules};
use fearless_simd::prelude::*;

const ACE: u16 = 1 << 12;
const FIVE_IN_A_ROW: u16 = 0b11111;
const WHEEL: u16 = ACE | 0b1111;

/// All that counts in hands of five cards.
#[derive(Clone, Copy)]
pub(crate) struct FiveCards<S: Simd> {
    copies: Copies<S::u16s>,
    is_flush: S::mask16s,
}

impl<S: Simd> FiveCards<S> {
    /// The hands that have these ranks in each suit.
    #[inline(always)]
    pub fn of_suits([c, d, h, s]: [S::u16s; 4]) -> Self {
        // A rank's copies are those in the first two suits, and those in the last two.
        let (both, either) = ([c & d, h & s], [c | d, h | s]);
        let copies = Copies {
            once: either[0] | either[1],
            twice: both[0] | both[1] | (either[0] & either[1]),
            thrice: (both[0] & either[1]) | (both[1] & either[0]),
            four_times: both[0] & both[1],
        };
        // In a flush one suit has all the ranks, and no rank is held twice. No suit's set is greater
        // than that of all the ranks, so taking away any pair leaves less.
        let greatest_suit = c.max(d).max(h.max(s));
        let is_flush = (greatest_suit - copies.twice).simd_eq(copies.once);
        Self { copies, is_flush }
    }

    /// The hands in `rows` from the lane `at` on, in the halves of `widen_in_blocks`.
    #[inline(always)]
    pub fn of_rows(simd: S, rows: &[Row; 5], at: usize) -> [Self; 2] {
        let (ranks, in_suit) = gather::<S, 5>(rows, at, CardLanes::load(simd, &rows[0], at).suit);
        let flushes = flags::<S>(in_suit.simd_eq(5));
        let [first, second] = ranks;
        [
            Self {
                copies: first.copies,
                is_flush: S::mask16s::from_vector(flushes[0].cast_signed()),
            },
            Self {
                copies: second.copies,
                is_flush: S::mask16s::from_vector(flushes[1].cast_signed()),
            },
        ]
    }
}

#[inline(always)]
pub(crate) fn score<S: Simd>(hands: FiveCards<S>, rules: Rules) -> LaneScore<S> {
    let FiveCards { copies: Copies { once, twice, thrice, four_times }, is_flush } = hands;
    let none = S::u16s::splat(once.token(), 0);
    let code = |category: Category| S::u16s::splat(once.token(), code(category as u8));

    // A second pair makes two pair of a pair, and a full house of trips.
    let second_pair = without_lowest::<S>(twice);
    let pairs = twice | if_any::<S>(second_pair, code(Category::TwoPair));
    let trips_code = if_any::<S>(second_pair, code(Category::FullHouse))
        .max(if_any::<S>(four_times, code(Category::Quads)))
        .max(code(Category::Trips));
    let trips = if_any::<S>(thrice, thrice | trips_code);

    // A straight is the lowest rank and the next four, or the wheel, whose ace does not count.
    // No hand has the empty set of ranks.
    let is_wheel = once.simd_eq(if rules == Rules::Standard { WHEEL } else { 0 });
    let is_straight = once.simd_eq(lowest::<S>(once) * FIVE_IN_A_ROW) | is_wheel;
    let ranks = is_wheel.select(once ^ ACE, once);
    let straight_code = is_flush.select(code(Category::StraightFlush), code(Category::Straight));
    let straight = is_straight.select(ranks | straight_code, none);
    let flush = is_flush.select(once | code(Category::Flush), none);

    // The best category wins, and every other rank is a kicker.
    let made = pairs.max(trips).max(straight.max(flush));
    LaneScore { made, kickers: once & !made }
}

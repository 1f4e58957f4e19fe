//! The [scores](super::score) of two hole cards on a board of five, of which the best five count.
//!
//! Every category is tried, as a `made` that is 0 where the cards lack it, and the greatest counts:
//!
//! ```text
//!   pairs    = the best two ranks held twice; if there are two, as two pair
//!   trips    = the best rank held three times; with a pair beside it, as a full house
//!   quads    = the rank held four times
//!   straight = the best five ranks in a row; with a flush, only in its suit, as a straight flush
//!   flush    = the ranks of a suit that has five cards
//!
//!   made     = the greatest of those
//!   kickers  = the best other ranks, as many as make five cards
//! ```
//!
//! Scores are compared only on one board.

use super::ranks::{Copies, RankSets, without_lowest, without_spare};
use super::score::{LaneScore, code, has_code};
use crate::engine::simd::words::if_any;
use crate::poker::Category;
use crate::poker::eval::scoring::Scoring;
use fearless_simd::prelude::*;

const ACE: u32 = 12;

/// The codes of the categories that a game may order in its own way.
#[derive(Clone, Copy)]
pub(super) struct Codes {
    trips: u16,
    straight: u16,
    flush: u16,
    full_house: u16,
    /// The bit of the ace when it is low, among ranks that are moved up by one.
    low_ace: u16,
}

impl Codes {
    pub fn of(scoring: Scoring) -> Self {
        let code = |category: Category| code(scoring.places()[category as usize]);
        Self {
            trips: code(Category::Trips),
            straight: code(Category::Straight),
            flush: code(Category::Flush),
            full_house: code(Category::FullHouse),
            low_ace: 1 << scoring.lowest_rank(),
        }
    }
}

/// What every player's score needs to know of a board.
#[derive(Clone, Copy)]
pub(super) struct Community<S: Simd> {
    ranks: RankSets<S::u16s>,
    /// The ranks that can count in a flush: all, unless the board is a flush by itself.
    playing: S::u16s,
}

/// `is_flush` is all ones where the five cards of the board are of one suit, and else all zeros.
#[inline(always)]
pub(super) fn prepare<S: Simd>(ranks: RankSets<S::u16s>, is_flush: S::u16s) -> Community<S> {
    let below_the_lowest = (ranks.suited - 1) & !ranks.suited;
    Community { ranks, playing: !(below_the_lowest & is_flush) }
}

/// The score of each lane's `hand` on that lane's `board`. `has_flush` is all ones or all zeros.
#[inline(always)]
pub(super) fn score<S: Simd>(
    hand: RankSets<S::u16s>,
    board: Community<S>,
    has_flush: S::u16s,
    codes: Codes,
) -> LaneScore<S> {
    // A rank's copies are the hand's and the board's together.
    let (own, shared) = (hand.copies, board.ranks.copies);
    let copies = Copies {
        once: shared.once | own.once,
        twice: shared.twice | (shared.once & own.once) | own.twice,
        thrice: shared.thrice | (shared.twice & own.once) | (shared.once & own.twice),
        four_times: shared.four_times | (shared.thrice & own.once) | (shared.twice & own.twice),
    };
    let flush = (board.ranks.suited | hand.suited) & has_flush;
    let by_copies = score_copies::<S>(copies, codes);

    // With a flush, only a straight in its suit matters.
    let straights = best_straight::<S>(flush | (copies.once & !has_flush), codes);
    // The code of a straight flush has every bit of a straight's.
    let straight_code = (has_flush & code(Category::StraightFlush as u8)) | codes.straight;
    let straight = if_any::<S>(straights, straights | straight_code);
    // Of two flushes on one board, the higher hole card decides, if it plays. So a sixth or a seventh
    // card can stay.
    let flush = (flush & board.playing) | (has_flush & codes.flush);

    // The best category wins. Straights and flushes have no kickers.
    let made = by_copies.made.max(straight).max(flush);
    let none = S::u16s::splat(made.token(), 0);
    LaneScore { made, kickers: made.simd_eq(by_copies.made).select(by_copies.kickers, none) }
}

/// The score of seven cards, as if there were no straights and no flushes.
#[inline(always)]
fn score_copies<S: Simd>(copies: Copies<S::u16s>, codes: Codes) -> LaneScore<S> {
    let Copies { once, twice, thrice, four_times } = copies;
    let splat = |code| S::u16s::splat(once.token(), code);

    // Of three pairs, the lowest does not play.
    let second_pair = without_lowest::<S>(twice);
    let third_pair = without_lowest::<S>(second_pair);
    let pairs = twice ^ if_any::<S>(third_pair, twice ^ second_pair);
    let pairs = pairs | if_any::<S>(second_pair, splat(code(Category::TwoPair as u8)));

    // Trips are among the ranks held twice, so a second of those fills the house.
    let trips_code = if_any::<S>(second_pair, splat(codes.full_house)).max(codes.trips);
    let trips = if_any::<S>(thrice, without_spare::<S>(thrice) | trips_code);

    let quads = if_any::<S>(four_times, four_times | code(Category::Quads as u8));
    let made = pairs.max(trips).max(quads);

    // Two of the seven cards do not play: drop the lowest two of the other ranks, or for a full house
    // of the other pairs. Where that would leave none, as beside quads and trips, the best one stays.
    let others = has_code::<S>(made, splat(codes.full_house)).select(twice, once) & !made;
    LaneScore { made, kickers: without_spare::<S>(without_spare::<S>(others)) }
}

/// One bit, which is higher for a better straight, or none.
#[inline(always)]
fn best_straight<S: Simd>(ranks: S::u16s, codes: Codes) -> S::u16s {
    // Put the ace below the lowest rank too.
    let ranks = ranks << 1 | ((ranks >> ACE) * codes.low_ace);
    // A straight starts at a rank that has the next four above it.
    let two_in_a_row = ranks & ranks >> 1;
    let starts = two_in_a_row & two_in_a_row >> 2 & ranks >> 4;
    // The straights of seven cards overlap, so the best is the start that has none just above it.
    starts & !(starts >> 1)
}

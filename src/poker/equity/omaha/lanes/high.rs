//! The best high hand of exactly two hole cards and three of the board, without trying them all.
//!
//! Each category needs its own split of the five cards between the hand and the board. They are tried
//! from the weakest up, and each that the cards make replaces the one before:
//!
//! ```text
//!                    the hand gives              the board gives
//!   pair, two pair   a pocket pair, or matches   its own pair, or the cards matched
//!   trips            a pocket pair               one of that rank
//!                    one card                    a pair of that rank
//!                    any two                     trips
//!   straight         two ranks of a window       three, so that all five are there
//!   flush            two of a suit               three of it
//!   full house       a pocket pair               one of that rank, and a pair
//!                    two matches                 a pair of one of them
//!                    a pocket pair               trips
//!   quads            a pocket pair; one card     a pair; trips of that rank
//!   straight flush   a straight among the cards of the flush
//! ```
//!
//! Scores are compared only on one board. The kickers that come from the board are then the same
//! for everyone, and a score needs only
//!
//! ```text
//!   [ category : 4 | first rank : 4 | second rank : 4 | third rank : 4 ]
//! ```
//!
//! Two players cannot share the first rank of a set, a flush, quads or a straight flush, so the
//! other ranks of those scores are whatever is cheapest.
//!
//! A *window* is the five ranks of a straight. A set of windows has the bit of each one's top rank.

use super::ranks::{Held, any, best, height, only_if, several, without_best};
use crate::poker::Category;
use crate::poker::eval::rows::majority;
use fearless_simd::prelude::*;

/// The bits of a score below its category.
pub(super) const CATEGORY_SHIFT: u32 = 12;

/// What every player's score needs to know of a board.
#[derive(Clone, Copy)]
pub(super) struct PreparedBoard<V> {
    /// No rank is suited unless three are.
    pub held: Held<V>,
    /// The windows that have three of its ranks, and three of its suited ranks.
    pub windows: V,
    pub suited_windows: V,
}

#[inline(always)]
pub(super) fn prepare<S: Simd>(held: Held<S::u16s>) -> PreparedBoard<S::u16s> {
    let has_three_suited = several::<S>(without_best::<S>(held.suited));
    let suited = only_if::<S>(has_three_suited, held.suited);
    PreparedBoard {
        held: Held { suited, ..held },
        windows: windows_with_three::<S>(held.once),
        suited_windows: windows_with_three::<S>(suited),
    }
}

/// The best category so far, and the sets whose best ranks are the three ranks of its score.
struct Made<S: Simd> {
    category: S::u16s,
    first: S::u16s,
    second: S::u16s,
    third: S::u16s,
}

impl<S: Simd> Made<S> {
    /// Becomes `category`, led by the best of `ranks`, where there are any. Returns those lanes.
    #[inline(always)]
    fn improve(&mut self, category: Category, ranks: S::u16s) -> S::mask16s {
        let is_made = any::<S>(ranks);
        let category = S::u16s::splat(ranks.token(), category as u16);
        self.category = self.category.max(only_if::<S>(is_made, category));
        self.first = is_made.select(ranks, self.first);
        is_made
    }
}

/// The score of each lane's hand on that lane's board. The greater score wins.
#[inline(always)]
pub(super) fn score<S: Simd>(hand: Held<S::u16s>, prepared: PreparedBoard<S::u16s>) -> S::u16s {
    let board = prepared.held;
    let matched = hand.once & board.once;
    let mut made = pairs::<S>(hand, board);

    // Trips are a pocket pair and one of the board, one hole card and two, or three of the board.
    let sets = hand.twice & board.once;
    let open_trips = hand.once & board.twice;
    let has_trips = made.improve(Category::Trips, sets | open_trips | board.thrice);
    made.second = has_trips.select(hand.once, made.second);
    made.third = has_trips.select(hand.once, made.third);
    // The ranks that the board makes with no hole card.
    let on_board = has_trips.select(board.thrice, board.twice);

    // With a flush, only a straight in its suit matters.
    let flush = only_if::<S>(several::<S>(hand.suited) & any::<S>(board.suited), hand.suited);
    let has_flush = any::<S>(flush);
    let straights = has_flush.select(prepared.suited_windows, prepared.windows)
        & windows_made::<S>(
            has_flush.select(hand.suited, hand.once),
            has_flush.select(board.suited, board.once),
        );
    let has_straight = made.improve(Category::Straight, straights);
    made.second = only_if::<S>(!has_straight, made.second);
    made.improve(Category::Flush, flush);

    // The pair of a full house takes the hole cards that the trips leave: none, one or two.
    let full = only_if::<S>(any::<S>(board.twice), sets)
        | only_if::<S>(several::<S>(matched), open_trips)
        | only_if::<S>(any::<S>(hand.twice), board.thrice);
    let is_full = made.improve(Category::FullHouse, full);
    made.improve(Category::Quads, (hand.twice & board.twice) | (hand.once & board.thrice));
    made.improve(Category::StraightFlush, only_if::<S>(has_flush, straights));

    // The second rank of a full house is its pair. Elsewhere it is the best that the first leaves.
    let first = best::<S>(made.first);
    let filling = any::<S>(first & board.thrice).select(hand.twice, matched);
    let second = best::<S>(is_full.select(filling, made.second) & !first);
    // A hole card is left for a third rank only if the board made a pair or the trips by itself.
    let has_third = any::<S>((first | second) & on_board) & !(has_straight | is_full);
    let third = best::<S>(only_if::<S>(has_third, made.third) & !(first | second));
    made.category << CATEGORY_SHIFT
        | height::<S>(first) << 8
        | height::<S>(second) << 4
        | height::<S>(third)
}

/// The best of a high card, a pair and two pairs, for hands that make no trips.
///
/// ```text
///   pairs = the board's best pair, and either the best pocket pair or the hole cards that match
///   take the pocket pair if it beats every match, unless only two matches make two pairs
///   the pocket pair uses both hole cards; otherwise those that are left are kickers
/// ```
#[inline(always)]
fn pairs<S: Simd>(hand: Held<S::u16s>, board: Held<S::u16s>) -> Made<S> {
    let matched = hand.once & board.once;
    let pocket = best::<S>(matched | hand.twice) & hand.twice;
    let takes_pocket = any::<S>(pocket) & (any::<S>(board.twice) | !several::<S>(matched));
    let pairs = takes_pocket.select(pocket, matched) | best::<S>(board.twice);
    let kickers = only_if::<S>(!takes_pocket, hand.once);
    let has_one = any::<S>(pairs);
    let has_two = several::<S>(pairs);
    Made {
        // A mask is -1 where it holds, and the first categories are numbered by their pairs.
        category: (-has_one.to_vector() - has_two.to_vector()).cast_unsigned(),
        first: has_one.select(pairs, hand.once),
        second: has_two.select(pairs, kickers),
        third: kickers,
    }
}

/// The ace again after the two. The bits beyond it are in none of the ten windows.
#[inline(always)]
fn with_low_ace<S: Simd>(ranks: S::u16s) -> S::u16s {
    ranks | ranks << 13
}

/// The windows that have three or more of `ranks`.
#[inline(always)]
fn windows_with_three<S: Simd>(ranks: S::u16s) -> S::u16s {
    const TEN_WINDOWS: u16 = 0x3ff;

    let ranks = with_low_ace::<S>(ranks);
    majority([ranks, ranks >> 1, ranks >> 2, ranks >> 3, ranks >> 4]) & TEN_WINDOWS
}

/// The windows that hand and board fill together, and that have two ranks of the hand.
#[inline(always)]
fn windows_made<S: Simd>(hand: S::u16s, board: S::u16s) -> S::u16s {
    // Bit by bit, each name says what the ranks from that one down have.
    let all = with_low_ace::<S>(hand | board);
    let two_in_a_row = all & all >> 1;
    let filled = two_in_a_row & two_in_a_row >> 2 & all >> 4;

    let hand = with_low_ace::<S>(hand);
    let one_of_two = hand | hand >> 1;
    let two_of_two = hand & hand >> 1;
    let one_of_four = one_of_two | one_of_two >> 2;
    let two_of_four = two_of_two | two_of_two >> 2 | (one_of_two & one_of_two >> 2);
    filled & (two_of_four | (one_of_four & hand >> 4))
}

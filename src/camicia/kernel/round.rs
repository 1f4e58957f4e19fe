//! A round of play for a group of games, one in each byte lane of a vector.
//!
//! ```text
//!   open      in words    both hands skip to the first payment card of either
//!   pay       in bytes    up to four payments, then the books: who won, and how long the hands are
//!   advance   in words    the cards go to the pile and, if the trick is over, under the winner's hand
//! ```
//!
//! Most tricks take one round. A trick with more payments goes on in the next, and so does an opening
//! too long for a word. A hand that runs out goes on playing *phantoms*, number cards that it does
//! not have. Only the pick-up notices, and the final count takes them off again.

use super::payments::{MOST_OWED, Payments, Top, only};
use super::queues::{EMPTYING, Queues, Shifts, WORD_BITS};
use crate::camicia::kernel::packed::{Extent, Packed};
use crate::camicia::kernel::word::Word;
use crate::engine::simd::bits::{shift_down, trailing_zeros};
use crate::engine::simd::bytes::{
    Halves, QUARTERS, low_bytes, quarter_and_lane, to_word_mask, to_words,
};
use fearless_simd::prelude::*;

/// The most number cards that a hand skips in a round. With the lead and two turns, the leader then
/// plays fewer cards than a word has bits.
const DEEPEST: usize = WORD_BITS - 2 - 2 * MOST_OWED;
/// The most cards that a round plays.
pub(super) const MOST_CARDS: usize = 2 * DEEPEST + 1 + 4 * MOST_OWED;

/// A group of games, with `MARKS` words for the marks of a hand and `VALUES` for its values. The pile
/// has `VALUES` words for each.
#[derive(Clone, Copy)]
pub(crate) struct Games<S: Simd, const MARKS: usize, const VALUES: usize> {
    pub marks: [Queues<S, MARKS, VALUES>; QUARTERS],
    pub values: [Queues<S, VALUES, VALUES>; QUARTERS],
    pub books: Books<S>,
}

/// All that a game keeps but its cards.
#[derive(Clone, Copy)]
pub(crate) struct Books<S: Simd> {
    /// Where a game is neither over nor given up. The other lanes keep their books as they are.
    pub plays: S::mask8s,
    pub b_leads: S::mask8s,
    /// Negative for a hand that has played phantoms.
    pub cards: Lengths<S>,
    pub value_bits: Lengths<S>,
    /// The cards in the pile after its first lead. Those before it are zeros, and need no room.
    paid: S::i8s,
    /// The value of the latest payment card, at the top of the byte.
    pub last_value: S::i8s,
    /// Counts that wrap around, unless the caller carries them off every few rounds.
    pub cards_played: S::i8s,
    pub tricks_played: S::i8s,
}

#[derive(Clone, Copy)]
pub(crate) struct Lengths<S: Simd> {
    pub leader: S::i8s,
    pub other: S::i8s,
    deck: S::i8s,
}

/// The hands once both have skipped `depth` number cards.
#[derive(Clone, Copy)]
pub(crate) struct Opening<S: Simd> {
    pub depth: S::i8s,
    /// Bit 0 is the mark of the leader's next card.
    lead: S::i8s,
    pub leader: Top<S>,
    pub other: Top<S>,
}

/// The [`Shifts`] of a round, for all four quarters.
#[derive(Clone, Copy)]
pub(crate) struct Moves<S: Simd> {
    pub marks: Counts<S>,
    newest_marks: [S::i8s; 2],
    pub values: Counts<S>,
    pub newest_values: S::i8s,
    /// Negative where the other player takes the lead.
    swaps: S::i8s,
}

#[derive(Clone, Copy)]
pub(crate) struct Counts<S: Simd> {
    leader: S::i8s,
    other: S::i8s,
    pile: S::i8s,
    drop: S::i8s,
}

impl<S: Simd, const MARKS: usize, const VALUES: usize> Games<S, MARKS, VALUES> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        let zero = S::i8s::splat(simd, 0);
        let nowhere = S::mask8s::splat(simd, false);
        let lengths = Lengths { leader: zero, other: zero, deck: zero };
        Self {
            marks: [Queues::empty(simd); QUARTERS],
            values: [Queues::empty(simd); QUARTERS],
            books: Books {
                plays: nowhere,
                b_leads: nowhere,
                cards: lengths,
                value_bits: lengths,
                paid: zero,
                last_value: zero,
                cards_played: zero,
                tricks_played: zero,
            },
        }
    }

    /// Puts a position in a lane. It is played once the lane is [started](Books::start).
    #[inline(always)]
    pub fn deal<W: Word>(&mut self, lane: usize, position: &Packed<W>) {
        let (leader, other) = position.hands();
        let (quarter, word_lane) = quarter_and_lane(lane);
        self.marks[quarter].set_hands(word_lane, leader.marks.into(), other.marks.into());
        self.values[quarter].set_hands(word_lane, leader.values.into(), other.values.into());
        self.books.cards.set(lane, position.split.cards, position.size.cards);
        self.books.value_bits.set(lane, position.split.value_bits, position.size.value_bits);
    }

    /// The position in a lane that is [between tricks](Books::is_between_tricks).
    #[inline(always)]
    pub fn position<W: Word>(&self, lane: usize) -> Packed<W> {
        let (quarter, word_lane) = quarter_and_lane(lane);
        let Books { cards, value_bits, .. } = &self.books;
        let extent = |cards: &S::i8s, value_bits: &S::i8s| Extent {
            cards: cards[lane] as u8,
            value_bits: value_bits[lane] as u8,
        };
        let split = extent(&cards.leader, &value_bits.leader);
        let (leader_marks, other_marks) = self.marks[quarter].hands(word_lane);
        let (leader_values, other_values) = self.values[quarter].hands(word_lane);
        let other_values = (other_values as u64).wrapping_shl(split.value_bits.into());
        Packed {
            marks: W::truncated(leader_marks) | W::truncated(other_marks) << split.cards.into(),
            values: W::truncated_values(leader_values as u64 | other_values),
            split,
            size: extent(&cards.deck, &value_bits.deck),
        }
    }

    /// ```text
    /// depth = the number cards on top of both hands, or DEEPEST if that is less
    /// lead  = the leader's card at that depth
    /// ```
    #[inline(always)]
    pub fn open(&self) -> Opening<S> {
        let zeros = [S::i32s::splat(self.books.paid.token(), 0); QUARTERS];
        let [mut depths, mut leader_marks, mut other_marks] = [zeros; 3];
        let [mut leader_values, mut other_values] = [zeros; 2];
        for quarter in 0..QUARTERS {
            let leader = self.marks[quarter].leader[0];
            let other = self.marks[quarter].other[0];
            depths[quarter] = trailing_zeros::<S>(leader | other | 1 << DEEPEST);
            leader_marks[quarter] = shift_down::<S>(leader, depths[quarter]);
            other_marks[quarter] = shift_down::<S>(other, depths[quarter]);
            leader_values[quarter] = self.values[quarter].leader[0];
            other_values[quarter] = self.values[quarter].other[0];
        }
        let leader_marks = Halves::<S>::of(leader_marks);
        Opening {
            depth: low_bytes::<S>(depths),
            lead: leader_marks.byte_from(0),
            leader: Top { marks: leader_marks.byte_from(1), values: low_bytes::<S>(leader_values) },
            other: Top { marks: low_bytes::<S>(other_marks), values: low_bytes::<S>(other_values) },
        }
    }

    #[inline(always)]
    pub fn pay(&self, opening: &Opening<S>) -> Payments<S> {
        let lead_asks = (opening.lead & 1).simd_eq(1) & self.books.plays;
        Payments::new(opening.leader, opening.other, lead_asks, self.books.plays)
    }

    /// Enters a round in the books, and says how its cards move.
    ///
    /// ```text
    /// the leader plays  depth + its lead + turns 1 and 3
    /// the other plays   depth + turns 0 and 2
    /// if a payment card was played, and the last turn was not answered, the trick ends:
    ///     the winner leads, and holds all that the loser does not
    ///     the game stops if the loser holds nothing, or the pile has outgrown its words
    /// ```
    #[inline(always)]
    pub fn settle(&mut self, opening: &Opening<S>, payments: &Payments<S>) -> Moves<S> {
        let books = &mut self.books;
        let [first, second, third, _] = payments.is_answered;
        let goes_on = payments.goes_on();
        let swaps = payments.other_wins();
        // Without a payment card the opening goes on, and it is the leader's turn again.
        let ends = (payments.lead_asks | first) & !goes_on;

        let depth = only::<S>(books.plays, opening.depth);
        let lead = count::<S>(books.plays & !goes_on, 1);
        let leader_cards = depth + lead + payments.cards[1] + payments.cards[3];
        let other_cards = depth + payments.cards[0] + payments.cards[2];
        let leader_bits = count::<S>(payments.lead_asks, 2) + count::<S>(second, 2);
        let other_bits = count::<S>(first, 2) + count::<S>(third, 2);
        let winner_cards = books.cards.settle(leader_cards, other_cards, swaps, ends);
        let winner_bits = books.value_bits.settle(leader_bits, other_bits, swaps, ends);

        let newest_values = payments.newest_values(opening.leader.values, opening.other.values);
        let emptying = count::<S>(books.paid.simd_eq(0), EMPTYING);
        let paid = books.paid.saturating_add(payments.paid());
        let pile_fits = paid.simd_le((WORD_BITS * VALUES) as i8);
        books.paid = only::<S>(goes_on, paid);
        books.last_value = books.plays.select(newest_values, books.last_value);
        books.plays &= !ends | (books.cards.other.simd_gt(0) & pile_fits);
        books.b_leads ^= swaps;
        books.cards_played += leader_cards + other_cards;
        books.tricks_played += count::<S>(ends, 1);

        Moves {
            marks: Counts {
                leader: leader_cards,
                other: other_cards,
                pile: payments.paid() | emptying,
                // The pile's marks leave out its last card.
                drop: Queues::<S, MARKS, VALUES>::drop_to(only::<S>(ends, winner_cards - 1)),
            },
            newest_marks: payments.newest_marks(),
            values: Counts {
                leader: leader_bits,
                other: other_bits,
                pile: (leader_bits + other_bits) | emptying,
                drop: Queues::<S, VALUES, VALUES>::drop_to(only::<S>(ends, winner_bits)),
            },
            newest_values,
            swaps: swaps.to_vector(),
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, moves: &Moves<S>) {
        // Spelt out, because each quarter must be a constant to the shuffles.
        self.advance_quarter(moves, 0);
        self.advance_quarter(moves, 1);
        self.advance_quarter(moves, 2);
        self.advance_quarter(moves, 3);
    }

    #[inline(always)]
    fn advance_quarter(&mut self, moves: &Moves<S>, quarter: usize) {
        let [low, high] = moves.newest_marks;
        let newest_marks = to_words::<S>(low, quarter, 2) | to_words::<S>(high, quarter, 3);
        let newest_values = to_words::<S>(moves.newest_values, quarter, 3);
        self.marks[quarter].advance(moves.shifts(&moves.marks, newest_marks, quarter));
        self.values[quarter].advance(moves.shifts(&moves.values, newest_values, quarter));
    }
}

impl<S: Simd> Books<S> {
    /// Where the hands hold all the cards.
    #[inline(always)]
    pub fn is_between_tricks(&self) -> S::mask8s {
        (self.cards.leader + self.cards.other).simd_eq(self.cards.deck)
    }

    /// Starts the games that were just dealt to some lanes.
    #[inline(always)]
    pub fn start(&mut self, lanes: S::mask8s) {
        self.plays |= lanes;
        self.b_leads &= !lanes;
        self.paid = only::<S>(!lanes, self.paid);
        for lengths in [&mut self.cards, &mut self.value_bits] {
            lengths.other = lanes.select(lengths.deck - lengths.leader, lengths.other);
        }
    }
}

impl<S: Simd> Lengths<S> {
    #[inline(always)]
    fn set(&mut self, lane: usize, leader: u8, deck: u8) {
        self.leader[lane] = leader as i8;
        self.deck[lane] = deck as i8;
    }

    /// Takes off what each hand played. Where a trick `ends`, the winner has all that the loser has
    /// not, and leads. Returns the winner's length there.
    #[inline(always)]
    fn settle(
        &mut self,
        by_leader: S::i8s,
        by_other: S::i8s,
        swaps: S::mask8s,
        ends: S::mask8s,
    ) -> S::i8s {
        let leader = self.leader.saturating_sub(by_leader);
        let other = self.other.saturating_sub(by_other);
        self.other = swaps.select(leader, other);
        let winner = self.deck - self.other;
        self.leader = ends.select(winner, leader);
        winner
    }
}

impl<S: Simd> Moves<S> {
    #[inline(always)]
    pub fn shifts(&self, counts: &Counts<S>, newest: S::i32s, quarter: usize) -> Shifts<S> {
        Shifts {
            leader: to_words::<S>(counts.leader, quarter, 0),
            other: to_words::<S>(counts.other, quarter, 0),
            pile: to_words::<S>(counts.pile, quarter, 0),
            newest,
            swaps: to_word_mask::<S>(self.swaps, quarter),
            drop: to_words::<S>(counts.drop, quarter, 0),
        }
    }
}

/// `amount` where `mask` is set, and 0 elsewhere.
#[inline(always)]
fn count<S: Simd>(mask: S::mask8s, amount: i8) -> S::i8s {
    mask.to_vector() & amount
}

//! The vector kernel: a game in every 32-bit lane, and no branch that depends on a game.
//!
//! Hands are laid out as in [`packed`](super::packed), with the marks in two words. Cards leave a
//! hand through bit 0 and enter the pile through bit 31, so playing `n` cards shifts each down by `n`:
//!
//! ```text
//!        hand.high      hand.low         pile.marks
//!      [ ……… bottom ][ ……… top card ] → [ newest ……… oldest 0 0 0 ]
//! ```
//!
//! A trick is an opening of number cards, then one payment for each payment card, then the pick-up.
//! Each of the three is a single step whatever its number of cards. A round gives every lane
//!
//! ```text
//!   open      where a trick starts: both hands skip to the first payment card. If it is A's, A
//!             plays it. If it is B's, B owes one card, and so plays it next
//!   pay ×4    B, A, B and A; a seat that owes nothing plays no card
//!   pick up   where a payment was made in full: the pile goes under the other hand
//! ```
//!
//! Most tricks fit one round, and the rest go on in the next, so hands are never swapped. A hand that
//! runs out goes on paying blanks, which only the pick-up notices and the final count corrects.
//!
//! A game lasts some forty rounds, so lanes are emptied and refilled one by one, which costs less
//! than doing so by the vector. The kernel gives up on a game whose pile or opening outgrows a word,
//! or that outlasts its patience.

use crate::camicia::Seat;
use crate::camicia::fast::batch::Columns;
use crate::camicia::fast::packed::Packed;
use crate::camicia::fast::position::{Finish, Length};
use crate::engine::simd::{Backend, bit_length, look_up_bytes, shift_down, shift_up, vectorize};
use fearless_simd::prelude::*;

/// Games in flight. A step is one long dependency chain, so several vectors must overlap.
const LANES: usize = u128::BITS as usize;
/// Rounds between refills.
const STRETCH: usize = 4;

/// Leaves enough of a hand's low word for a round's two payments.
const LONGEST_OPENING: u32 = 23;
const A: usize = 0;
const B: usize = 1;

/// A score is `B won << 31 | tricks × TRICK | cards`, or 0 for a game given up.
const TRICK: i32 = 1 << 18;
/// Stands for nothing owed, and for no game.
const NONE: i32 = -1;
/// The number cards before the first payment card, by the complement of a hand's top four marks.
const GAPS: [u8; 16] = {
    let (mut gaps, mut index) = ([0; 16], 0);
    while index < 16 {
        gaps[index] = index.trailing_ones() as u8;
        index += 1;
    }
    gaps
};

/// Plays every position of `columns` for up to about `patience` tricks, which is at most 4,000.
/// Gives each one's finish, or `None` if the kernel gave up on it.
pub(crate) fn play(
    backend: Backend,
    columns: &Columns,
    patience: u32,
) -> impl Iterator<Item = Option<Finish>> {
    scores(backend, columns, patience).into_iter().map(|score| {
        let length = Length {
            cards: (score & (TRICK - 1)) as u64,
            tricks: ((score & i32::MAX) as u32 / TRICK as u32).into(),
        };
        (score != 0).then_some(Finish { length, winner: if score < 0 { Seat::B } else { Seat::A } })
    })
}

fn scores(backend: Backend, columns: &Columns, patience: u32) -> Vec<i32> {
    vectorize!(backend, simd => play_all(simd, columns, patience as i32 * TRICK))
}

#[inline(always)]
fn play_all<S: Simd>(simd: S, columns: &Columns, highest_score: i32) -> Vec<i32> {
    let (width, constants) = (S::i32s::LEN, Constants::new(simd, columns.size));
    let (mut groups, mut scores) = (vec![Games::empty(simd); LANES / width], vec![0; columns.len]);
    let mut next = 0;
    while !groups.is_empty() {
        let mut free = 0u128;
        for games in groups.iter().rev() {
            free = free << width | u128::from(games.free(highest_score));
        }
        while free != 0 {
            let lane = free.trailing_zeros() as usize;
            let (games, lane) = (&mut groups[lane / width], lane % width);
            if let Some(score) = scores.get_mut(games.index[lane] as usize) {
                *score = games.retire(lane);
            }
            if next < columns.len {
                games.deal(lane, next, columns.get(next));
                next += 1;
            }
            free &= free - 1;
        }
        if next == columns.len {
            groups.retain(
                #[inline(always)]
                |games| games.index.simd_gt(NONE).any_true(),
            );
        }
        for _ in 0..STRETCH {
            round(&mut groups, &constants);
        }
    }
    scores
}

/// Each step is a short loop over the groups. It fits the registers, and its passes overlap.
#[inline(always)]
fn round<S: Simd>(groups: &mut [Games<S>], constants: &Constants<S>) {
    for games in &mut *groups {
        games.open(constants);
    }
    for games in &mut *groups {
        games.pay_twice_each(constants);
    }
    for games in &mut *groups {
        games.pick_up(constants);
    }
}

#[inline(always)]
fn splat<S: Simd>(simd: S, value: i32) -> S::i32s {
    S::i32s::splat(simd, value)
}

/// `yes` where `flag` is all ones, and `no` where it is zero.
#[inline(always)]
fn choose<S: Simd>(flag: S::i32s, yes: S::i32s, no: S::i32s) -> S::i32s {
    S::mask32s::from_vector(flag).select(yes, no)
}

/// What the steps need that is the same for every game.
struct Constants<S: Simd> {
    cards: S::i32s,
    /// What the `value_bits` of two hands that hold every card add up to.
    value_bits: S::i32s,
    /// The bits that the deck leaves free in the two words of a hand's marks.
    spare: S::i32s,
    top_bit: S::i32s,
}

impl<S: Simd> Constants<S> {
    /// The values are hidden from the compiler, which would fold them into the shifts and choices
    /// around them, and so make three instructions of one.
    #[inline(always)]
    fn new(simd: S, size: [u8; 2]) -> Self {
        let [cards, value_bits] = size.map(i32::from);
        std::hint::black_box(Self {
            cards: splat(simd, cards),
            value_bits: splat(simd, 64 - value_bits),
            spare: splat(simd, 64 - cards),
            top_bit: splat(simd, i32::MIN),
        })
    }
}

#[derive(Clone, Copy)]
struct Hands<S: Simd> {
    low: S::i32s,
    /// Shifted into `low` only at the end of a round, by the cards `played` in it.
    high: S::i32s,
    played: S::i32s,
    /// The cards at the start of the round. Negative once the hand has paid blanks.
    len: S::i32s,
    values: S::i32s,
    /// The bits that the values take, plus those that the deck's values leave free in a word.
    value_bits: S::i32s,
}

impl<S: Simd> Hands<S> {
    /// Takes the top value off where `flag` is set. Returns the bits that were taken.
    #[inline(always)]
    fn take_value(&mut self, flag: S::i32s) -> S::i32s {
        let bits = flag & 2;
        self.values = shift_down::<S>(self.values, bits);
        self.value_bits -= bits;
        bits
    }

    #[inline(always)]
    fn catch_up(&mut self) {
        self.low |= shift_up::<S>(self.high, splat(self.high.token(), 32) - self.played);
        self.high = shift_down::<S>(self.high, self.played);
        self.len -= self.played;
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, marks: u64, len: u8, values: u64, value_bits: u8) {
        (self.low[lane], self.high[lane]) = (marks as i32, (marks >> 32) as i32);
        (self.len[lane], self.values[lane]) = (len.into(), values as i32);
        self.value_bits[lane] = value_bits.into();
    }
}

/// A vector of games. A flag is a lane of all ones or all zeros.
#[derive(Clone, Copy)]
struct Games<S: Simd> {
    hands: [Hands<S>; 2],
    /// The cards that B owes less one, which is the value of the card that they are owed for, or
    /// [`NONE`]. A pays last, so it owes nothing between rounds.
    due: S::i32s,
    /// Bit 31 is set after every payment, and cleared by the pick-up: a further payment always
    /// follows a payment card, and a whole pile never ends in one.
    pile_marks: S::i32s,
    pile_values: S::i32s,
    score: S::i32s,
    /// The game's place in the batch, or [`NONE`].
    index: S::i32s,
    /// Before a round, flags where a trick opens. After its opening, where a trick is under way.
    active: S::i32s,
    /// Flags where A played the latest payment card, and so leads next if it is paid in full.
    a_leads: S::i32s,
}

impl<S: Simd> Games<S> {
    #[inline(always)]
    fn empty(simd: S) -> Self {
        let (zero, none) = (splat(simd, 0), splat(simd, NONE));
        let hand = Hands {
            low: zero,
            high: zero,
            played: zero,
            len: zero,
            values: zero,
            value_bits: zero,
        };
        Self {
            hands: [hand; 2],
            due: none,
            pile_marks: zero,
            pile_values: zero,
            score: zero,
            index: none,
            active: zero,
            a_leads: zero,
        }
    }

    #[inline(always)]
    fn open(&mut self, constants: &Constants<S>) {
        let [a, b] = &mut self.hands;
        let marks = (a.low | b.low) & self.active & ((1 << LONGEST_OPENING) - 1);
        let mark = marks & -marks;
        // Where both have a payment card at the same depth, the leader's comes first.
        let b_preempts = b.low & mark & !self.a_leads;
        let (opens, a_opens) =
            (mark.simd_gt(0).to_vector(), (a.low & mark).simd_gt(b_preempts).to_vector());
        // A plays its card at that depth unless B pre-empts it. B does if it leads and A opens.
        let depth = bit_length::<S>(mark);
        a.played = depth + b_preempts.simd_gt(0).to_vector();
        b.played = depth + opens - (a_opens & !self.a_leads);
        (a.low, b.low) = (shift_down::<S>(a.low, a.played), shift_down::<S>(b.low, b.played));

        let values = a_opens & a.values;
        a.take_value(a_opens);
        self.due = choose::<S>(opens, values & 3, self.due);
        self.pile_values = choose::<S>(opens, values << 30, self.pile_values);
        self.pile_marks = choose::<S>(opens, a_opens & constants.top_bit, self.pile_marks);
        self.active = self.due.simd_gt(NONE).to_vector();
    }

    #[inline(always)]
    fn pay_twice_each(&mut self, constants: &Constants<S>) {
        self.a_leads = splat(self.due.token(), !0);
        for seat in [B, A, B, A] {
            self.pay(seat, constants.top_bit);
        }
    }

    /// Plays up to the cards that are due. If one is a payment card, the other seat owes next.
    #[inline(always)]
    fn pay(&mut self, seat: usize, top_bit: S::i32s) {
        let (hand, due) = (&mut self.hands[seat], self.due);
        let gap: S::i32s = look_up_bytes::<S>(GAPS, (!hand.low & 15).bitcast()).bitcast();
        let (cards, answers) = (gap.min(due) + 1, !gap.simd_gt(due).to_vector());
        hand.low = shift_down::<S>(hand.low, cards);
        hand.played += cards;
        let values = hand.values;
        self.pile_marks = shift_down::<S>(self.pile_marks, cards) | top_bit;
        self.pile_values =
            shift_down::<S>(self.pile_values, hand.take_value(answers)) | (answers & values << 30);
        self.a_leads ^= answers;
        self.due = (values & 3) | !answers;
    }

    /// Ends the tricks in which nothing is owed.
    #[inline(always)]
    fn pick_up(&mut self, constants: &Constants<S>) {
        let (ends, [a, b]) = (self.active & (self.due >> 31), &mut self.hands);
        a.catch_up();
        b.catch_up();
        let loser_len = choose::<S>(self.a_leads, b.len, a.len);
        let loser_bits = choose::<S>(self.a_leads, b.value_bits, a.value_bits);
        let pile_len = constants.cards - a.len - b.len;
        // The pile's newest card, at bit 31, becomes the winner's last.
        let (pile, shift) = (self.pile_marks & i32::MAX, loser_len + constants.spare);
        let low = shift_down::<S>(pile, shift - 32) | shift_up::<S>(pile, -shift + 32);
        let (high, values) =
            (shift_down::<S>(pile, shift), shift_down::<S>(self.pile_values, loser_bits));
        for (hand, wins) in [(a, ends & self.a_leads), (b, ends & !self.a_leads)] {
            hand.low |= wins & low;
            hand.high |= wins & high;
            hand.values |= wins & values;
            hand.len = choose::<S>(wins, constants.cards - loser_len, hand.len);
            hand.value_bits = choose::<S>(wins, constants.value_bits - loser_bits, hand.value_bits);
        }
        self.score += ends & (pile_len + TRICK);
        self.active = ends & loser_len.simd_gt(0).to_vector() & !pile_len.simd_gt(32).to_vector();
    }

    /// The lanes that have no game, or one that is over or given up.
    #[inline(always)]
    fn free(&self, highest_score: i32) -> u64 {
        let is_idle = self.due & !self.active;
        (is_idle | (-self.score + highest_score)).simd_lt(0).to_bitmask()
    }

    /// Empties a free lane. Returns its game's score.
    #[inline(always)]
    fn retire(&mut self, lane: usize) -> i32 {
        let is_idle = self.due[lane] == NONE && self.active[lane] == 0;
        (self.index[lane], self.active[lane], self.due[lane]) = (NONE, 0, NONE);
        let (a, b) = (self.hands[A].len[lane], self.hands[B].len[lane]);
        let (score, blanks) = (std::mem::take(&mut self.score[lane]), -a.min(b));
        // Blanks beyond the last penalty were played in the opening, each matched by the winner.
        let in_opening = (blanks - (self.pile_values[lane] >> 30 & 3) - 1).max(0);
        if is_idle && blanks >= 0 {
            (score - blanks - in_opening) | ((a - b) & i32::MIN)
        } else {
            0
        }
    }

    /// Starts a game in an empty lane.
    #[inline(always)]
    fn deal(&mut self, lane: usize, index: usize, position: Packed) {
        let (Packed { marks, split: [len, bits], size, .. }, values) =
            (position, u64::from(position.values));
        let [a, b] = &mut self.hands;
        a.set(lane, marks & !(!0 << len), len, values & !(!0 << bits), 32 - size[1] + bits);
        b.set(lane, marks >> len, size[0] - len, values >> bits, 32 - bits);
        (self.index[lane], self.active[lane], self.a_leads[lane]) = (index as i32, !0, !0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camicia::fast::position::Position;
    use crate::camicia::{Deal, Deck};
    use crate::engine::Stream;
    use proptest::prelude::*;

    /// Holds the kernel to the plain simulator on every back end. Returns how many games it finished.
    fn check(deck: &Deck, deals: &[Deal]) -> usize {
        let mut columns = Columns::new(deck, deals.len());
        deals
            .iter()
            .enumerate()
            .for_each(|(index, deal)| columns.set(index, Packed::from_deal(deal)));
        let plain: Vec<_> = deals.iter().map(Deal::play).collect();
        let finished = Backend::available().into_iter().map(|backend| {
            let games: Vec<_> = play(backend, &columns, 1500).enumerate().collect();
            assert_eq!(games.len(), deals.len());
            let finishes = games.into_iter().filter_map(|(index, finish)| Some((index, finish?)));
            finishes.fold(0, |count, (index, Finish { length, winner })| {
                let expected = (plain[index].cards, plain[index].tricks, plain[index].winner());
                assert_eq!(
                    (length.cards, length.tricks, Some(winner)),
                    expected,
                    "{} on {}",
                    deals[index],
                    backend.name()
                );
                count + 1
            })
        });
        finished.min().unwrap()
    }

    #[test]
    fn the_kernel_finishes_nearly_every_standard_deal() {
        let (mut cards, mut stream) = (Deck::STANDARD.cards(), Stream::new(1));
        let mut deal = |_| {
            stream.shuffle(&mut cards);
            Deal::halves(&cards)
        };
        assert!(check(&Deck::STANDARD, &(0..20_000).map(&mut deal).collect::<Vec<_>>()) > 19_800);
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(300))]

        #[test]
        fn the_kernel_equals_the_plain_simulator(
            seed: u64,
            payments in [0..=4usize, 0..=4, 0..=4, 0..=4],
            numbers in 1..=62usize,
            count in 0..300usize,
        ) {
            let Some(deck) = Deck::new(payments, numbers).ok().filter(Packed::can_hold) else {
                return Ok(());
            };
            let (mut cards, mut stream) = (deck.cards(), Stream::new(seed));
            let mut deal = |_| {
                stream.shuffle(&mut cards);
                Deal::split(&cards[..], 1 + stream.index(cards.len() - 1))
            };
            check(&deck, &(0..count).map(&mut deal).collect::<Vec<_>>());
        }
    }
}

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
//!   open      where a trick starts: both hands skip to the first payment card, which is played
//!   pay ×3    the seats in turn; one that owes nothing plays no card
//!   pick up   where a payment was made in full: the pile goes under the other hand
//! ```
//!
//! Most tricks fit one round, and the rest go on in the next. The seats take turns to pay
//! first, so hands are never swapped. A hand that runs out goes on paying blanks, which only the
//! pick-up notices and the final count corrects.
//!
//! The kernel gives up on a game whose pile or opening outgrows a word, or that outlasts its patience.

use super::Seat;
use super::batch::Columns;
use super::position::{Finish, Length};
use crate::engine::simd::{
    Backend, MAX_LANES, bit_position, load, look_up_bytes, shift_down, shift_up, store, vectorize,
};
use fearless_simd::prelude::*;

/// Vectors of games in flight. A step is one long dependency chain, so several must overlap.
const GROUPS: usize = 12;
/// Pairs of rounds between refills.
const STRETCH: usize = 3;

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

/// The games of a batch, in the order in which they left the kernel.
pub(crate) struct Scores {
    indices: Vec<i32>,
    scores: Vec<i32>,
    len: usize,
}

impl Scores {
    /// Each game's index and finish, or `None` if the kernel gave up on it.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, Option<Finish>)> {
        self.indices[..self.len].iter().zip(&self.scores).map(|(&index, &score)| {
            let length = Length {
                cards: (score & (TRICK - 1)) as u64,
                tricks: ((score & i32::MAX) as u32 / TRICK as u32).into(),
            };
            (
                index as usize,
                (score != 0).then_some(Finish {
                    length,
                    winner: if score < 0 { Seat::B } else { Seat::A },
                }),
            )
        })
    }
}

/// Plays every position of `columns` for up to about `patience` tricks, which is at most 4,000.
pub(crate) fn play(backend: Backend, columns: &Columns, patience: u32) -> Scores {
    let room = columns.len + MAX_LANES;
    let mut scores = Scores { indices: vec![0; room], scores: vec![0; room], len: 0 };
    vectorize!(backend, simd => play_all(simd, columns, patience, &mut scores));
    scores
}

#[inline(always)]
fn play_all<S: Simd>(simd: S, columns: &Columns, patience: u32, scores: &mut Scores) {
    let [cards, value_bits] = columns.size.map(i32::from);
    let mut groups = vec![Games::empty(simd); GROUPS];
    let mut next = 0;
    while !groups.is_empty() {
        let mut group = 0;
        while let Some(games) = groups.get_mut(group) {
            let free = games.retire(patience, scores);
            next += games.refill(free, columns, next);
            if games.index.simd_gt(NONE).any_true() {
                group += 1;
            } else {
                groups.swap_remove(group);
            }
        }
        for _ in 0..STRETCH {
            round(&mut groups, [B, A], cards, value_bits);
            round(&mut groups, [A, B], cards, value_bits);
        }
    }
}

/// Each step is a short loop over the groups. It fits the registers, and its passes overlap.
#[inline(always)]
fn round<S: Simd>(
    groups: &mut [Games<S>],
    [first, second]: [usize; 2],
    cards: i32,
    value_bits: i32,
) {
    for games in &mut *groups {
        games.open();
    }
    for games in &mut *groups {
        games.pay_thrice(first, second);
    }
    for games in &mut *groups {
        games.pick_up(second, cards, value_bits);
    }
}

#[inline(always)]
fn splat<S: Simd>(simd: S, value: i32) -> S::i32s {
    S::i32s::splat(simd, value)
}

/// `yes` where `flag` is all ones, and `no` where it is zero.
#[inline(always)]
fn choose<S: Simd>(flag: S::i32s, yes: S::i32s, no: S::i32s) -> S::i32s {
    no ^ (flag & (yes ^ no))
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
    /// The cards owed less one, which is the value of the card that they are owed for, or [`NONE`].
    due: S::i32s,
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
}

/// A vector of games. A flag is a lane of all ones or all zeros.
#[derive(Clone, Copy)]
struct Games<S: Simd> {
    hands: [Hands<S>; 2],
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
            due: none,
        };
        Self {
            hands: [hand; 2],
            pile_marks: zero,
            pile_values: zero,
            score: zero,
            index: none,
            active: zero,
            a_leads: zero,
        }
    }

    #[inline(always)]
    fn open(&mut self) {
        let [a, b] = &mut self.hands;
        let marks = (a.low | b.low) & ((1 << LONGEST_OPENING) - 1);
        let first = marks & -marks;
        let opens = self.active & first.simd_gt(0).to_vector();
        let (a_lacks, b_lacks) =
            ((a.low & first).simd_eq(0).to_vector(), (b.low & first).simd_eq(0).to_vector());
        let a_first = b_lacks | (self.a_leads & !a_lacks);
        // Each seat plays the run, and one more card if it leads or has the first payment card.
        let run = bit_position::<S>(first);
        a.played = opens & (run - (a_first | self.a_leads));
        b.played = opens & (run + 1 + (a_first & self.a_leads));
        (a.low, b.low) = (shift_down::<S>(a.low, a.played), shift_down::<S>(b.low, b.played));

        let (a_opens, b_opens) = (opens & a_first, opens & !a_first);
        let values = (a_opens & a.values) | (b_opens & b.values);
        a.take_value(a_opens);
        b.take_value(b_opens);
        a.due &= (values & 3) | !b_opens;
        b.due &= (values & 3) | !a_opens;
        self.pile_values = (self.pile_values & !opens) | values << 30;
        self.pile_marks = (self.pile_marks & !opens) | (opens & i32::MIN);
        self.a_leads = (self.a_leads & !opens) | a_opens;
        self.active = !((a.due & b.due) >> 31);
    }

    #[inline(always)]
    fn pay_thrice(&mut self, first: usize, second: usize) {
        let due = self.pay(first, self.hands[first].due);
        let due = self.pay(second, due & self.hands[second].due);
        self.hands[second].due = self.pay(first, due);
        self.hands[first].due = splat(due.token(), NONE);
    }

    /// Plays up to the cards that are `due`. Returns what the other seat owes if one is a payment card.
    #[inline(always)]
    fn pay(&mut self, seat: usize, due: S::i32s) -> S::i32s {
        let hand = &mut self.hands[seat];
        let gap: S::i32s = look_up_bytes::<S>(GAPS, (!hand.low & 15).bitcast()).bitcast();
        let (cards, answers) = (gap.min(due) + 1, !gap.simd_gt(due).to_vector());
        hand.low = shift_down::<S>(hand.low, cards);
        hand.played += cards;
        let values = hand.values;
        self.pile_marks = shift_down::<S>(self.pile_marks, cards) | (answers & i32::MIN);
        self.pile_values =
            shift_down::<S>(self.pile_values, hand.take_value(answers)) | (answers & values << 30);
        self.a_leads = if seat == A { self.a_leads | answers } else { self.a_leads & !answers };
        (values & 3) | !answers
    }

    /// Ends the tricks in which nothing is owed. Only `debtor` can owe anything by now.
    #[inline(always)]
    fn pick_up(&mut self, debtor: usize, cards: i32, value_bits: i32) {
        let ends = self.active & (self.hands[debtor].due >> 31);
        let ([a, b], simd) = (&mut self.hands, ends.token());
        a.catch_up();
        b.catch_up();
        let (loser_len, loser_bits) = (
            choose::<S>(self.a_leads, b.len, a.len),
            choose::<S>(self.a_leads, b.value_bits, a.value_bits),
        );
        let pile_len = splat(simd, cards) - a.len - b.len;
        let pile_bits = splat(simd, 64 - value_bits) - a.value_bits - b.value_bits;
        // The pile's newest card, at bit 31, becomes the winner's last.
        let shift = loser_len + (32 - cards);
        let low = shift_down::<S>(self.pile_marks, shift) | shift_up::<S>(self.pile_marks, -shift);
        let high = shift_down::<S>(self.pile_marks, shift + 32);
        let values = shift_down::<S>(self.pile_values, loser_bits);
        for (hand, wins) in [(a, ends & self.a_leads), (b, ends & !self.a_leads)] {
            hand.low |= wins & low;
            hand.high |= wins & high;
            hand.values |= wins & values;
            hand.len += wins & pile_len;
            hand.value_bits += wins & pile_bits;
        }
        self.score += ends & (pile_len + TRICK);
        self.active = ends & loser_len.simd_gt(0).to_vector() & !pile_len.simd_gt(32).to_vector();
    }

    /// Hands in the games that are over or given up. Returns the lanes that are free.
    #[inline(always)]
    fn retire(&mut self, patience: u32, scores: &mut Scores) -> S::mask32s {
        let [a, b] = &self.hands;
        let is_idle = !self.active & ((a.due & b.due) >> 31);
        let free = (is_idle | self.score.simd_gt(patience as i32 * TRICK).to_vector()).simd_eq(-1);
        // Blanks beyond the last penalty were played in the opening, each matched by the winner.
        let blanks = -a.len.min(b.len);
        let in_opening = (blanks - (self.pile_values >> 30 & 3) - 1).max(0);
        let score = (self.score - blanks - in_opening) | ((a.len - b.len) & i32::MIN);
        let leaving = free & self.index.simd_gt(NONE);
        store(
            (score & is_idle & !(blanks >> 31)).compress(leaving),
            &mut scores.scores,
            scores.len,
        );
        store(self.index.compress(leaving), &mut scores.indices, scores.len);
        scores.len += leaving.to_bitmask().count_ones() as usize;
        free
    }

    /// Deals the positions from `next` on to the `free` lanes. Returns how many were taken.
    #[inline(always)]
    fn refill(&mut self, free: S::mask32s, columns: &Columns, next: usize) -> usize {
        let simd = free.token();
        let (low, high) =
            (take::<S>(&columns.low, next, free), take::<S>(&columns.high, next, free));
        let (values, splits) =
            (take::<S>(&columns.values, next, free), take::<S>(&columns.splits, next, free));
        let (len, bits, all) = (splits & 0xff, splits >> 8, splat(simd, !0));
        let [cards, value_bits] = columns.size.map(i32::from);
        let [a, b] = &mut self.hands;
        a.low = free.select(low & !shift_up::<S>(all, len), a.low);
        a.high = free.select(high & shift_down::<S>(all, -len + 64), a.high);
        a.values = free.select(values & !shift_up::<S>(all, bits), a.values);
        a.len = free.select(len, a.len);
        a.value_bits = free.select(bits + (32 - value_bits), a.value_bits);
        b.low = free.select(
            shift_down::<S>(low, len)
                | shift_up::<S>(high, -len + 32)
                | shift_down::<S>(high, len - 32),
            b.low,
        );
        b.high = free.select(shift_down::<S>(high, len), b.high);
        b.values = free.select(shift_down::<S>(values, bits), b.values);
        b.len = free.select(-len + cards, b.len);
        b.value_bits = free.select(-bits + 32, b.value_bits);

        let index = (S::i32s::from_fn(simd, |lane| lane as i32) + next as i32).expand(free);
        let dealt = free & index.simd_lt(columns.len as i32);
        self.index = free.select(index | !dealt.to_vector(), self.index);
        self.active = free.select(dealt.to_vector(), self.active);
        self.score &= !free.to_vector();
        for field in [&mut a.due, &mut b.due, &mut self.a_leads] {
            *field |= free.to_vector();
        }
        dealt.to_bitmask().count_ones() as usize
    }
}

/// The items of `column` from `next` on, spread over the `free` lanes.
#[inline(always)]
fn take<S: Simd>(column: &[u32], next: usize, free: S::mask32s) -> S::i32s {
    load::<S, S::u32s>(free.token(), column, next).expand(free).cast_signed()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camicia::packed::Packed;
    use crate::camicia::position::Position;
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
            let mut games: Vec<_> = play(backend, &columns, 1500).iter().collect();
            games.sort_by_key(|&(index, _)| index);
            assert!(games.iter().map(|&(index, _)| index).eq(0..deals.len()));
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

//! Plays many games backward at once, to measure their pasts.
//!
//! The *past* of a position is the way back through [worn](Position::is_fresh) ones. Each has one
//! worn predecessor at most, so that is a single path. Played backward, cards come off the bottom of
//! the last winner's hand and go on top of their players' hands. A step takes back one payment card
//! with the number cards below it, and then looks at the next:
//!
//! ```text
//!   … Q - K - - -     the king ended the last trick, and three cards were paid for it
//!   … Q -             one card is too few for a queen: the king answered her, in the same trick
//!   … J - - -         one card was paid for the jack, in an earlier trick; two opened this one
//! ```

use crate::camicia::kernel::cards::{Cards, LOW_BITS, VALUE_BITS};
use crate::camicia::kernel::packed::Narrow;
use crate::camicia::position::{Length, Position};
use crate::engine::combinations::members;
use crate::engine::simd::bits::{funnel_down, trailing_zeros};
use crate::engine::simd::levels::vectorize_with_shifts;
use crate::engine::simd::{Backend, MAX_LANES, shift_down, shift_up};
use fearless_simd::prelude::*;

/// Games in flight.
const LANES: usize = 32;
/// Steps between refills. With the usual deck, a past takes about 140.
const STRETCH: usize = 12;
/// The lanes give up at a gap of so many cards.
const WIDEST_GAP: i32 = 30;

/// The past of one position, a trick at a time. Its game must finish.
fn past<P: Position>(position: &P) -> Length {
    let mut length = Length::default();
    let mut next = Some(position.clone());
    while let Some(position) = next.take() {
        position.for_each_worn_predecessor(|earlier, cards| {
            length = length + Length::of_trick(cards);
            next = Some(earlier);
        });
    }
    length
}

/// The [`past`] of each position.
pub(super) fn pasts(backend: Backend, positions: &[Narrow]) -> Vec<Length> {
    let pasts = vectorize_with_shifts!(backend, simd => rewind_all(simd, positions));
    let pasts = pasts.unwrap_or_else(|| vec![None; positions.len()]);
    let or_alone = |(known, position): (Option<_>, _)| known.unwrap_or_else(|| past(position));
    pasts.into_iter().zip(positions).map(or_alone).collect()
}

/// `None` where the lanes gave up.
#[inline(always)]
fn rewind_all<S: Simd>(simd: S, positions: &[Narrow]) -> Vec<Option<Length>> {
    let mut pasts = vec![Some(Length::default()); positions.len()];
    let mut waiting = (0..positions.len()).filter(|&place| positions[place].has_predecessors());
    let mut groups = vec![Rewinding::empty(simd); LANES / S::i32s::LEN];
    while !groups.is_empty() {
        for games in &mut groups {
            for lane in members(games.goes_on.simd_eq(0).to_bitmask()) {
                let lane = lane % S::i32s::LEN;
                if let Some(place) = games.places[lane] {
                    pasts[place] = games.past(lane);
                }
                games.places[lane] = waiting.next();
                if let Some(place) = games.places[lane] {
                    games.deal(lane, &positions[place]);
                }
            }
        }
        groups.retain(|games| games.places.iter().any(Option::is_some));
        for _ in 0..STRETCH {
            for games in &mut groups {
                games.step();
            }
        }
    }
    pasts
}

/// A game in each lane, in the middle of a trick that is being taken back. A flag is all ones or zero.
#[derive(Clone, Copy)]
struct Rewinding<S: Simd> {
    winner: Upturned<S>,
    loser: Upturned<S>,
    /// The number cards below the winner's last payment card.
    gap: S::i32s,
    /// How many of the cards that the winner held after the trick are still there.
    kept: S::i32s,
    /// Flags where that payment card was played by the winner.
    winner_owns: S::i32s,
    goes_on: S::i32s,
    gave_up: S::i32s,
    /// All the cards taken back, and the way to the last worn position.
    cards: S::i32s,
    past_cards: S::i32s,
    past_tricks: S::i32s,
    places: [Option<usize>; MAX_LANES],
}

impl<S: Simd> Rewinding<S> {
    #[inline(always)]
    fn empty(simd: S) -> Self {
        let zero = S::i32s::splat(simd, 0);
        let hands = Upturned { marks: [zero; 2], values: zero, len: zero, value_bits: zero };
        Self {
            winner: hands,
            loser: hands,
            gap: zero,
            kept: zero,
            winner_owns: zero,
            goes_on: zero,
            gave_up: zero,
            cards: zero,
            past_cards: zero,
            past_tricks: zero,
            places: [None; MAX_LANES],
        }
    }

    /// The position must have predecessors.
    #[inline(always)]
    fn deal(&mut self, lane: usize, position: &Narrow) {
        let (winner, loser) = position.hands();
        self.winner.set(lane, winner);
        self.loser.set(lane, loser);
        self.gap[lane] = winner.bottom().gap as i32;
        self.kept[lane] = winner.len as i32;
        self.winner_owns[lane] = !0;
        self.goes_on[lane] = !0;
        self.gave_up[lane] = 0;
        self.cards[lane] = 0;
        self.past_cards[lane] = 0;
        self.past_tricks[lane] = 0;
    }

    #[inline(always)]
    fn past(&self, lane: usize) -> Option<Length> {
        let cards = self.past_cards[lane] as u64;
        let tricks = self.past_tricks[lane] as u64;
        (self.gave_up[lane] == 0).then_some(Length { cards, tricks })
    }

    /// ```text
    /// take back the winner's last payment card, and the gap below it
    /// if the next gap is enough to pay for the card above it, the trick is whole:
    ///     take back the rest of that gap, which opened the trick
    ///     if the position is worn, the past reaches to here
    ///     go on if it is, and whoever led the trick has one before it; that player is now the winner
    /// else go on within this trick, if the winner has a payment card left of it
    /// ```
    #[inline(always)]
    fn step(&mut self) {
        self.take_back_payment();
        let gap = self.winner.gap();
        let penalty = self.winner.last_penalty();
        self.gave_up |= self.goes_on & gap.simd_eq(WIDEST_GAP).to_vector();

        // Enough cards for the next payment card: it ended an earlier trick, and the rest opened this.
        let is_whole = gap.simd_ge(penalty).to_vector();
        let opening = (gap - penalty) & is_whole;
        let loser_led = is_whole & self.take_back_opening(opening);

        let loser_has_won = self.loser.gap().simd_eq(self.loser.last_penalty()).to_vector();
        let is_worn = is_whole & (loser_has_won | self.loser.value_bits.simd_eq(0).to_vector());
        self.past_cards = choose::<S>(self.goes_on & is_worn, self.cards, self.past_cards);
        self.past_tricks -= self.goes_on & is_worn;

        // Whoever led this trick won the one before.
        let has_a_trick_before = is_worn & (loser_has_won | !loser_led);
        let has_a_card_before = gap.simd_lt(self.kept).to_vector();
        self.goes_on &=
            choose::<S>(is_whole, has_a_trick_before, has_a_card_before) & !self.gave_up;
        Upturned::swap(loser_led, &mut self.winner, &mut self.loser);
        self.gap = choose::<S>(is_whole, self.winner.last_penalty(), gap);
        self.kept = choose::<S>(is_whole, self.winner.len, self.kept);
        self.winner_owns = is_whole | !self.winner_owns;
    }

    /// The winner's last payment card goes back to its owner, and the gap below it to the payer.
    #[inline(always)]
    fn take_back_payment(&mut self) {
        let value = self.winner.values & 3;
        let cards = self.gap + 1;
        self.winner.take_from_the_bottom(cards);
        self.winner.take_last_value();
        self.winner.put_on_top(self.winner_owns, value, self.gap);
        self.loser.put_on_top(!self.winner_owns, value, self.gap);
        self.kept -= cards;
        self.cards += cards;
    }

    /// The number cards that opened the trick go back in turn, the first to the payer of its first
    /// payment card. Flags where the loser gets the last, or else played that card.
    #[inline(always)]
    fn take_back_opening(&mut self, opening: S::i32s) -> S::i32s {
        let winners_share = (opening - !self.winner_owns) >> 1;
        self.winner.take_from_the_bottom(opening);
        self.winner.len += winners_share;
        self.loser.len += opening - winners_share;
        self.cards += opening;
        self.winner_owns ^ ((opening & 1) - 1)
    }
}

/// A hand in each lane, as [`Cards`], but with the bottom card first, and the marks in two words.
#[derive(Clone, Copy)]
struct Upturned<S: Simd> {
    marks: [S::i32s; 2],
    values: S::i32s,
    len: S::i32s,
    value_bits: S::i32s,
}

impl<S: Simd> Upturned<S> {
    #[inline(always)]
    fn set(&mut self, lane: usize, hand: Cards<u64>) {
        let marks = hand.marks.reverse_bits() >> (u64::BITS - hand.len);
        // This turns the two bits of each value round too.
        let values = hand.values.reverse_bits().wrapping_shr(u64::BITS - hand.value_bits);
        self.marks[0][lane] = marks as i32;
        self.marks[1][lane] = (marks >> 32) as i32;
        self.values[lane] = ((values & LOW_BITS) << 1 | values >> 1 & LOW_BITS) as i32;
        self.len[lane] = hand.len as i32;
        self.value_bits[lane] = hand.value_bits as i32;
    }

    /// The number cards below the last payment card, or [`WIDEST_GAP`] if that is less.
    #[inline(always)]
    fn gap(&self) -> S::i32s {
        trailing_zeros::<S>(self.marks[0] | 1 << WIDEST_GAP)
    }

    #[inline(always)]
    fn last_penalty(&self) -> S::i32s {
        (self.values & 3) + 1
    }

    #[inline(always)]
    fn take_from_the_bottom(&mut self, cards: S::i32s) {
        let [low, high] = self.marks;
        self.marks = [funnel_down::<S>(low, high, cards), shift_down::<S>(high, cards)];
        self.len -= cards;
    }

    #[inline(always)]
    fn take_last_value(&mut self) {
        self.values = (self.values.cast_unsigned() >> VALUE_BITS).cast_signed();
        self.value_bits -= VALUE_BITS as i32;
    }

    /// A payment card of this `value` where the player `owns` it, and elsewhere `gap` number cards.
    #[inline(always)]
    fn put_on_top(&mut self, owns: S::i32s, value: S::i32s, gap: S::i32s) {
        let mark = owns & 1;
        self.marks[0] |= shift_up::<S>(mark, self.len);
        self.marks[1] |= shift_up::<S>(mark, self.len - 32);
        self.values |= shift_up::<S>(owns & value, self.value_bits);
        self.len += mark | (gap & !owns);
        self.value_bits += owns & VALUE_BITS as i32;
    }

    #[inline(always)]
    fn swap(flags: S::i32s, one: &mut Self, other: &mut Self) {
        (*one, *other) = (Self::choose(flags, other, one), Self::choose(flags, one, other));
    }

    #[inline(always)]
    fn choose(flags: S::i32s, yes: &Self, no: &Self) -> Self {
        Self {
            marks: [
                choose::<S>(flags, yes.marks[0], no.marks[0]),
                choose::<S>(flags, yes.marks[1], no.marks[1]),
            ],
            values: choose::<S>(flags, yes.values, no.values),
            len: choose::<S>(flags, yes.len, no.len),
            value_bits: choose::<S>(flags, yes.value_bits, no.value_bits),
        }
    }
}

#[inline(always)]
fn choose<S: Simd>(flags: S::i32s, yes: S::i32s, no: S::i32s) -> S::i32s {
    no ^ ((yes ^ no) & flags)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camicia::deal::fixtures::{any_deck, shuffled_deal};
    use crate::camicia::{Deal, Deck};
    use crate::engine::Stream;
    use crate::engine::simd::vectorize;
    use proptest::prelude::*;

    /// Every position of some games that finish.
    fn positions(deck: &Deck, games: usize, seed: u64) -> Vec<Deal> {
        let mut cards = deck.cards();
        let mut stream = Stream::new(seed);
        let deals = (0..games).map(|_| shuffled_deal(&mut cards, &mut stream));
        let finishing = deals.filter(|deal| deal.play().winner().is_some());
        let course = |deal| std::iter::successors(Some(deal), |deal: &Deal| deal.step().1);
        finishing.flat_map(|deal| course(deal).take(30)).collect()
    }

    #[test]
    fn the_lanes_measure_the_usual_deck_by_themselves() {
        let positions = positions(&Deck::STANDARD, 20, 1);
        let packed = Vec::from_iter(positions.iter().map(Narrow::from_deal));
        let pasts = vectorize!(Backend::chosen(), simd => rewind_all(simd, &packed));
        assert!(pasts.iter().all(|past| past.is_some()));
        assert!(pasts.iter().flatten().any(|past| past.cards > 500));
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(60))]

        #[test]
        fn lanes_give_the_pasts_of_plain_cards(deck in any_deck(4, 63), seed: u64) {
            let positions = positions(&deck, 6, seed);
            let packed = Vec::from_iter(positions.iter().map(Narrow::from_deal));
            let expected = Vec::from_iter(positions.iter().map(past));
            for backend in Backend::available() {
                prop_assert_eq!(&pasts(backend, &packed), &expected, "{}", backend.name());
            }
        }
    }
}

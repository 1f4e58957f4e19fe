//! A position in 16 bytes, played a run of cards at a time, forward and backward.
//!
//! ```text
//!   cards    - - K - J - A        top card first
//!   marks    0 0 1 0 1 0 1        bit 0 first: where the payment cards lie
//!   values       2   0   3        two bits each, lowest first: the penalty less one
//! ```

use crate::camicia::fast::batch::{Batch, Columns};
use crate::camicia::fast::kernel;
use crate::camicia::fast::position::{Finish, Length, Position, split_after_move};
use crate::camicia::{Card, Deal, Deck, Seat};
use crate::engine::simd::Backend;

#[inline(always)]
fn low_bits(count: u32) -> u64 {
    (1 << count) - 1
}

/// A run of cards: a hand, a pile or a part of either.
#[derive(Clone, Copy, Debug, Default)]
struct Cards {
    marks: u64,
    values: u64,
    len: u32,
    value_bits: u32,
}

impl Cards {
    #[inline(always)]
    fn numbers(len: u32) -> Self {
        Self { len, ..Self::default() }
    }

    #[inline(always)]
    fn payment(penalty: u32) -> Self {
        Self { marks: 1, values: u64::from(penalty - 1), len: 1, value_bits: 2 }
    }

    #[inline(always)]
    fn then(self, next: Self) -> Self {
        Self {
            marks: self.marks | next.marks << self.len,
            values: self.values | next.values << self.value_bits,
            len: self.len + next.len,
            value_bits: self.value_bits + next.value_bits,
        }
    }

    /// The first `len` cards, whose values take `value_bits`.
    #[inline(always)]
    fn first(self, len: u32, value_bits: u32) -> Self {
        Self {
            marks: self.marks & low_bits(len),
            values: self.values & low_bits(value_bits),
            len,
            value_bits,
        }
    }

    /// All but the first `len` cards, whose values take `value_bits`.
    #[inline(always)]
    fn after(self, len: u32, value_bits: u32) -> Self {
        Self {
            marks: self.marks >> len,
            values: self.values >> value_bits,
            len: self.len - len,
            value_bits: self.value_bits - value_bits,
        }
    }

    /// The first `len` cards, and the rest.
    #[inline(always)]
    fn cut(self, len: usize) -> (Self, Self) {
        let len = len as u32;
        let value_bits = 2 * (self.marks & low_bits(len)).count_ones();
        (self.first(len, value_bits), self.after(len, value_bits))
    }

    /// The number cards below the last payment card, and that card's penalty. With no payment card,
    /// all the cards and 0.
    #[inline(always)]
    fn bottom(self) -> (u32, u32) {
        let last = ((self.values << 2) >> self.value_bits) as u32;
        (self.len + self.marks.leading_zeros() - 64, last + u32::from(self.marks != 0))
    }
}

/// Plays a trick. Returns its number of cards, whether the leader won it and, unless it was the
/// last, the winner's hand and the loser's.
#[inline(always)]
fn trick(leader: Cards, other: Cards) -> (u32, bool, Option<(Cards, Cards)>) {
    // Both play number cards until one turns up a payment card, or has no card left.
    let run = (leader.marks | other.marks).trailing_zeros();
    let mut leader_owns = leader.marks >> run & 1 == 1;
    if leader.len <= run {
        return (2 * leader.len, false, None);
    } else if other.len < run {
        return (2 * other.len + 1, true, None);
    }
    let opening = run + u32::from(!leader_owns);
    let (leader, other) = (leader.after(opening, 0), other.after(run, 0));
    let (mut owner, mut payer) = if leader_owns { (leader, other) } else { (other, leader) };
    let (mut pile, mut gap) = (Cards::numbers(opening + run), 0);
    loop {
        let owed = (owner.values & 3) as u32 + 1;
        (pile, owner) = (pile.then(owner.first(gap + 1, 2)), owner.after(gap + 1, 2));
        gap = payer.marks.trailing_zeros();
        if gap >= owed {
            let pile = pile.then(Cards::numbers(owed.min(payer.len)));
            return (
                pile.len,
                leader_owns,
                (payer.len > owed).then(|| (owner.then(pile), payer.after(owed, 0))),
            );
        }
        (owner, payer, leader_owns) = (payer, owner, !leader_owns);
    }
}

/// The leader's cards and then the other player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Packed {
    pub marks: u64,
    pub values: u32,
    /// The leader's cards, and the bits that their values take.
    pub split: [u8; 2],
    /// The same of the whole deck.
    pub size: [u8; 2],
}

impl Packed {
    pub fn can_hold(deck: &Deck) -> bool {
        deck.size() < 64 && (1..=16).contains(&deck.payments())
    }

    pub fn size_of(deck: &Deck) -> [u8; 2] {
        [deck.size() as u8, 2 * deck.payments() as u8]
    }

    /// How many cards of each kind the leader holds, by their penalty.
    #[inline(always)]
    pub fn held_by_leader(&self) -> [usize; 5] {
        const EVEN_BITS: u64 = u64::MAX / 3;
        let (leader, _) = self.hands();
        let low = leader.values & EVEN_BITS;
        let high = leader.values >> 1 & EVEN_BITS;
        let [queens, kings, aces] = [low & !high, high & !low, low & high].map(u64::count_ones);
        let payments = leader.value_bits / 2;
        [leader.len - payments, payments - queens - kings - aces, queens, kings, aces]
            .map(|count| count as usize)
    }

    /// Plays the game, unless it lasts more than `patience` tricks.
    pub fn finish(&self, patience: u32) -> Option<Finish> {
        let ((mut leader, mut other), mut a_leads, mut length) =
            (self.hands(), true, Length::default());
        for _ in 0..patience {
            let (cards, leader_won, hands) = trick(leader, other);
            (length, a_leads) = (length + Length::of_trick(cards.into()), a_leads == leader_won);
            match hands {
                Some(hands) => (leader, other) = hands,
                None => {
                    return Some(Finish {
                        length,
                        winner: if a_leads { Seat::A } else { Seat::B },
                    });
                }
            }
        }
        None
    }

    /// Visits the predecessors, or with `WORN` only those that are not fresh.
    #[inline(always)]
    fn unplay<const WORN: bool>(&self, mut visit: impl FnMut(Self, u64)) {
        let (mut kept, loser) = self.hands();
        let (mut gap, mut penalty) = kept.bottom();
        if gap != penalty {
            return;
        }
        // Cards come off the bottom of the winner's hand, and go back on top of their players' hands.
        let won = kept.len;
        let (mut owner, mut payer, mut winner_owns) = (Cards::default(), loser, true);
        loop {
            (owner, payer) = (Cards::payment(penalty).then(owner), Cards::numbers(gap).then(payer));
            kept = kept.first(kept.len - gap - 1, kept.value_bits - 2);
            (gap, penalty) = kept.bottom();
            // Either this payment card was the trick's first, after any of the number cards above it,
            let openings = match (WORN && penalty > 0, gap.checked_sub(penalty)) {
                (false, _) => 0..gap + 1,
                (true, Some(spare)) => spare..spare + 1,
                (true, None) => 0..0,
            };
            for opening in openings {
                let kept = Cards { len: kept.len - opening, ..kept };
                let hands =
                    if winner_owns { [owner.then(kept), payer] } else { [owner, payer.then(kept)] };
                let leads = opening as usize % 2;
                let leader = Cards::numbers(opening.div_ceil(2)).then(hands[leads]);
                let other = Cards::numbers(opening / 2).then(hands[1 - leads]);
                let earlier = Self::join(leader, other);
                if !(WORN && earlier.is_fresh()) {
                    visit(earlier, (won - kept.len).into());
                }
            }
            // or it cut short the payment for the one before.
            if gap >= penalty {
                return;
            }
            (owner, payer, winner_owns) = (payer, owner, !winner_owns);
        }
    }

    #[inline(always)]
    fn join(leader: Cards, other: Cards) -> Self {
        let (all, size) =
            (leader.then(other), |cards: Cards| [cards.len as u8, cards.value_bits as u8]);
        Self { marks: all.marks, values: all.values as u32, split: size(leader), size: size(all) }
    }

    #[inline(always)]
    fn cards(&self) -> Cards {
        Cards {
            marks: self.marks,
            values: self.values.into(),
            len: self.size[0].into(),
            value_bits: self.size[1].into(),
        }
    }

    #[inline(always)]
    fn hands(&self) -> (Cards, Cards) {
        let (all, len, value_bits) = (self.cards(), self.split[0].into(), self.split[1].into());
        (all.first(len, value_bits), all.after(len, value_bits))
    }
}

impl Position for Packed {
    fn from_deal(deal: &Deal) -> Self {
        let pack = |&card: &Card| {
            if card == Card::Number { Cards::numbers(1) } else { Cards::payment(card as u32) }
        };
        let [a, b] = [deal.a(), deal.b()]
            .map(|hand| hand.iter().map(pack).fold(Cards::default(), Cards::then));
        Self::join(a, b)
    }

    fn to_deal(&self) -> Deal {
        let mut cards = vec![Card::Number; self.size[0].into()];
        for (nth, place) in crate::engine::combinations::members(self.marks).enumerate() {
            cards[place] = Card::ALL[1 + (self.values >> (2 * nth) & 3) as usize];
        }
        Deal::split(cards, self.split[0].into())
    }

    #[inline(always)]
    fn miss(&self) -> usize {
        self.split[0].abs_diff(self.size[0].div_ceil(2)).into()
    }

    fn batch(deck: &Deck, positions: Vec<Self>) -> Batch {
        let mut columns = Columns::new(deck, positions.len());
        positions
            .into_iter()
            .enumerate()
            .for_each(|(index, position)| columns.set(index, position));
        Batch::Packed(columns)
    }

    fn from_batch(batch: &Batch, index: usize) -> Self {
        match batch {
            Batch::Packed(columns) => columns.get(index),
            Batch::Plain(deals) => Self::from_deal(&deals[index]),
        }
    }

    fn lasting(batch: &Batch, backend: Backend) -> Vec<Self> {
        let Batch::Packed(columns) = batch else { return Vec::new() };
        kernel::play(backend, columns, 3 * u32::from(columns.size[0]))
            .enumerate()
            .filter(|(_, finish)| finish.is_none())
            .map(|(index, _)| columns.get(index))
            .collect()
    }

    fn swapped(&self, one: usize, other: usize) -> Self {
        if one == other {
            return *self;
        }
        let (before, rest) = self.cards().cut(one.min(other));
        let (first, rest) = rest.cut(1);
        let (between, rest) = rest.cut(one.abs_diff(other) - 1);
        let (second, after) = rest.cut(1);
        let (leader, other) =
            before.then(second).then(between).then(first).then(after).cut(self.split[0].into());
        Self::join(leader, other)
    }

    fn moved(&self, from: usize, len: usize, to: usize) -> Self {
        let (before, rest) = self.cards().cut(from);
        let (run, after) = rest.cut(len);
        let (before, after) = before.then(after).cut(to);
        let split = split_after_move(self.split[0].into(), self.size[0].into(), from, len, to);
        let (leader, other) = before.then(run).then(after).cut(split);
        Self::join(leader, other)
    }

    #[inline(always)]
    fn step(&self) -> (u64, Option<Self>) {
        let (leader, other) = self.hands();
        let (cards, _, hands) = trick(leader, other);
        (cards.into(), hands.map(|(winner, loser)| Self::join(winner, loser)))
    }

    #[inline(always)]
    fn bottoms(&self) -> [(u32, u32); 2] {
        let (leader, other) = self.hands();
        [leader.bottom(), other.bottom()]
    }

    #[inline(always)]
    fn for_each_predecessor(&self, visit: impl FnMut(Self, u64)) {
        self.unplay::<false>(visit);
    }

    #[inline(always)]
    fn for_each_worn_predecessor(&self, visit: impl FnMut(Self, u64)) {
        self.unplay::<true>(visit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camicia::deal::any_deal;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::engine::seeded(1000))]

        #[test]
        fn packed_changes_equal_plain_changes(
            deal in any_deal(30),
            places: [prop::sample::Index; 2],
        ) {
            let [from, to] = places.map(|place| place.index(deal.cards().len()));
            if Packed::can_hold(&Deck::of(deal.cards())) {
                let packed = Packed::from_deal(&deal);
                prop_assert_eq!(
                    packed.swapped(from, to),
                    Packed::from_deal(&deal.swapped(from, to))
                );
                let len = deal.cards().len() - from.max(to);
                prop_assert_eq!(
                    packed.moved(from, len, to),
                    Packed::from_deal(&deal.moved(from, len, to))
                );
            }
        }

        #[test]
        fn packed_play_equals_plain_play(deal in any_deal(44)) {
            let mut next = Packed::can_hold(&Deck::of(deal.cards())).then_some(deal);
            if let Some(deal) = &next {
                prop_assert_eq!(Packed::from_deal(deal).finish(5000), Finish::of(deal));
            }
            for _ in 0..20 {
                let Some(plain) = next else { break };
                let (packed, mut earlier) = (Packed::from_deal(&plain), Vec::new());
                packed.for_each_predecessor(|position, cards| {
                    earlier.push((position.to_deal(), cards))
                });
                let mut expected = Vec::new();
                plain.for_each_predecessor(|position, cards| expected.push((position, cards)));
                prop_assert_eq!(packed.has_predecessors(), !expected.is_empty());
                prop_assert_eq!(&earlier, &expected);
                earlier.clear();
                packed.for_each_worn_predecessor(|position, cards| {
                    earlier.push((position.to_deal(), cards))
                });
                expected.retain(|(position, _)| !position.is_fresh());
                prop_assert_eq!(earlier, expected);
                let (cards, after) = packed.step();
                next = after.map(|position| position.to_deal());
                prop_assert_eq!((cards, next.clone()), plain.step());
            }
        }
    }
}

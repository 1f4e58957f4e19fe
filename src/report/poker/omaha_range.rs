//! What `poker range` shows of an Omaha range, whose hands fit no grid.

use crate::engine::Estimate;
use crate::poker::range::omaha::OmahaHands;
use crate::poker::range::weight;
use crate::poker::{Card, CardSet};
use crate::report::{Figure, Table};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

/// Enough for the cards that a hand has in one suit.
const LENGTH_BITS: u32 = 3;

/// How a hand's cards fall into suits, the longest suit first.
type SuitShape = [u32; 4];

/// Some hands.
#[derive(Clone, Copy, Default)]
pub(super) struct HandsHeld {
    pub combos: u64,
    pub weight: u128,
}

/// The hands of a range that a deck can give, by their shapes.
pub(super) struct Shapes(BTreeMap<SuitShape, HandsHeld>);

impl Shapes {
    pub fn of(hands: &OmahaHands, deck: CardSet) -> Self {
        // By the lengths of the suits, as the digits of a number.
        let mut by_lengths = vec![HandsHeld::default(); 1 << (4 * LENGTH_BITS)];
        for (hand, weight) in hands.within(deck) {
            let lengths = hand.suits().map(|suit| suit.count_ones() as usize);
            let held = &mut by_lengths
                [lengths.iter().fold(0, |number, length| number << LENGTH_BITS | length)];
            held.combos += 1;
            held.weight += u128::from(weight);
        }
        let mut shapes = BTreeMap::<SuitShape, HandsHeld>::new();
        for (number, held) in (0..).zip(by_lengths).filter(|(_, held)| held.combos > 0) {
            let mut shape =
                [0, 1, 2, 3].map(|suit| (number >> (LENGTH_BITS * suit)) % (1 << LENGTH_BITS));
            shape.sort_by_key(|&cards| Reverse(cards));
            let size = shapes.entry(shape).or_default();
            size.combos += held.combos;
            size.weight += held.weight;
        }
        Self(shapes)
    }

    pub fn total(&self) -> HandsHeld {
        HandsHeld {
            combos: self.0.values().map(|size| size.combos).sum(),
            weight: self.0.values().map(|size| size.weight).sum(),
        }
    }

    /// Each shape is written as the pattern that selects it.
    pub fn table<'a>(&self) -> Table<'a> {
        let total = self.total().weight as f64;
        let rows = self.0.iter().map(|(shape, size)| {
            let suits = ["x", "y", "z", "w"].into_iter().zip(shape);
            let pattern: String = suits.map(|(suit, &cards)| suit.repeat(cards as usize)).collect();
            let share = Figure::Share(Estimate::exact(size.weight as f64 / total));
            vec![pattern.into(), size.combos.into(), share.into()]
        });
        Table::new("Suits", ["pattern", "combos", "share of the range"], rows)
    }
}

/// The hands that `deck` can give, the highest cards first. There may be millions, so each row is
/// made as it is written.
pub(super) fn listing(hands: &OmahaHands, deck: CardSet) -> Table<'_> {
    Table::streamed("range", ["combo", "weight"], move |emit| {
        let cards = Vec::from_iter(deck.highest_first());
        each_hand(&cards, hands.size(), CardSet::EMPTY, &mut |hand| match hands.weight_of(hand) {
            0 => ControlFlow::Continue(()),
            weight => {
                let name: String = hand.highest_first().map(|card| card.to_string()).collect();
                emit(&[name.into(), Figure::Real(Estimate::exact(weight::share(weight))).into()])
            }
        })
    })
}

/// Visits `hand` with so many `more` of `cards`, in the order of those.
fn each_hand(
    cards: &[Card],
    more: usize,
    hand: CardSet,
    visit: &mut dyn FnMut(CardSet) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if more == 0 {
        return visit(hand);
    }
    (0..cards.len())
        .try_for_each(|nth| each_hand(&cards[nth + 1..], more - 1, hand | cards[nth].into(), visit))
}

//! Even deals of a deck: at random, or all of them in turn.

use crate::camicia::fast::batch::{Batch, Columns};
use crate::camicia::fast::packed::Packed;
use crate::camicia::{Card, Deal, Deck};
use crate::engine::Stream;
use crate::engine::combinations::{binomial, subsets};
use crate::engine::simd::draws::{Row, WIDTH, decode, draw_digits};
use crate::engine::simd::{Backend, vectorize};
use std::ops::Range;

/// The deals in a block: a few milliseconds' worth.
pub(crate) fn block_size(deck: &Deck) -> u64 {
    if Packed::can_hold(deck) {
        1 << 15
    } else {
        ((1 << 22) / (deck.size() as u64).pow(2)).clamp(8, 4096)
    }
}

/// `count` uniform random deals. A larger count gives the same deals first.
pub(crate) fn random(deck: &Deck, stream: &mut Stream, count: usize, backend: Backend) -> Batch {
    Layout { stretches: vec![Stretch::Shuffled(&deck.cards())], split: deck.size().div_ceil(2) }
        .deal(stream, count, backend)
}

/// Some consecutive cards of a [`Layout`].
#[derive(Clone, Copy)]
pub(crate) enum Stretch<'a> {
    Fixed(&'a [Card]),
    Shuffled(&'a [Card]),
}

/// Stretches of cards, one after another. The leader takes the first `split` of them all.
pub(crate) struct Layout<'a> {
    pub stretches: Vec<Stretch<'a>>,
    pub split: usize,
}

impl Layout<'_> {
    pub fn deal(self, stream: &mut Stream, count: usize, backend: Backend) -> Batch {
        // For each shuffled stretch: its places among all the cards, and among the payment cards.
        let (mut cards, mut shuffled) = (Vec::new(), Vec::new());
        for stretch in self.stretches {
            let (Stretch::Fixed(own) | Stretch::Shuffled(own)) = stretch;
            let (first, first_payment) = (cards.len(), Deck::of(&cards).payments());
            cards.extend(own);
            if let Stretch::Shuffled(_) = stretch {
                shuffled.push((first..cards.len(), first_payment..Deck::of(&cards).payments()));
            }
        }
        let deck = Deck::of(&cards);
        if !Packed::can_hold(&deck) {
            let deal = |_| {
                shuffled.iter().for_each(|(among, _)| stream.shuffle(&mut cards[among.clone()]));
                Deal::split(&cards[..], self.split)
            };
            return Batch::Plain((0..count).map(deal).collect());
        }
        // Number cards are alike, so it is enough to draw a place for each payment card.
        let payments = (0..).zip(cards).filter(|&(_, card)| card != Card::Number);
        let (mut places, payments): (Vec<Row>, Vec<_>) =
            payments.map(|(place, card)| ([place; WIDTH], card)).unzip();
        let mut batch = Batch::with_capacity(&deck, count);
        vectorize!(backend, simd => {
            for first in (0..count).step_by(WIDTH) {
                for (among, drawn) in &shuffled {
                    let drawn = &mut places[drawn.clone()];
                    draw_digits(simd, stream, among.len(), drawn);
                    decode(drawn, 0);
                    if among.start > 0 {
                        for place in drawn.as_flattened_mut() {
                            *place += among.start as i8;
                        }
                    }
                }
                batch.push_rows(&payments, &places, self.split, WIDTH.min(count - first));
            }
        });
        batch
    }
}

/// The deals with these numbers, of a deck whose deals can be numbered in a `u64`.
pub(crate) fn numbered(deck: &Deck, numbers: Range<u64>) -> Batch {
    let count = (numbers.end - numbers.start) as usize;
    if !Packed::can_hold(deck) {
        let mut cards = nth_arrangement(deck.cards(), numbers.start);
        let deal = |_| {
            let deal = Deal::halves(&cards);
            next_arrangement(&mut cards);
            deal
        };
        return Batch::Plain(numbers.map(deal).collect());
    }
    // The places of the payment cards change fastest, and their order only now and then.
    let (placings, split) = (binomial(deck.size(), deck.payments()), deck.size().div_ceil(2));
    let mut payments =
        nth_arrangement(deck.cards().split_off(deck.count(Card::Number)), numbers.start / placings);
    let (mut columns, mut index, mut placing) =
        (Columns::new(deck, count), 0, numbers.start % placings);
    while index < count {
        let values =
            payments.iter().rev().fold(0, |values, card| values << 2 | (card.penalty() as u32 - 1));
        for marks in subsets(payments.len(), placing)
            .take((placings - placing).min((count - index) as u64) as usize)
        {
            let split = [split as u8, 2 * (marks << (64 - split)).count_ones() as u8];
            columns.set(index, Packed { marks, values, split, size: columns.size });
            index += 1;
        }
        next_arrangement(&mut payments);
        placing = 0;
    }
    Batch::Packed(columns)
}

/// The `rank`th arrangement of sorted `cards`, in increasing order.
pub(crate) fn nth_arrangement(mut cards: Vec<Card>, rank: u64) -> Vec<Card> {
    let (mut ways, mut rank) =
        (u128::from(Deck::of(&cards).deals().unwrap_or(0)), u128::from(rank));
    for start in 0..cards.len() {
        // Each of the cards left heads an equal share of the arrangements.
        let left = &mut cards[start..];
        let card = left[(rank * left.len() as u128 / ways) as usize];
        let (smaller, equal) = (
            left.partition_point(|&other| other < card),
            left.iter().filter(|&&other| other == card).count(),
        );
        rank -= ways * smaller as u128 / left.len() as u128;
        ways = ways * equal as u128 / left.len() as u128;
        left[..=smaller].rotate_right(1);
    }
    cards
}

/// Steps to the next larger arrangement. Returns whether there was one.
pub(crate) fn next_arrangement(cards: &mut [Card]) -> bool {
    let Some(pivot) = cards.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = cards.iter().rposition(|&card| card > cards[pivot]).unwrap_or(pivot);
    cards.swap(pivot, larger);
    cards[pivot + 1..].reverse();
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::{BTreeMap, BTreeSet};

    #[test]
    fn numbers_name_every_deal_once() {
        for deck in ["2,1,0,1,5", "0,0,0,0,4", "1,1,0,0,64", "16,1,1,0,1"]
            .map(|deck| deck.parse::<Deck>().unwrap())
        {
            let (total, mut seen) = (deck.deals().unwrap(), BTreeSet::new());
            for first in (0..total).step_by(97) {
                let batch = numbered(&deck, first..total.min(first + 97));
                seen.extend((0..(total - first).min(97)).map(|index| batch.deal(index as usize)));
            }
            assert_eq!(seen.len() as u64, total);
            assert!(seen.iter().all(|deal| deck.has_dealt(deal)));
        }
    }

    #[test]
    fn random_deals_are_uniform() {
        let (deck, mut counts) = ("2,0,1,1,2".parse().unwrap(), BTreeMap::new());
        let batch = random(&deck, &mut Stream::new(1), 180_000, Backend::chosen());
        (0..180_000).for_each(|index| *counts.entry(batch.deal(index)).or_insert(0u32) += 1);
        assert_eq!(counts.len(), 180);
        assert!(
            counts.iter().all(|(deal, count)| deck.has_dealt(deal) && count.abs_diff(1000) < 130)
        );
    }
}

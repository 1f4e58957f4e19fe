//! A key is a set of one to three cards, numbered among the sets of its size.
//!
//! For the cards `a > b > c` that is `C(a, 3) + C(b, 2) + c`, and for fewer the last terms of it.

use crate::engine::combinations::{binomial, members, subsets};
use crate::engine::simd::draws::Row;
use crate::engine::simd::load;
use crate::poker::range::combo::pair_index;
use crate::poker::{Card, CardSet};
use fearless_simd::prelude::*;

/// The keys of so many `cards`.
pub(super) fn count(cards: usize) -> usize {
    binomial(CardSet::DECK.len(), cards) as usize
}

/// The cards of each key of that many, in order.
pub(super) fn all(cards: usize) -> impl Iterator<Item = CardSet> {
    let sets = subsets(cards, 0).take(count(cards));
    sets.map(|set| members(set).map(|card| Card(card as u8)).collect())
}

/// `cards` as a word with a bit for each, in their order.
#[inline]
pub(super) fn in_order(cards: CardSet) -> u64 {
    cards.iter().fold(0, |word, card| word | 1 << card.0)
}

pub(super) fn of(cards: CardSet) -> usize {
    let mut lowest_first = members(in_order(cards)).map(|card| Card(card as u8));
    match [(); 3].map(|()| lowest_first.next()) {
        [Some(low), Some(middle), Some(high)] => of_three([high, middle, low]),
        [Some(low), Some(high), None] => pair_index([high, low]),
        [card, ..] => card.map_or(0, |card| card.0.into()),
    }
}

/// The highest first.
#[inline]
pub(super) fn of_three([high, middle, low]: [Card; 3]) -> usize {
    let high = usize::from(high.0);
    high * (high - 1) * (high - 2) / 6 + pair_index([middle, low])
}

/// The keys of the cards in `rows`, for the first and the second half of the lanes from `at` on.
#[inline(always)]
pub(super) fn in_lanes<S: Simd>(simd: S, rows: &[Row], at: usize) -> [S::u16s; 2] {
    let first = cards::<S>(simd, &rows[0], at);
    let Some(second) = rows.get(1) else { return first.widen().into() };
    let second = cards::<S>(simd, second, at);
    let (high, low) = (first.max(second), first.min(second));
    let Some(third) = rows.get(2) else { return of_two_in_lanes::<S>(high, low) };

    let third = cards::<S>(simd, third, at);
    let lower_two = of_two_in_lanes::<S>(high.min(low.max(third)), low.min(third));
    let highest = high.max(third).widen();
    [choose_three::<S>(highest.0) + lower_two[0], choose_three::<S>(highest.1) + lower_two[1]]
}

#[inline(always)]
fn cards<S: Simd>(simd: S, row: &Row, at: usize) -> S::u8s {
    load::<S, S::i8s>(simd, row, at).cast_unsigned()
}

#[inline(always)]
fn of_two_in_lanes<S: Simd>(high: S::u8s, low: S::u8s) -> [S::u16s; 2] {
    let (high, low) = (high.widen(), low.widen());
    [choose_two::<S>(high.0) + low.0, choose_two::<S>(high.1) + low.1]
}

#[inline(always)]
pub(super) fn choose_two<S: Simd>(items: S::u16s) -> S::u16s {
    (items * (items - 1)) >> 1
}

#[inline(always)]
fn choose_three<S: Simd>(items: S::u16s) -> S::u16s {
    /// Three times this is 1 in 16 bits, so it divides a multiple of three by three.
    const THIRD: u16 = 0xaaab;

    choose_two::<S>(items) * (items - 2) * THIRD
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Stream;
    use crate::engine::simd::draws::WIDTH;
    use crate::engine::simd::{Backend, store, vectorize};

    #[inline(always)]
    fn row_of_keys<S: Simd>(simd: S, rows: &[Row]) -> [u16; WIDTH] {
        let mut keys = [0; WIDTH];
        for at in (0..WIDTH).step_by(S::u8s::LEN) {
            let [first, second] = in_lanes(simd, rows, at);
            store(first, &mut keys, at);
            store(second, &mut keys, at + S::u16s::LEN);
        }
        keys
    }

    #[test]
    fn every_set_has_its_number_in_any_order_and_on_every_back_end() {
        let mut stream = Stream::new(1);
        for size in 1..=3 {
            let numbered = Vec::from_iter(all(size).enumerate());
            for sets in numbered.chunks(WIDTH) {
                let mut rows = vec![[0; WIDTH]; size];
                for (lane, &(key, set)) in sets.iter().enumerate() {
                    assert_eq!(of(set), key);
                    let mut cards = Vec::from_iter(set.iter());
                    stream.shuffle(&mut cards);
                    for (row, card) in rows.iter_mut().zip(cards) {
                        row[lane] = card.0 as i8;
                    }
                }
                for backend in Backend::available() {
                    let keys = vectorize!(backend, simd => row_of_keys(simd, &rows));
                    assert!(sets.iter().zip(keys).all(|(set, key)| set.0 == usize::from(key)));
                }
            }
        }
    }
}

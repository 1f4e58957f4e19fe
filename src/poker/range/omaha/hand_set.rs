//! Sets of hands of one size, with a bit for each hand that the deck can give.
//!
//! A card's *place* is its number from 0 to 51, suit by suit. A hand's *index* is its position
//! among the sets of as many places, in increasing order of their masks.

use crate::engine::combinations::{members, subsets};
use crate::poker::CardSet;
use crate::poker::card::RANKS;
use crate::poker::game::MOST_HOLE_CARDS;
use std::ops::Range;

const DECK: usize = 52;

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n`.
const CHOOSE: [[u32; DECK + 1]; MOST_HOLE_CARDS + 1] = {
    let mut ways = [[0; DECK + 1]; MOST_HOLE_CARDS + 1];
    ways[0] = [1; DECK + 1];
    let mut k = 1;
    while k <= MOST_HOLE_CARDS {
        let mut n = 1;
        while n <= DECK {
            ways[k][n] = ways[k][n - 1] + ways[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    ways
};

/// The number of hands of `size` cards.
pub(crate) fn hand_count(size: usize) -> usize {
    hands_below(DECK, size)
}

/// The number of those whose cards all lie below a `place`.
#[inline]
fn hands_below(place: usize, size: usize) -> usize {
    CHOOSE[size][place] as usize
}

/// The index of a hand.
#[inline]
pub(crate) fn index_of(hand: CardSet) -> usize {
    index_of_places(members(hand.0).map(|bit| bit / 16 * RANKS + bit % 16))
}

/// The index of the hand that has these `places`, the lowest first.
#[inline(always)]
pub(crate) fn index_of_places(places: impl Iterator<Item = usize>) -> usize {
    CHOOSE[1..].iter().zip(places).map(|(ways, place)| ways[place] as usize).sum()
}

/// The cards at the places that are set in `mask`.
pub(super) fn at_places(mask: u64) -> CardSet {
    let suit = |suit: usize| (mask >> (RANKS * suit) & ((1 << RANKS) - 1)) << (16 * suit);
    CardSet(suit(0) | suit(1) | suit(2) | suit(3))
}

/// The mask of the places of `cards`.
fn places_of(cards: CardSet) -> u64 {
    (0..4).map(|suit| u64::from(cards.in_suit(suit)) << (RANKS * usize::from(suit))).sum()
}

/// Every hand of `size` cards, in the order of their indices.
pub(crate) fn all_hands(size: usize) -> impl Iterator<Item = CardSet> {
    subsets(size, 0).take(hand_count(size)).map(at_places)
}

#[derive(Clone, Debug)]
pub(super) struct HandSet {
    size: usize,
    words: Vec<u64>,
}

impl HandSet {
    /// No hand of `size` cards.
    pub fn empty(size: usize) -> Self {
        Self { size, words: vec![0; hand_count(size).div_ceil(64)] }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Adds the hand of an index, or takes it out.
    #[inline]
    pub fn set(&mut self, index: usize, is_in: bool) {
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(is_in) << (index % 64);
    }

    #[inline]
    pub fn has_index(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    pub fn keep_only(&mut self, other: &Self) {
        for (own, other) in self.words.iter_mut().zip(&other.words) {
            *own &= other;
        }
    }

    /// Holds the hands that it lacked, and no others.
    pub fn invert(&mut self) {
        for word in &mut self.words {
            *word = !*word;
        }
        let spare_bits = 64 * self.words.len() - hand_count(self.size);
        if let Some(last) = self.words.last_mut() {
            *last &= u64::MAX >> spare_bits;
        }
    }

    /// The hands that are one of these with one more card, which is among `cards`.
    pub fn with_one_of(&self, cards: CardSet) -> Self {
        let mut longer = Self::empty(self.size + 1);
        longer.add_longer(
            self,
            places_of(cards),
            Stretch { size: self.size, places: DECK, start: 0 },
            0,
        );
        longer
    }

    /// Adds the hands of a `stretch` of `shorter`, each with one more card from the places `added`,
    /// to the stretch of the same places that begins at `start`.
    ///
    /// The hands with one highest place are neighbours, and are in the order of their other cards.
    /// So they are found a word at a time:
    ///
    /// ```text
    ///   for each highest place:
    ///       if that may be the added card, copy the shorter hands that lie below it
    ///       add a lower card, in this same way, to the shorter hands that have it as their highest
    /// ```
    fn add_longer(&mut self, shorter: &Self, added: u64, stretch: Stretch, start: usize) {
        let Stretch { size, places, start: from } = stretch;
        if size == 0 {
            let below = (1 << places) - 1;
            return self.add_bits(start, u64::from(shorter.has_index(from)) * (added & below));
        }
        for highest in size..places {
            let start = start + hands_below(highest, size + 1);
            let below = hands_below(highest, size);
            if added >> highest & 1 == 1 {
                for done in (0..below).step_by(64) {
                    self.add_bits(start + done, shorter.bits(from + done, (below - done).min(64)));
                }
            }
            let with_highest = Stretch { size: size - 1, places: highest, start: from + below };
            self.add_longer(shorter, added, with_highest, start);
        }
    }

    /// The bits of 1 to 64 hands, from the index `start` on.
    #[inline]
    pub fn bits(&self, start: usize, count: usize) -> u64 {
        let next = self.words.get(start / 64 + 1).copied().unwrap_or(0);
        let both = u128::from(next) << 64 | u128::from(self.words[start / 64]);
        (both >> (start % 64)) as u64 & u64::MAX >> (64 - count)
    }

    /// Adds the hands of `bits`, of which the lowest has the index `start`.
    #[inline]
    fn add_bits(&mut self, start: usize, bits: u64) {
        let both = u128::from(bits) << (start % 64);
        self.words[start / 64] |= both as u64;
        if let Some(next) = self.words.get_mut(start / 64 + 1) {
            *next |= (both >> 64) as u64;
        }
    }

    pub fn indices(&self) -> impl Iterator<Item = usize> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(nth, &word)| members(word).map(move |bit| 64 * nth + bit))
    }

    /// Each run of the hands of its size: their indices, and the places that they share. The others
    /// are 0, 1 and so on.
    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, u64)> {
        let above_lowest = subsets(self.size - 1, 0).take(CHOOSE[self.size - 1][DECK - 1] as usize);
        above_lowest.map(|places| places << 1).scan(0, |end, shared| {
            let start = *end;
            *end += shared.trailing_zeros() as usize;
            Some((start..*end, shared))
        })
    }

    /// Each index and its hand, in order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, CardSet)> {
        let mut cursor = Cursor::new(self.size);
        self.indices().map(move |index| (index, cursor.advance_to(index)))
    }
}

/// Neighbouring hands that differ only in their lowest `size` cards, which take the first so many
/// `places` in every way.
#[derive(Clone, Copy)]
struct Stretch {
    size: usize,
    places: usize,
    /// The index of the first.
    start: usize,
}

/// Finds the hands of increasing indices. A *run* of neighbours differs only in the lowest place.
struct Cursor {
    size: usize,
    /// The places of the last hand, from the lowest.
    places: [usize; MOST_HOLE_CARDS],
    /// The indices of its run, and the places that the run shares.
    run: Range<usize>,
    shared: u64,
}

impl Cursor {
    fn new(size: usize) -> Self {
        Self { size, places: std::array::from_fn(|nth| nth), run: 0..0, shared: 0 }
    }

    #[inline]
    fn advance_to(&mut self, index: usize) -> CardSet {
        if index >= self.run.end {
            self.find_run(index);
        }
        at_places(self.shared | 1 << (index - self.run.start))
    }

    /// From the highest card down, each takes the last place that leaves enough for the index.
    fn find_run(&mut self, index: usize) {
        let mut left = index as u32;
        self.shared = 0;
        for nth in (1..self.size).rev() {
            let ways = &CHOOSE[nth + 1];
            let place = &mut self.places[nth];
            if ways[*place] > left {
                *place = nth;
            }
            while ways[*place + 1] <= left {
                *place += 1;
            }
            left -= ways[*place];
            self.shared |= 1 << *place;
        }
        let start = index - left as usize;
        self.run = start..start + self.places[1];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_gives_back_the_hands_put_in_it() {
        for step in [1, 7, 5003] {
            let hands: Vec<_> = all_hands(4).enumerate().step_by(step).collect();
            let mut set = HandSet::empty(4);
            for &(_, hand) in &hands {
                set.set(index_of(hand), true);
            }
            assert!(set.iter().eq(hands.iter().copied()));
            set.invert();
            assert_eq!(set.len(), 270_725 - hands.len());
        }
    }

    #[test]
    fn a_card_is_added_to_all_hands_as_it_is_to_each() {
        for (size, step, cards) in [(0, 1, !0), (1, 3, 0x1f0f), (3, 7, !0x11), (4, 101, !0 << 20)] {
            let cards = CardSet(cards) & CardSet::DECK;
            let (mut shorter, mut longer) = (HandSet::empty(size), HandSet::empty(size + 1));
            for hand in all_hands(size).step_by(step) {
                shorter.set(index_of(hand), true);
                for card in (cards - hand).iter() {
                    longer.set(index_of(hand | card.into()), true);
                }
            }
            assert!(shorter.with_one_of(cards).words == longer.words, "{size}");
        }
    }
}

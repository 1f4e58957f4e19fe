//! The classes of the cards still to come.
//!
//! But for flushes, boards of the same ranks are alike: five cards fall into 6,188 *multisets* of
//! ranks. A flush needs three cards of a suit, which only one suit of a board can have. Seen from
//! that suit, a board is the set of its ranks there and a multiset of at most two *others*:
//!
//! ```text
//!   A♥ 9♥ 4♥ 9♣ 2♠   multiset {A 9 9 4 2}      class {A 9 4} and {9 2}
//! ```

use crate::engine::combinations::{binomial, members, subsets};
use crate::poker::card::RANKS;
use crate::poker::eval::tables::Key;
use crate::poker::game::BOARD_CARDS;
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// The most cards outside the suit of a flush.
pub(super) const MOST_OTHERS: usize = 2;
/// Rows are padded to a multiple of the most 16-bit lanes that any back end has.
pub(super) const LANES: usize = 32;

/// Something of each multiset of ranks, by the multisets' size, and then in one fixed order.
#[derive(Default)]
pub(super) struct Multisets<T>([Vec<T>; BOARD_CARDS + 1]);

impl<T: Copy> Multisets<T> {
    /// Lists those of up to `size` ranks. `with(rank, copies)` gives the function that adds so many
    /// copies of a rank to a multiset of lower ones.
    #[inline(always)]
    fn list<F: Fn(T) -> T>(&mut self, size: usize, empty: T, with: impl Fn(usize, usize) -> F) {
        for (size, list) in self.0[..=size].iter_mut().enumerate() {
            list.clear();
            list.reserve(count_multisets(size) + LANES);
        }
        self.0[0].push(empty);
        for rank in 0..RANKS {
            // The larger first, so that the smaller do not hold this rank yet.
            for size in (1..=size).rev() {
                let (smaller, larger) = self.0.split_at_mut(size);
                for copies in 1..=size {
                    let add = with(rank, copies);
                    larger[0].extend(smaller[size - copies].iter().map(|&lower| add(lower)));
                }
            }
        }
    }

    pub fn of_size(&self, size: usize) -> &[T] {
        &self.0[size]
    }
}

impl Multisets<i16> {
    /// Sets each multiset of up to `size` ranks to the ways to deal it from so many cards `left` of
    /// each rank.
    pub fn count_ways(&mut self, size: usize, left: &[u8; RANKS]) {
        const CHOICES: [[i16; BOARD_CARDS + 1]; 5] = [
            [1, 0, 0, 0, 0, 0],
            [1, 1, 0, 0, 0, 0],
            [1, 2, 1, 0, 0, 0],
            [1, 3, 3, 1, 0, 0],
            [1, 4, 6, 4, 1, 0],
        ];
        self.list(size, 1, |rank, copies| {
            let choices = CHOICES[usize::from(left[rank])][copies];
            move |ways| ways * choices
        });
    }

    /// The multisets of a size, padded with some that cannot be dealt.
    pub fn padded(&mut self, size: usize) -> &[i16] {
        let list = &mut self.0[size];
        list.resize(list.len().next_multiple_of(LANES), 0);
        list
    }
}

pub(super) fn count_multisets(size: usize) -> usize {
    [1, 13, 91, 455, 1820, 6188][size]
}

/// The classes of some number of cards.
pub(super) struct Classes {
    /// The key of each multiset, padded.
    pub multisets: Vec<Key>,
    /// By the number of others.
    pub sections: Vec<Section>,
}

/// The classes with so many cards in the suit: a row for each multiset of others, and a column for
/// each set of ranks in the suit.
pub(super) struct Section {
    pub suited: usize,
    /// Each column's ranks as a mask, padded with masks that no deck can give.
    pub columns: Vec<i16>,
    /// Row by row, the place of each class's ranks among the multisets.
    pub multisets: Vec<u16>,
}

impl Classes {
    pub fn of(cards: usize) -> &'static Self {
        static BY_CARDS: [OnceLock<Classes>; BOARD_CARDS + 1] =
            [const { OnceLock::new() }; BOARD_CARDS + 1];
        BY_CARDS[cards].get_or_init(|| Self::new(cards))
    }

    fn new(cards: usize) -> Self {
        let mut keys = Multisets::default();
        keys.list(cards, Key::default(), |rank, copies| {
            let added = Key::of_ranks(std::iter::repeat_n(rank, copies));
            move |key| key + added
        });
        let mut multisets = keys.of_size(cards).to_vec();
        let places = multisets.iter().copied().zip(0..).collect();
        let section = |others| Section::new(cards - others, keys.of_size(others), &places);
        let sections = (0..=cards.min(MOST_OTHERS)).map(section).collect();
        multisets.resize(multisets.len().next_multiple_of(LANES), multisets[0]);
        Self { multisets, sections }
    }
}

impl Section {
    /// The classes in one, with its padding.
    pub fn size(suited: usize, others: usize) -> usize {
        (binomial(RANKS, suited) as usize).next_multiple_of(LANES) * count_multisets(others)
    }

    fn new(suited: usize, rows: &[Key], places: &FxHashMap<Key, u16>) -> Self {
        let sets: Vec<_> = subsets(suited, 0).take(binomial(RANKS, suited) as usize).collect();
        let keys: Vec<_> = sets.iter().map(|&set| Key::of_ranks(members(set))).collect();
        let mut multisets = Vec::new();
        for &others in rows {
            multisets.extend(keys.iter().map(|&key| places[&(key + others)]));
            multisets.resize(multisets.len().next_multiple_of(LANES), 0);
        }
        let mut columns: Vec<_> = sets.into_iter().map(|set| set as i16).collect();
        columns.resize(columns.len().next_multiple_of(LANES), !0);
        Self { suited, columns, multisets }
    }
}

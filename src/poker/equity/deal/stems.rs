//! The first cards of a range's hands, which often settle that a hand is of the range.
//!
//! Put the deck in order, with the cards that the range wants most first. A hand's *starts* are its
//! first card in that order, its first two, and so on. A start is *settled* if any later cards make
//! it a hand of the range, all of one weight. Otherwise it is *open*:
//!
//! ```text
//!   range KK+    hand  As Kh Kd 9c    As and As Kh are open, and As Kh Kd is settled
//! ```
//!
//! A hand's *stem* is its shortest settled start, or failing that the longest start that is wanted.

use super::lot::CARDS_IN_WORD;
use crate::engine::combinations::{binomial, members};
use crate::poker::CardSet;
use crate::poker::range::omaha::{HandRun, Weights, all_hands, hand_count, index_of};
use std::cmp::Reverse;

/// An order of the deck.
pub(super) struct DeckOrder {
    /// By a card's bit in a set, the cards that come after it.
    later: [CardSet; 64],
}

impl DeckOrder {
    /// The cards that are `wanted` most come first. They are given by their bits in a set.
    ///
    /// Of equals, the higher bit does. The cards in which a [`HandRun`]'s hands differ are its lowest,
    /// so its hands then mostly have the same starts.
    fn by(wanted: &[u64; 64]) -> Self {
        let key = |bit: usize| Reverse((wanted[bit], bit));
        let after = |bit| {
            let later = members(CardSet::DECK.0).filter(|&other| key(other) > key(bit));
            CardSet(later.map(|other| 1 << other).sum())
        };
        Self { later: std::array::from_fn(after) }
    }

    /// The cards that come after all of `cards`.
    #[inline]
    pub fn after(&self, cards: CardSet) -> CardSet {
        members(cards.0).fold(CardSet::DECK, |after, bit| after & self.later[bit])
    }

    #[inline]
    pub fn without_last(&self, cards: CardSet) -> CardSet {
        let if_followed = |bit: usize| u64::from(cards.overlaps(self.later[bit])) << bit;
        CardSet(members(cards.0).map(if_followed).sum())
    }

    /// By suit and then by rank, each card's number in the order, from 1.
    pub fn turns(&self) -> [[u8; 16]; 4] {
        let turn = |bit: usize| (CardSet::DECK.len() - self.later[bit].len()) as u8;
        std::array::from_fn(|suit| std::array::from_fn(|rank| turn(16 * suit + rank)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Stem {
    pub cards: CardSet,
    /// That of the heaviest hand that starts with it.
    pub weight: u64,
    pub is_settled: bool,
}

/// The hands that have a start.
#[derive(Clone, Copy, Default)]
struct Followers {
    heaviest: u64,
    weight: u64,
}

impl Followers {
    #[inline]
    fn add(&mut self, other: Self) {
        self.heaviest = self.heaviest.max(other.heaviest);
        self.weight = self.weight.saturating_add(other.weight);
    }
}

/// The stems of the hands that a deck leaves of a range, whose weights are in small whole numbers.
pub(super) struct Stems {
    pub order: DeckOrder,
    /// The number of those hands, and their weight.
    pub hands: u64,
    pub weight: f64,
    /// By size, the starts that no shorter one settles.
    by_size: Vec<Vec<Stem>>,
}

impl Stems {
    pub fn of(range: &Weights, deck: CardSet) -> Self {
        let mut wanted = [0u64; 64];
        let (mut hands, mut all_weight) = (0, 0.0);
        for_each_run(range, deck, |HandRun { shared, others, weight }| {
            let weight_of_run = weight * others.len() as u64;
            hands += others.len() as u64;
            all_weight += weight_of_run as f64;
            members(shared.0).for_each(|bit| wanted[bit] += weight_of_run);
            members(others.0).for_each(|bit| wanted[bit] += weight);
        });
        let order = DeckOrder::by(&wanted);
        let followers = followers(range, deck, &order);

        // The start of no card has no last card for the others to come after, so it is always open.
        let is_settled = |start: CardSet| {
            let Followers { heaviest, weight } = followers[start.len()][index_of(start)];
            let ways = binomial((order.after(start) & deck).len(), range.size() - start.len());
            !start.is_empty() && weight == heaviest * ways
        };
        let stems_of_size = |(size, followers): (usize, &Vec<Followers>)| {
            let starts = all_hands(size).zip(followers).filter(|&(start, followers)| {
                followers.heaviest > 0 && !is_settled(order.without_last(start))
            });
            let stem = |(cards, followers): (_, &Followers)| Stem {
                cards,
                weight: followers.heaviest,
                is_settled: is_settled(cards),
            };
            starts.map(stem).collect()
        };
        let by_size = followers.iter().enumerate().map(stems_of_size).collect();
        Self { order, hands, weight: all_weight, by_size }
    }

    /// The most cards of a stem.
    pub fn longest(&self) -> usize {
        self.by_size.len() - 1
    }

    /// The stems of at most `size` cards. Each hand starts with exactly one.
    pub fn up_to(&self, size: usize) -> impl Iterator<Item = Stem> {
        let settled = self.by_size[..size].iter().flatten().filter(|stem| stem.is_settled);
        settled.chain(&self.by_size[size]).copied()
    }
}

/// By the size of a start, and then by its index. Starts of more than a word would be too many to be
/// of use.
fn followers(range: &Weights, deck: CardSet, order: &DeckOrder) -> Vec<Vec<Followers>> {
    let longest = (range.size() - 1).min(CARDS_IN_WORD);
    let none = |size| vec![Followers::default(); hand_count(size)];
    let mut followers: Vec<_> = (0..=longest).map(none).collect();
    for_each_run(range, deck, |HandRun { shared, others, weight }| {
        let mut add = |start, hands: usize| {
            let added = Followers { heaviest: weight, weight: weight * hands as u64 };
            followers[longest][index_of(start)].add(added);
        };
        let start = if shared.len() > longest { order.without_last(shared) } else { shared };
        let later = others & order.after(start);
        if !later.is_empty() {
            add(start, later.len());
        }
        // The others come before the last card of that start, and push it out.
        for earlier in (others - later).iter() {
            add(order.without_last(start | earlier.into()), 1);
        }
    });
    for size in (0..longest).rev() {
        let (shorter, longer) = followers.split_at_mut(size + 1);
        for (start, &added) in all_hands(size + 1).zip(&longer[0]) {
            if added.heaviest > 0 {
                shorter[size][index_of(order.without_last(start))].add(added);
            }
        }
    }
    followers
}

/// Visits the hands of `range` that are in `deck`, with their weights in small whole numbers.
#[inline]
fn for_each_run(range: &Weights, deck: CardSet, mut visit: impl FnMut(HandRun)) {
    range.for_each_run(|HandRun { shared, others, weight }| {
        if (shared - deck).is_empty() && others.overlaps(deck) {
            visit(HandRun { shared, others: others & deck, weight: weight / range.unit() });
        }
    });
}

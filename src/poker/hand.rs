//! A hand of five to seven cards.

use super::eval::tables::Key;
use super::rules::{CATEGORIES, hand_size};
use super::{Card, CardSet, Category, Error, Notation, Rank, Rules, Strength};
use std::cmp::Reverse;
use std::fmt;
use std::hint::select_unpredictable;
use std::str::FromStr;

/// Five to seven different cards, of which the best five count.
///
/// ```
/// use tahur::poker::{Hand, Notation, Rules};
///
/// let hand: Hand = "2c Kh 7d Ks 7h 9c 7s".parse()?;
/// assert_eq!(Notation::English.write(hand.best_five(Rules::Standard)), "7s 7h 7d Ks Kh");
/// # Ok::<(), tahur::poker::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hand(CardSet);

impl Hand {
    /// The hand of these cards.
    pub fn new(cards: &[Card]) -> Result<Self, Error> {
        hand_size(cards.len())?;
        CardSet::distinct(cards).map(Self)
    }

    /// The cards.
    pub fn cards(self) -> CardSet {
        self.0
    }

    /// What the best five cards are worth.
    pub fn strength(self, rules: Rules) -> Strength {
        Key::of(self.0.iter()).strength(self.0.len(), rules, || self.0)
    }

    /// The best five cards, in the order in which they count.
    pub fn best_five(self, rules: Rules) -> [Card; 5] {
        best_five(self.0.iter().map(|card| by_rank(&[card])).sum(), self.strength(rules).category())
    }
}

/// Cards as a set with four bits for each rank, so that its highest bit is its highest card.
#[inline(always)]
pub(super) fn by_rank(cards: &[Card]) -> u64 {
    cards.iter().fold(0, |set, card| set | 1 << card.0) & !(1 << Card::NONE.0)
}

/// The best five of some `cards`, [`by_rank`], whose `category` is known, in the order in which they count.
///
/// Each of the five is the highest that is left of some set: for a pair, twice of the paired cards
/// and then thrice of all.
#[inline(always)]
pub(super) fn best_five(cards: u64, category: Category) -> [Card; 5] {
    const CLUBS: u64 = 0x1_1111_1111_1111;
    const ONE_RANK: u64 = 0xf;
    /// By category, how many cards make it, and how many of a rank each is among.
    const MADE_BY: [(usize, u64); CATEGORIES] = {
        let mut made_by = [(0, 1); CATEGORIES];
        made_by[Category::Pair as usize] = (2, 2);
        made_by[Category::TwoPair as usize] = (4, 2);
        made_by[Category::Trips as usize] = (3, 3);
        made_by[Category::FullHouse as usize] = (3, 3);
        made_by[Category::Quads as usize] = (4, 4);
        made_by
    };

    let mut left = cards;
    if matches!(category, Category::Flush | Category::StraightFlush) {
        let suits = (0..4).map(|suit| left & CLUBS << suit);
        left = suits.max_by_key(|suited| suited.count_ones()).unwrap_or(left);
    }
    let copies: u64 = (0..4).map(|suit| left >> suit & CLUBS).sum();
    // A count of `least` or more carries into the top bit of its four.
    let held = |least: u64| ((copies + (8 - least) * CLUBS) >> 3 & CLUBS) * ONE_RANK;

    let sets: [u64; 5] = if matches!(category, Category::Straight | Category::StraightFlush) {
        let lowest = (0..5).fold(u64::MAX, |lowest, step| lowest & held(1) >> (4 * step));
        let run = |bit: u32| [4, 3, 2, 1, 0].map(|step| bit / 4 + step);
        // Without five in a row, the ace is low, and the rest are the lowest ranks of the deck.
        let first = left.trailing_zeros() / 4;
        let wheel = [first + 3, first + 2, first + 1, first, Rank::Ace as u32];
        let ranks = lowest.checked_ilog2().map_or(wheel, run);
        ranks.map(|rank| ONE_RANK << (4 * rank))
    } else {
        let (made, least) = MADE_BY[category as usize];
        let (makers, rest) = (held(least), held(1 + u64::from(category == Category::FullHouse)));
        std::array::from_fn(|nth| select_unpredictable(nth < made, makers, rest))
    };
    let mut five = [Card::NONE; 5];
    for (card, set) in five.iter_mut().zip(sets) {
        *card = Card((left & set).ilog2() as u8);
        left ^= 1 << card.0;
    }
    five
}

impl FromStr for Hand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(&Notation::English.cards(text)?)
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The place of each seat's hand, from 1. Tied hands share a place, except that under Jutge's rules
/// the earlier seat goes first.
///
/// ```
/// use tahur::poker::{Hand, Rules, standings};
///
/// let hands = ["2c 3d 4h 5s 7c", "Ac Kd 9h 5c 3s", "Ad Kh 9s 5d 3c"].map(|hand| hand.parse::<Hand>().unwrap());
/// for (rules, places) in [(Rules::Standard, [3, 1, 1]), (Rules::Jutge, [3, 1, 2])] {
///     assert!(standings(&hands.map(|hand| hand.strength(rules)), rules).eq(places));
/// }
/// ```
pub fn standings(strengths: &[Strength], rules: Rules) -> impl Iterator<Item = usize> {
    /// The most hands that are quicker to compare with each other than to sort.
    const FEW: usize = 32;

    let order = move |(seat, &strength): (usize, &Strength)| {
        (Reverse(strength), if rules == Rules::Jutge { seat } else { 0 })
    };
    let orders = move || strengths.iter().enumerate().map(order);
    let mut sorted = Vec::new();
    if strengths.len() > FEW {
        sorted.extend(orders());
        sorted.sort_unstable();
    }
    orders().map(move |own| {
        let ahead = if sorted.is_empty() {
            orders().filter(|&other| other < own).count()
        } else {
            sorted.partition_point(|&other| other < own)
        };
        ahead + 1
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::combinations::{binomial, members, subsets};
    use crate::poker::card::any_cards;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::engine::seeded(300))]

        #[test]
        fn the_best_five_are_the_highest_of_the_strongest(mut cards in any_cards(5..=7)) {
            cards.sort();
            for rules in [Rules::Standard, Rules::Jutge] {
                let fives = subsets(5, 0).take(binomial(cards.len(), 5) as usize);
                let fives = fives.map(|five| Vec::from_iter(members(five).map(|nth| cards[nth])));
                let best = fives.max_by_key(|five| Hand::new(five).unwrap().strength(rules));
                let mut found = Hand::new(&cards).unwrap().best_five(rules);
                found.sort();
                prop_assert_eq!(best.unwrap(), found);
            }
        }

        #[test]
        fn a_place_is_one_more_than_the_hands_ahead(
            strengths in prop::collection::vec((0..20u16).prop_map(Strength), 0..100),
        ) {
            for rules in [Rules::Standard, Rules::Jutge] {
                for (seat, place) in standings(&strengths, rules).enumerate() {
                    let own = strengths[seat];
                    let stronger = strengths.iter().filter(|&&other| other > own).count();
                    let tied = strengths[..seat].iter().filter(|&&other| other == own).count();
                    let tied_ahead = if rules == Rules::Jutge { tied } else { 0 };
                    prop_assert_eq!(place, 1 + stronger + tied_ahead);
                }
            }
        }
    }
}

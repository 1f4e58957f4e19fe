//! A hand of five to seven cards.

use super::eval::tables::Key;
use super::{Card, CardSet, Category, Error, Notation, Rules, Strength, evaluate};
use crate::engine::combinations::{members, subsets};
use std::cmp::Reverse;
use std::fmt;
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
        if !(5..=7).contains(&cards.len()) {
            return Err(Error::Size(format!("a hand has 5, 6 or 7 cards, not {}", cards.len())));
        }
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
        self.five_worth(self.strength(rules), rules)
    }

    /// The best five cards, if the hand's `strength` is known.
    pub(crate) fn five_worth(self, strength: Strength, rules: Rules) -> [Card; 5] {
        let mut best = self.highest_five(strength, rules);
        let mut orders = [0; 5];
        for (order, card) in orders.iter_mut().zip(best) {
            let copies =
                best.iter().filter(|other| other.rank_index() == card.rank_index()).count();
            *order = (copies as u16) << u8::BITS | u16::from(card.0);
        }
        for (card, own) in best.into_iter().zip(orders) {
            best[orders.iter().filter(|&&other| other > own).count()] = card;
        }
        let is_straight =
            matches!(strength.category(), Category::Straight | Category::StraightFlush);
        if is_straight && best[0].rank_index() != best[1].rank_index() + 1 {
            best.rotate_left(1);
        }
        best
    }

    /// Of the fives that have the hand's `strength`, the one with the highest cards.
    fn highest_five(self, strength: Strength, rules: Rules) -> [Card; 5] {
        if self.0.len() == 5 {
            let mut cards = self.0.iter();
            return std::array::from_fn(|_| cards.next().unwrap_or(Card(0)));
        }
        let all = self.0.iter().fold(0u64, |all, card| all | 1 << card.0);
        let mut cards = [Card(0); 7];
        for (card, number) in cards.iter_mut().zip(members(all)) {
            *card = Card(number as u8);
        }
        let five_of = |subset: u64| {
            let mut places = members(subset);
            std::array::from_fn(|_| cards[places.next().unwrap_or(0)])
        };
        // Leaving out the lowest cards keeps the highest.
        let size = self.0.len();
        let mut fives = subsets(size - 5, 0).map(|left_out| five_of(!left_out));
        fives.find(|five| evaluate(five, rules) == strength).expect("five of the cards count")
    }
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
    use crate::engine::combinations::binomial;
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

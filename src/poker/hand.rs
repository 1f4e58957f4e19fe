//! A hand of five to seven cards.

use super::eval::tables::Key;
use super::{Card, CardSet, Category, Error, Notation, Rules, Strength, evaluate};
use crate::engine::combinations::{binomial, members, subsets};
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
        let mut cards: Vec<_> = self.0.iter().collect();
        cards.sort();
        let fives = subsets(5, 0).take(binomial(cards.len(), 5) as usize).map(|subset| {
            let mut five = [cards[0]; 5];
            five.iter_mut().zip(members(subset)).for_each(|(card, index)| *card = cards[index]);
            five
        });
        let mut best = fives.max_by_key(|five| evaluate(five, rules)).unwrap_or([cards[0]; 5]);
        let ranks = best.map(Card::rank_index);
        best.sort_by_key(|&card| {
            Reverse((ranks.iter().filter(|&&rank| rank == card.rank_index()).count(), card))
        });
        let is_straight =
            matches!(self.strength(rules).category(), Category::Straight | Category::StraightFlush);
        if is_straight && best[0].rank_index() != best[1].rank_index() + 1 {
            best.rotate_left(1);
        }
        best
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
    strengths.iter().enumerate().map(move |(seat, strength)| {
        let tied_before = if rules == Rules::Jutge { &strengths[..seat] } else { &[] };
        1 + strengths.iter().filter(|&other| other > strength).count()
            + tied_before.iter().filter(|&other| other == strength).count()
    })
}

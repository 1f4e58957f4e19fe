//! A weight for each hand of a set, in little memory.
//!
//! There are 20 million hands of six cards, but most ranges have few different weights. So each
//! hand has only the number of its weight, with a set of hands for each bit of those numbers.

use super::expression::{HandFinder, OmahaTerm};
use super::hand_set::{HandSet, index_of};
use crate::poker::range::doubts;
use crate::poker::range::weight::Precedence;
use crate::poker::{CardSet, Error};

#[derive(Debug)]
pub(crate) struct Weights {
    hands: HandSet,
    /// The different weights that were named, in increasing order.
    weights: Vec<u64>,
    /// The hands whose weight's number has the first bit, the second, and so on.
    bits: Vec<HandSet>,
    /// How many of the weights some hand has, and the greatest number that divides those.
    different: usize,
    unit: u64,
}

impl Weights {
    pub(super) fn of(terms: &[OmahaTerm], size: usize) -> Result<Self, Error> {
        let mut weights: Vec<_> = terms.iter().map(|term| term.weight).collect();
        weights.retain(|&weight| weight > 0);
        weights.sort_unstable();
        weights.dedup();
        let hands = HandSet::empty(size);
        let bits = vec![hands.clone(); weights.len().next_power_of_two().ilog2() as usize];
        let mut all = Self { hands, weights, bits, different: 0, unit: 0 };
        let mut finder = HandFinder::new(size);
        for term in terms {
            if !all.add(term, &mut finder) {
                return Err(doubts::does_nothing(term.typed));
            }
        }
        let in_use = all.weights_in_use();
        Ok(Self {
            different: in_use.len(),
            unit: in_use.into_iter().fold(0, num_integer::gcd),
            ..all
        })
    }

    /// Gives a term's hands its weight. False if that only loses to larger ones.
    fn add<'a>(&mut self, term: &'a OmahaTerm, finder: &mut HandFinder<'a>) -> bool {
        let number = self.weights.partition_point(|&lighter| lighter < term.weight);
        let (mut has_won, mut has_lost) = (false, false);
        finder.for_each_index(&term.expression, &mut |index| {
            if term.precedence == Precedence::Largest {
                let old = if self.hands.has_index(index) { self.at(index) } else { 0 };
                has_won |= term.weight > old;
                has_lost |= term.weight < old;
                if term.weight <= old {
                    return;
                }
            }
            self.hands.set(index, term.weight > 0);
            for (bit, set) in self.bits.iter_mut().enumerate() {
                set.set(index, number >> bit & 1 == 1);
            }
        });
        has_won || !has_lost
    }

    fn weights_in_use(&self) -> Vec<u64> {
        let mut is_used = vec![false; self.weights.len()];
        let mut used = Vec::new();
        for number in self.hands.indices().map(|index| self.number_at(index)) {
            if !std::mem::replace(&mut is_used[number], true) {
                used.push(self.weights[number]);
            }
            if used.len() == self.weights.len() {
                break;
            }
        }
        used
    }

    /// The cards in a hand.
    pub fn size(&self) -> usize {
        self.hands.size()
    }

    pub(super) fn len(&self) -> usize {
        self.hands.len()
    }

    /// The number of its hands that have only cards of `deck`.
    pub(super) fn count_within(&self, deck: CardSet) -> usize {
        if deck == CardSet::DECK {
            return self.len();
        }
        let mut no_cards = HandSet::empty(0);
        no_cards.invert();
        let mut hands = (0..self.size()).fold(no_cards, |hands, _| hands.with_one_of(deck));
        hands.keep_only(&self.hands);
        hands.len()
    }

    /// The greatest number that divides every weight.
    pub fn unit(&self) -> u64 {
        self.unit
    }

    /// How many different weights its hands have.
    pub fn different(&self) -> usize {
        self.different
    }

    /// The weight of `hand`, which is 0 if the range lacks it.
    #[inline]
    pub fn of_hand(&self, hand: CardSet) -> u64 {
        let index = index_of(hand);
        u64::from(self.hands.has_index(index)) * self.at(index)
    }

    #[inline]
    fn at(&self, index: usize) -> u64 {
        self.weights[self.number_at(index)]
    }

    #[inline]
    fn number_at(&self, index: usize) -> usize {
        let bits = self.bits.iter().rev().map(|set| usize::from(set.has_index(index)));
        bits.fold(0, |number, bit| 2 * number + bit)
    }

    /// Each hand and its weight.
    pub fn iter(&self) -> impl Iterator<Item = (CardSet, u64)> {
        self.hands.iter().map(|(index, hand)| (hand, self.at(index)))
    }
}

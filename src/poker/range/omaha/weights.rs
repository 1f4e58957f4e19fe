//! A weight for each hand of a set, in little memory.
//!
//! There are 2.6 million hands of five cards, but a range has few different weights. So each hand
//! has only the number of its weight, with a set of hands for each bit of those numbers.

use super::grammar::Term;
use super::hand_set::{HandSet, index_of};
use crate::poker::CardSet;

#[derive(Debug)]
pub(crate) struct Weights {
    hands: HandSet,
    /// The different weights, in increasing order.
    weights: Vec<u64>,
    /// The hands whose weight's number has the first bit, the second, and so on.
    bits: Vec<HandSet>,
}

impl Weights {
    /// A hand that is named twice has its last weight.
    pub(super) fn of(terms: &[Term], size: usize) -> Self {
        let mut weights: Vec<_> = terms.iter().map(|term| term.weight).collect();
        weights.retain(|&weight| weight > 0);
        weights.sort_unstable();
        weights.dedup();
        let mut hands = HandSet::empty(size);
        let mut bits = vec![hands.clone(); weights.len().next_power_of_two().ilog2() as usize];
        for term in terms {
            let named = term.expression.hands(size);
            let Ok(number) = weights.binary_search(&term.weight) else {
                hands.remove_all(&named);
                continue;
            };
            hands.add_all(&named);
            for (bit, set) in bits.iter_mut().enumerate() {
                if number >> bit & 1 == 1 { set.add_all(&named) } else { set.remove_all(&named) }
            }
        }
        Self { hands, weights, bits }
    }

    /// The cards in a hand.
    pub fn size(&self) -> usize {
        self.hands.size()
    }

    pub(super) fn len(&self) -> usize {
        self.hands.len()
    }

    /// The greatest number that divides every weight.
    pub fn unit(&self) -> u64 {
        self.weights.iter().copied().fold(0, num_integer::gcd)
    }

    /// The weight of `hand`, which is 0 if the range lacks it.
    #[inline]
    pub fn of_hand(&self, hand: CardSet) -> u64 {
        let index = index_of(hand);
        u64::from(self.hands.has_index(index)) * self.at(index)
    }

    #[inline]
    fn at(&self, index: usize) -> u64 {
        let bits = self.bits.iter().rev().map(|set| usize::from(set.has_index(index)));
        self.weights[bits.fold(0, |number, bit| 2 * number + bit)]
    }

    /// Each hand and its weight.
    pub fn iter(&self) -> impl Iterator<Item = (CardSet, u64)> {
        self.hands.iter().map(|(index, hand)| (hand, self.at(index)))
    }
}

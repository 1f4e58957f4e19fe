//! A weight for each hand of a set, in little memory.
//!
//! There are 20 million hands of six cards, but most ranges have few different weights. So each hand
//! has only the number of its weight, in as few bits as will do.

use super::expression::{HandFinder, OmahaTerm};
use super::hand_set::{HandSet, at_places, hand_count, index_of};
use crate::engine::combinations::members;
use crate::poker::range::doubts;
use crate::poker::range::weight::Precedence;
use crate::poker::{CardSet, Error};
use rustc_hash::FxHashMap;

#[derive(Debug)]
pub(crate) struct Weights {
    hands: HandSet,
    /// The different weights that were named.
    weights: Vec<u64>,
    /// For each hand, the place of its weight among those.
    numbers: PackedNumbers,
    /// How many of the weights some hand has, and the greatest number that divides those.
    different: usize,
    unit: u64,
}

/// The hands of one weight that have some `shared` cards, and any one of some `others`.
#[derive(Clone, Copy)]
pub(crate) struct HandRun {
    pub shared: CardSet,
    pub others: CardSet,
    pub weight: u64,
}

impl Weights {
    pub(super) fn of(terms: &[OmahaTerm], size: usize) -> Result<Self, Error> {
        let mut weights = Vec::new();
        let mut number_of = FxHashMap::default();
        let numbered = terms.iter().map(|term| match term.weight {
            // Its hands are taken out, so their number is never read.
            0 => 0,
            weight => *number_of.entry(weight).or_insert_with(|| {
                weights.push(weight);
                weights.len() - 1
            }),
        });
        let term_numbers = Vec::from_iter(numbered);
        let numbers = PackedNumbers::new(hand_count(size), weights.len());
        let mut all = Self { hands: HandSet::empty(size), weights, numbers, different: 0, unit: 0 };
        let mut finder = HandFinder::new(size);
        for (term, number) in terms.iter().zip(term_numbers) {
            if !all.add(term, number, &mut finder) {
                return Err(doubts::does_nothing(term.typed));
            }
        }
        let in_use = all.weights_in_use();
        let divisor = |unit, weight: &u64| match weight.checked_rem(unit) {
            Some(0) => unit,
            _ => num_integer::gcd(unit, *weight),
        };
        Ok(Self { different: in_use.len(), unit: in_use.iter().fold(0, divisor), ..all })
    }

    /// Gives a term's hands its weight, which has this `number`. False if that only loses to larger ones.
    fn add<'a>(&mut self, term: &'a OmahaTerm, number: usize, finder: &mut HandFinder<'a>) -> bool {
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
            self.numbers.set(index, number);
        });
        has_won || !has_lost
    }

    fn weights_in_use(&self) -> Vec<u64> {
        let mut is_used = vec![false; self.weights.len()];
        let mut used = Vec::new();
        for number in self.hands.indices().map(|index| self.numbers.get(index)) {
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
    pub fn has_index(&self, index: usize) -> bool {
        self.hands.has_index(index)
    }

    /// The weight of the hand of an index, which it must have.
    #[inline]
    pub fn at(&self, index: usize) -> u64 {
        self.weights[self.numbers.get(index)]
    }

    /// Visits all its hands, many at a time.
    #[inline]
    pub fn for_each_run(&self, mut visit: impl FnMut(HandRun)) {
        for (run, shared) in self.hands.runs() {
            let mut left = self.hands.bits(run.start, run.len());
            while let Some(first) = members(left).next() {
                let weight = self.at(run.start + first);
                let if_alike = |place| u64::from(self.at(run.start + place) == weight) << place;
                let alike =
                    if self.different == 1 { left } else { members(left).map(if_alike).sum() };
                visit(HandRun { shared: at_places(shared), others: at_places(alike), weight });
                left ^= alike;
            }
        }
    }

    /// Each hand and its weight.
    pub fn iter(&self) -> impl Iterator<Item = (CardSet, u64)> {
        self.hands.iter().map(|(index, hand)| (hand, self.at(index)))
    }
}

/// Small numbers of one width, which divides that of a word. A width of 0 takes a single word.
#[derive(Debug)]
struct PackedNumbers {
    width: usize,
    words: Vec<u64>,
}

impl PackedNumbers {
    /// So many zeros, each with room for a number below `limit`.
    fn new(count: usize, limit: usize) -> Self {
        let width = match limit.next_power_of_two().ilog2() as usize {
            0 => 0,
            bits => bits.next_power_of_two(),
        };
        Self { width, words: vec![0; count * width / 64 + 1] }
    }

    #[inline]
    fn get(&self, index: usize) -> usize {
        let bit = index * self.width;
        (self.words[bit / 64] >> (bit % 64) & ((1 << self.width) - 1)) as usize
    }

    #[inline]
    fn set(&mut self, index: usize, number: usize) {
        let (bit, change) = (index * self.width, self.get(index) ^ number);
        self.words[bit / 64] ^= (change as u64) << (bit % 64);
    }
}

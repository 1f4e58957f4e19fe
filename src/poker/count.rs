//! The number of hands of each category, by evaluating every one.

use super::eval::tables::Key;
use super::rules::hand_size;
use super::{Card, CardSet, Category, Error, Rules, Strength};
use crate::engine::combinations::{binomial, members, next_subset, nth_subset};
use crate::engine::stats::Histogram;
use crate::engine::{Block, Estimate, Experiment, TallyError};
use serde::{Deserialize, Deserializer, Serialize};

/// The experiment behind `tahur poker count`. A trial is a hand.
///
/// ```
/// use tahur::engine::Run;
/// use tahur::poker::{Category, Count, Rules};
///
/// let tally = Run::new(0).all(&Count::new(5, Rules::Standard)?);
/// assert_eq!((tally.hands(Category::Quads), tally.distinct_strengths()), (624, 7462));
/// # Ok::<(), tahur::poker::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    #[serde(deserialize_with = "stored_cards")]
    pub(crate) cards: usize,
    pub(crate) rules: Rules,
}

impl Count {
    /// Every hand of 5, 6 or 7 cards.
    pub fn new(cards: usize, rules: Rules) -> Result<Self, Error> {
        Ok(Self { cards: hand_size(cards)?, rules })
    }
}

fn stored_cards<'de, D: Deserializer<'de>>(stored: D) -> Result<usize, D::Error> {
    hand_size(usize::deserialize(stored)?).map_err(serde::de::Error::custom)
}

/// What a run of [`Count`] found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CountTally {
    strengths: Histogram,
}

impl CountTally {
    /// The hands of a category.
    pub fn hands(&self, category: Category) -> u64 {
        self.strengths
            .iter()
            .filter(|&(strength, _)| Strength(strength as u16).category() == category)
            .map(|(_, hands)| hands)
            .sum()
    }

    /// How many different strengths the hands have.
    pub fn distinct_strengths(&self) -> usize {
        self.strengths.iter().count()
    }

    pub(crate) fn frequency(&self, category: Category) -> Option<Estimate> {
        Estimate::proportion(self.hands(category), self.strengths.total())
            .map(|share| share.exact_if(true))
    }
}

impl Experiment for Count {
    type Tally = CountTally;

    fn block_size(&self) -> u64 {
        1 << 19
    }

    fn population(&self) -> Option<u64> {
        Some(binomial(52, self.cards))
    }

    fn run(&self, block: &Block, tally: &mut CountTally) {
        let mut hand = nth_subset(self.cards, block.trials().start);
        let mut left = block.len();
        while left > 0 {
            // The lowest card runs up to the next one, and the others stay.
            let others = hand & (hand - 1);
            let cards = || members(others).map(|card| Card(card as u8));
            let key = Key::of(cards());
            let set: CardSet = cards().collect();
            let lowest = hand.trailing_zeros() as usize;
            let end = (others.trailing_zeros() as usize).min(lowest + left);
            for card in (lowest..end).map(|card| Card(card as u8)) {
                let strength =
                    (key + Key::of([card])).strength(self.cards, self.rules, || set | card.into());
                tally.strengths.add(strength.0.into(), 1);
            }
            hand = next_subset(others | 1 << (end - 1));
            left -= end - lowest;
        }
    }

    fn merge(&self, total: &mut CountTally, part: CountTally) {
        total.strengths.merge(&part.strengths);
    }

    fn check(&self, tally: &CountTally, trials: u64) -> Result<(), TallyError> {
        TallyError::unless_counts(tally.strengths.total() == trials)
    }
}

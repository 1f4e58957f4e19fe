//! A pattern such as `AxAyxy`: what some of a hand's cards must be.

use super::hand_set::HandSet;
use crate::poker::{Card, CardSet};
use std::collections::BTreeSet;

const SUITS: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Suit {
    Any,
    Named(u8),
    /// One of `w x y z`, from 0. Each stands for a suit that nothing else in the pattern does.
    Variable(u8),
}

/// What one card must be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slot {
    pub rank: Option<u8>,
    pub suit: Suit,
}

impl Slot {
    pub const ANY: Self = Self { rank: None, suit: Suit::Any };

    /// The card, if it names one.
    pub fn card(self) -> Option<Card> {
        match self {
            Self { rank: Some(rank), suit: Suit::Named(suit) } => {
                Some(Card::from_indices(rank, suit))
            }
            _ => None,
        }
    }

    /// The cards that fit when the variables stand for `suits`.
    fn cards(self, suits: [u8; 4]) -> CardSet {
        let suit = match self.suit {
            Suit::Any => None,
            Suit::Named(suit) => Some(suit),
            Suit::Variable(variable) => Some(suits[usize::from(variable)]),
        };
        let fits = |card: &Card| {
            self.rank.is_none_or(|rank| rank == card.rank_index())
                && suit.is_none_or(|suit| suit == card.suit_index())
        };
        CardSet::DECK.iter().filter(fits).collect()
    }
}

/// A slot for each card of a hand, in no order.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pattern(pub Vec<Slot>);

impl Pattern {
    /// The hand, if every slot names a card.
    pub fn hand(&self) -> Option<CardSet> {
        self.0.iter().map(|slot| slot.card()).collect()
    }

    pub fn is_any_hand(&self) -> bool {
        self.0.iter().all(|&slot| slot == Slot::ANY)
    }

    /// Adds the hands that fit.
    pub fn add_to(&self, hands: &mut HandSet) {
        if let Some(hand) = self.hand() {
            return hands.set(hand, true);
        }
        let choices = |suits| {
            let mut choices: Vec<_> = self.0.iter().map(|slot| slot.cards(suits).0).collect();
            choices.sort_by_key(|cards| (cards.count_ones(), *cards));
            choices
        };
        let different: BTreeSet<_> = self.meanings_of_variables().map(choices).collect();
        for choices in different {
            fill(&choices, CardSet::EMPTY, choices[0], hands);
        }
    }

    /// The suits that the four variables may stand for.
    fn meanings_of_variables(&self) -> impl Iterator<Item = [u8; 4]> {
        let has = |suit| self.0.iter().any(|slot| slot.suit == suit);
        let tuples = (0..=u8::MAX).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
        let orders = tuples.filter(|suits| (0..SUITS).all(|suit| suits.contains(&suit)));
        orders.filter(move |&suits| {
            let is_clash =
                |(variable, suit)| has(Suit::Variable(variable)) && has(Suit::Named(suit));
            !(0..).zip(suits).any(is_clash)
        })
    }
}

/// Adds `hand` with a card of each of `choices`, the first from among `candidates`. Equal choices
/// are neighbours, and take their cards in increasing order.
fn fill(choices: &[u64], hand: CardSet, candidates: u64, hands: &mut HandSet) {
    let mut left = candidates & !hand.0;
    while left != 0 {
        let longer = hand | CardSet(left & left.wrapping_neg());
        left &= left - 1;
        match choices {
            [this, next, ..] if this == next => fill(&choices[1..], longer, left, hands),
            [_, next, ..] => fill(&choices[1..], longer, *next, hands),
            _ => hands.set(longer, true),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::index_of;
    use super::*;
    use crate::poker::card::any_cards;
    use proptest::prelude::*;

    /// The plain twin: whether the cards fit the slots in some order.
    fn fits(slots: &[Slot], cards: &[Card], placed: &mut Vec<(Slot, Card)>) -> bool {
        let Some(&slot) = slots.get(placed.len()) else {
            return placed.iter().all(|&one| placed.iter().all(|&other| agree(one, other)));
        };
        cards.iter().any(|&card| {
            if placed.iter().any(|&(_, taken)| taken == card) {
                return false;
            }
            placed.push((slot, card));
            let is_fit = fits(slots, cards, placed);
            placed.pop();
            is_fit
        })
    }

    fn agree((slot, card): (Slot, Card), (other_slot, other_card): (Slot, Card)) -> bool {
        let has_its_suit = match (slot.suit, other_slot.suit) {
            (Suit::Named(suit), _) => suit == card.suit_index(),
            (Suit::Any, _) | (_, Suit::Any) => true,
            (one, other) => (one == other) == (card.suit() == other_card.suit()),
        };
        has_its_suit && slot.rank.is_none_or(|rank| rank == card.rank_index())
    }

    fn any_slot() -> impl Strategy<Value = Slot> {
        let suit = prop_oneof![
            Just(Suit::Any),
            (0..SUITS).prop_map(Suit::Named),
            (0..SUITS).prop_map(Suit::Variable)
        ];
        (prop::option::of(10..13u8), suit).prop_map(|(rank, suit)| Slot { rank, suit })
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(200))]

        #[test]
        fn a_pattern_gives_the_hands_that_fit_it(
            slots in prop::collection::vec(any_slot(), 4..=5),
            others in prop::collection::vec(any_cards(5..=5), 200),
        ) {
            let pattern = Pattern(slots.clone());
            // The grammar refuses a card that is named twice.
            prop_assume!(pattern.hand().is_none_or(|hand| hand.len() == slots.len()));
            let mut hands = HandSet::empty(slots.len());
            pattern.add_to(&mut hands);
            let own = hands.iter().step_by(1 + hands.len() / 50).map(|(_, hand)| hand);
            let others = others.iter().map(|cards| cards[..slots.len()].iter().copied().collect());
            for hand in own.chain(others) {
                let is_fit = fits(&slots, &Vec::from_iter(hand.iter()), &mut Vec::new());
                prop_assert_eq!(hands.has_index(index_of(hand)), is_fit, "{}", hand);
            }
        }
    }
}

//! A pattern such as `AxAyxy` or `RR[2-4]`: what some of a hand's cards must be.

use super::hand_set::{HandSet, hand_count, index_of};
use super::suit_class::SuitClass;
use crate::engine::combinations::members;
use crate::poker::card::RANKS;
use crate::poker::game::MOST_HOLE_CARDS;
use crate::poker::{Card, CardSet};
use rustc_hash::FxHashSet;

const SUITS: usize = 4;
/// Trying one hand takes about as long as [`HandSet::with_one_of`] does for so many.
const HANDS_TO_A_TRY: usize = 16;

/// What a card's rank, or its suit, must be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wanted {
    /// Any of those whose bits are set.
    Among(u16),
    Named(u8),
    /// One of four letters, from 0. Each stands for what nothing else in the pattern does.
    Variable(u8),
}

impl Wanted {
    pub const ANY: Self = Self::Among((1 << RANKS) - 1);

    /// A bit for each that fits. `None` for a variable.
    pub fn mask(self) -> Option<u16> {
        match self {
            Self::Among(mask) => Some(mask),
            Self::Named(value) => Some(1 << value),
            Self::Variable(_) => None,
        }
    }
}

/// What one card must be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CardPattern {
    pub rank: Wanted,
    pub suit: Wanted,
    /// The number of the braces that it stands in, whose cards all differ in rank.
    pub braces: Option<u8>,
}

impl CardPattern {
    pub const ANY: Self = Self { rank: Wanted::ANY, suit: Wanted::ANY, braces: None };

    /// The card, if it names one.
    pub fn card(self) -> Option<Card> {
        let Self { rank: Wanted::Named(rank), suit: Wanted::Named(suit), .. } = self else {
            return None;
        };
        Some(Card::from_indices(rank, suit))
    }

    /// The cards that fit, unless that depends on the other cards of the hand.
    fn cards_by_itself(self) -> Option<u64> {
        let cards = cards_of(self.rank.mask()?, self.suit.mask()?);
        self.braces.is_none().then_some(cards)
    }
}

/// The bits of a [`CardSet`] of these ranks in these suits.
fn cards_of(ranks: u16, suits: u16) -> u64 {
    (0..SUITS).map(|suit| u64::from((suits >> suit & 1) * ranks) << (16 * suit)).sum()
}

/// For each card, the cards that it may be, as the bits of a [`CardSet`]. Spare places are last.
type Choices = [u64; MOST_HOLE_CARDS];

/// A pattern for each card of a hand, in no order.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct OmahaPattern(pub Vec<CardPattern>);

impl OmahaPattern {
    pub fn is_any_hand(&self) -> bool {
        self.0.iter().all(|&card| card == CardPattern::ANY)
    }

    /// Its hands, if every card has a rank and a variable for its suit, as in a solver's list.
    pub fn class(&self) -> Option<SuitClass> {
        let example = |card: &CardPattern| match *card {
            CardPattern {
                rank: Wanted::Named(rank),
                suit: Wanted::Variable(suit),
                braces: None,
            } => Some(Card::from_indices(rank, suit)),
            _ => None,
        };
        let hand: CardSet = self.0.iter().map(example).collect::<Option<_>>()?;
        (hand.len() == self.0.len()).then(|| SuitClass::of(hand))
    }

    /// Calls `found` with the index of each hand that fits, and with some more than once.
    ///
    /// A card is *tied* if it has a variable or is in braces, and otherwise *loose*. The tied cards
    /// are tried in every way. So are the loose ones if that is quick; otherwise each of them is
    /// added to all the hands at once.
    pub fn for_each_index(&self, found: &mut dyn FnMut(usize)) {
        let mut loose = Vec::from_iter(self.0.iter().filter_map(|card| card.cards_by_itself()));
        loose.sort_unstable();
        let (size, tied_cards) = (self.0.len(), self.0.len() - loose.len());
        let tied = self.choices_of_tied_cards();
        let tied_ways: u64 = tied.iter().map(|choices| ways(&choices[..tied_cards])).sum();
        let tries = tied_ways.saturating_mul(ways(&loose));

        if loose.is_empty() || tries <= (hand_count(size) / HANDS_TO_A_TRY) as u64 {
            for mut choices in tied {
                choices[tied_cards..size].copy_from_slice(&loose);
                fill(&choices[..size], CardSet::EMPTY, !0, found);
            }
            return;
        }
        let mut hands = HandSet::empty(tied_cards);
        for choices in tied {
            fill(&choices[..tied_cards], CardSet::EMPTY, !0, &mut |index| hands.set(index, true));
        }
        let hands = loose.into_iter().fold(hands, |hands, cards| hands.with_one_of(CardSet(cards)));
        hands.indices().for_each(found);
    }

    /// Their choices for each thing that the variables may stand for. Equal ones are neighbours.
    fn choices_of_tied_cards(&self) -> FxHashSet<Choices> {
        let ranks = Settler::all(&self.0, |card| (card.rank, card.braces), RANKS);
        let suits = Settler::all(&self.0, |card| (card.suit, None), SUITS);
        let is_tied = |&nth: &usize| self.0[nth].cards_by_itself().is_none();
        let tied = Vec::from_iter((0..self.0.len()).filter(is_tied));
        let mut different = FxHashSet::default();
        for ranks in &ranks {
            for suits in &suits {
                let mut choices = Choices::default();
                for (choice, &nth) in choices.iter_mut().zip(&tied) {
                    *choice = cards_of(ranks[nth], suits[nth]);
                }
                choices[..tied.len()].sort_unstable();
                different.insert(choices);
            }
        }
        different
    }
}

/// A mask of ranks, or of suits, for each card.
type Masks = [u16; MOST_HOLE_CARDS];

/// Finds each way to give a value to the variables, and to each card in braces. It does so for the
/// ranks or for the suits.
struct Settler<'a> {
    cards: &'a [CardPattern],
    /// What is wanted of a card, and its braces.
    part: fn(&CardPattern) -> (Wanted, Option<u8>),
    /// The values that no card names.
    unnamed: u16,
    found: Vec<Masks>,
}

impl<'a> Settler<'a> {
    fn all(
        cards: &'a [CardPattern],
        part: fn(&CardPattern) -> (Wanted, Option<u8>),
        values: usize,
    ) -> Vec<Masks> {
        let unnamed = cards.iter().fold((1 << values) - 1, |unnamed, card| match part(card) {
            (Wanted::Named(value), _) => unnamed & !(1 << value),
            _ => unnamed,
        });
        let mut settler = Self { cards, part, unnamed, found: Vec::new() };
        settler.settle(0, Masks::default());
        settler.found
    }

    /// Goes on from the `nth` card, when the earlier ones have their `masks`.
    fn settle(&mut self, nth: usize, mut masks: Masks) {
        let Some((wanted, braces)) = self.cards.get(nth).map(self.part) else {
            return self.found.push(masks);
        };
        let mut allowed = wanted.mask().unwrap_or(self.unnamed);
        for ((earlier, earlier_braces), mask) in self.cards[..nth].iter().map(self.part).zip(masks)
        {
            if let (Wanted::Variable(_), Wanted::Variable(_)) = (wanted, earlier) {
                allowed &= if wanted == earlier { mask } else { !mask };
            }
            if braces.is_some() && braces == earlier_braces {
                allowed &= !mask;
            }
        }
        if wanted.mask().is_some() && braces.is_none() {
            masks[nth] = allowed;
            return self.settle(nth + 1, masks);
        }
        for value in members(allowed.into()) {
            masks[nth] = 1 << value;
            self.settle(nth + 1, masks);
        }
    }
}

/// The ways to take a card of each of `choices`, whether or not two are the same.
fn ways(choices: &[u64]) -> u64 {
    choices.iter().map(|cards| u64::from(cards.count_ones())).product()
}

/// Finds the index of `hand` with a card of each of `choices`, the first from among `allowed`.
/// Equal choices that are neighbours take their cards in increasing order.
fn fill(choices: &[u64], hand: CardSet, allowed: u64, found: &mut dyn FnMut(usize)) {
    let Some((&first, others)) = choices.split_first() else { return found(index_of(hand)) };
    let mut left = first & allowed & !hand.0;
    while left != 0 {
        let longer = hand | CardSet(left & left.wrapping_neg());
        left &= left - 1;
        fill(others, longer, if others.first() == Some(&first) { left } else { !0 }, found);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::poker::card::any_cards;
    use proptest::prelude::*;

    /// The plain twin: whether the cards fit the patterns in some order.
    fn fits(
        patterns: &[CardPattern],
        cards: &[Card],
        placed: &mut Vec<(CardPattern, Card)>,
    ) -> bool {
        let Some(&pattern) = patterns.get(placed.len()) else {
            return placed.iter().all(|&one| placed.iter().all(|&other| agree(one, other)));
        };
        cards.iter().any(|&card| {
            if placed.iter().any(|&(_, taken)| taken == card) {
                return false;
            }
            placed.push((pattern, card));
            let is_fit = fits(patterns, cards, placed);
            placed.pop();
            is_fit
        })
    }

    fn agree((one, card): (CardPattern, Card), (other, other_card): (CardPattern, Card)) -> bool {
        let agrees = |wanted, value: u8, other_wanted, other_value| match (wanted, other_wanted) {
            (Wanted::Among(mask), _) => mask >> value & 1 == 1,
            (Wanted::Named(named), _) => named == value,
            (_, Wanted::Among(_)) => true,
            _ => (wanted == other_wanted) == (value == other_value),
        };
        let is_pair = card != other_card && card.rank_index() == other_card.rank_index();
        !(is_pair && one.braces.is_some() && one.braces == other.braces)
            && agrees(one.rank, card.rank_index(), other.rank, other_card.rank_index())
            && agrees(one.suit, card.suit_index(), other.suit, other_card.suit_index())
    }

    fn any_card_pattern() -> impl Strategy<Value = CardPattern> {
        let suit = prop_oneof![
            Just(Wanted::ANY),
            (1..16u16).prop_map(Wanted::Among),
            (0..4u8).prop_map(Wanted::Named),
            (0..4u8).prop_map(Wanted::Variable)
        ];
        let rank = prop_oneof![
            1 => Just(Wanted::ANY),
            1 => (1..1u16 << RANKS).prop_map(Wanted::Among),
            4 => (10..13u8).prop_map(Wanted::Named),
            1 => (0..2u8).prop_map(Wanted::Variable)
        ];
        let braces = prop::option::weighted(0.4, 0..2u8);
        (rank, suit, braces).prop_map(|(rank, suit, braces)| CardPattern { rank, suit, braces })
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(100))]

        #[test]
        fn a_pattern_gives_the_hands_that_fit_it(
            patterns in prop::collection::vec(any_card_pattern(), 4..=5),
            others in prop::collection::vec(any_cards(5..=5), 200),
        ) {
            let pattern = OmahaPattern(patterns.clone());
            let mut hands = HandSet::empty(patterns.len());
            pattern.for_each_index(&mut |index| hands.set(index, true));
            let own = hands.iter().step_by(1 + hands.len() / 50).map(|(_, hand)| hand);
            let others = others.iter().map(|cards| cards[..patterns.len()].iter().copied().collect());
            for hand in own.chain(others) {
                let is_fit = fits(&patterns, &Vec::from_iter(hand.iter()), &mut Vec::new());
                prop_assert_eq!(hands.has_index(index_of(hand)), is_fit, "{}", hand);
            }
        }
    }
}

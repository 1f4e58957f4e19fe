//! What a deal that somebody has found is worth.

use super::budget::Budget;
use super::kernel::batch::with_position;
use super::lists::end_of;
use super::position::{Length, Position};
use super::survey::{Survey, quick_limit};
use super::{Deal, Deck, Measure, Outcome, records};
use crate::engine::Block;
use crate::engine::simd::Backend;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// What [`verify`] says of a deal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// The deal.
    pub deal: Deal,
    /// Whether it is an even deal of the deck.
    pub is_legal: bool,
    /// Its game, by the plain simulator.
    pub outcome: Outcome,
    /// The even deal of its family that plays the most cards, and those cards. `None` if there is
    /// none, or if the family is too large to walk, which takes hundreds of cards.
    pub best_even: Option<(Deal, u64)>,
    /// The finder and date of each published deal of its family, or else its place among this
    /// crate's own finds.
    pub known_as: Vec<String>,
    /// Whether it is legal, finishes, and plays more cards than the deck's published record. A deck
    /// that has none has none to beat.
    pub is_record: bool,
}

/// Replays each deal, and holds it against `deck` and against the games that are known.
///
/// ```
/// use tahur::camicia::{Deal, Deck, verify};
///
/// let deal: Deal = "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---".parse()?;
/// let checked = verify([deal], &Deck::STANDARD).next().unwrap();
/// assert!(checked.is_legal && !checked.is_record);
/// assert_eq!(checked.known_as, ["Nessler 2022"]);
/// # Ok::<(), tahur::camicia::Error>(())
/// ```
pub fn verify(
    deals: impl IntoIterator<Item = Deal>,
    deck: &Deck,
) -> impl Iterator<Item = Verification> {
    let mut bests = BTreeMap::new();
    deals.into_iter().map(move |deal| Verification::of(deal, deck, &mut bests))
}

impl Verification {
    /// `bests` has the best even deal of each family that was walked before, by its end.
    fn of(deal: Deal, deck: &Deck, bests: &mut BTreeMap<Deal, Option<(Deal, u64)>>) -> Self {
        let outcome = deal.play();
        let is_legal = deck.has_dealt(&deal);
        let record = records::longest(deck, Measure::Cards);
        let is_longer = record.is_some_and(|record| outcome.cards > record.length.cards);
        let is_record = is_legal && outcome.winner().is_some() && is_longer;

        let (mut known_as, mut best_even) = (Vec::new(), None);
        if deal.cards().len() <= Deck::MAX_CARDS {
            let end = end_of(&deal);
            known_as.extend(records::of_family(&end).map(|record| record.name()));
            best_even.clone_from(bests.entry(end).or_insert_with_key(best_even_deal));
        }
        Self { deal, is_legal, outcome, best_even, known_as, is_record }
    }
}

/// Of the family with this [end](end_of). Ties go to the first in deal order.
fn best_even_deal(end: &Deal) -> Option<(Deal, u64)> {
    let deck = Deck::of(end.cards());
    let limit = quick_limit(&deck);
    let Some(survey) = Survey::of_deal(end, limit) else {
        return with_position!(&deck, P => best_before(&P::from_deal(end), limit));
    };
    let are_all_listed =
        survey.is_whole && survey.even_deals == survey.looping.deals().len() as u64;
    let lengths = survey.looping.loops().filter_map(|(deal, replay)| Some((deal, replay?.length)));
    let (deal, length) = lengths.min_by_key(|(_, length)| Reverse(length.cards))?;
    are_all_listed.then(|| (deal.clone(), length.cards))
}

fn best_before<P: Position>(last: &P, limit: u64) -> Option<(Deal, u64)> {
    let mut best: Option<(Reverse<Length>, Deal)> = None;
    let mut offer = |position: &P, length: Length| {
        if position.is_even() && best.as_ref().is_none_or(|(most, _)| length >= most.0) {
            let offered = (Reverse(length), position.to_deal());
            if best.as_ref().is_none_or(|best| offered < *best) {
                best = Some(offered);
            }
        }
    };
    let last_trick = Length::of_trick(last.step().0);
    offer(last, last_trick);
    let block = Block::first(0, 0, Backend::chosen());
    let mut budget = Budget::new(limit, &block);
    last.for_each_ancestor(last_trick, &mut budget, offer);
    best.filter(|_| !budget.is_spent()).map(|(Reverse(length), deal)| (deal, length.cards))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camicia::FamilyTree;
    use crate::camicia::deal::any_deal;
    use proptest::prelude::*;

    fn verified(deal: &Deal, deck: &Deck) -> Verification {
        verify([deal.clone()], deck).next().unwrap()
    }

    #[test]
    fn a_relative_of_each_published_deal_is_known_by_its_finder() {
        for deck in [Deck::STANDARD, Deck::ITALIAN] {
            for record in records::published(&deck) {
                let relative = record.deal.step().1.unwrap();
                let checked = verified(&relative, &deck);
                assert!(checked.known_as.contains(&record.name()), "{record}");
                assert!(!checked.is_record && !verified(&record.deal, &deck).is_record);
                if record.deal.is_even() {
                    assert!(checked.best_even.unwrap().1 >= record.length.cards, "{record}");
                }
            }
        }
    }

    #[test]
    fn only_a_legal_deal_can_be_a_record() {
        let record = records::longest(&Deck::STANDARD, Measure::Cards).unwrap();
        let longer = record.deal.family().unwrap().max_by_key(|&(_, cards, _)| cards).unwrap().0;
        let checked = verified(&longer, &Deck::STANDARD);
        assert!(checked.outcome.cards > 8344 && !checked.is_legal && !checked.is_record);

        // The Italian record is shorter, but this is no deal of that deck.
        assert!(!verified(&record.deal, &Deck::ITALIAN).is_record);
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(300))]

        #[test]
        fn the_best_even_deal_is_that_of_the_whole_tree(deal in any_deal(10)) {
            let tree = FamilyTree::of(&deal);
            let best = tree.members().iter().find(|member| member.position.is_even());
            let found = verified(&deal, &Deck::STANDARD).best_even;
            prop_assert_eq!(found.as_ref().map(|(_, cards)| *cards), best.map(|best| best.cards));
            prop_assert!(found.is_none_or(|(deal, cards)| deal.is_even() && deal.play().cards == cards));
        }
    }
}

//! Decks for people who set problems, rich in what random ones almost never hold.

use super::{Card, CardSet};
use crate::engine::Stream;

/// Ranks above a base, which wrap round from the ace to the two, and whether they share a suit.
const PATTERNS: [([u8; 5], bool); 9] = [
    ([0, 1, 2, 3, 4], true),
    ([0, 1, 2, 3, 4], false),
    ([0, 0, 0, 0, 5], false),
    ([0, 0, 0, 7, 7], false),
    ([0, 2, 3, 7, 9], true),
    ([0, 0, 0, 3, 8], false),
    ([0, 0, 4, 4, 6], false),
    ([0, 0, 1, 5, 10], false),
    ([0, 1, 2, 3, 5], false),
];
const ACE: u8 = 12;

/// Cards of these ranks that are still in `left`, if there are any such.
fn find(
    ranks: [u8; 5],
    is_suited: bool,
    mut left: CardSet,
    stream: &mut Stream,
) -> Option<[Card; 5]> {
    let (mut suits, mut hand) = ([0, 1, 2, 3], [Card(0); 5]);
    stream.shuffle(&mut suits);
    for (card, rank) in hand.iter_mut().zip(ranks) {
        if !is_suited {
            stream.shuffle(&mut suits);
        }
        *card = suits[..if is_suited { 1 } else { 4 }]
            .iter()
            .map(|&suit| Card::from_indices(rank, suit))
            .find(|&card| left.contains(card))?;
        left = left - (*card).into();
    }
    Some(hand)
}

/// The 52 cards, five to each of ten players in turn. The hands hold every category, ties and near
/// ties, A-2-3-4-5 and runs that go round the corner.
pub fn deck_of_rare_hands(stream: &mut Stream) -> Vec<Card> {
    let (mut hands, mut left) = (Vec::<[Card; 5]>::new(), CardSet::DECK);
    for _ in 0..stream.below(12) {
        let (steps, is_suited) = *stream.pick(&PATTERNS);
        let base = if stream.below(4) == 0 { ACE } else { stream.below(13) as u8 };
        let mut ranks = steps.map(|step| (base + step) % 13);
        // The same ranks again make a tie, and the same but for the last a near one.
        for _ in 0..=stream.below(2) {
            if let Some(hand) = find(ranks, is_suited, left, stream) {
                hands.push(hand);
                left = left - CardSet::from_iter(hand);
            }
            if stream.below(3) == 0 {
                ranks[4] = stream.below(13) as u8;
            }
        }
    }
    let mut rest: Vec<_> = left.iter().collect();
    stream.shuffle(&mut rest);
    let (more, spare) = rest.as_chunks::<5>();
    hands.extend(more);
    hands.iter_mut().for_each(|hand| stream.shuffle(hand));
    stream.shuffle(&mut hands);
    [hands.as_flattened(), spare].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::poker::{Category, Rules, evaluate};

    #[test]
    fn a_hundred_decks_hold_every_rare_case() {
        let mut stream = Stream::new(1);
        let decks: Vec<_> = (0..100).map(|_| deck_of_rare_hands(&mut stream)).collect();
        assert!(decks.iter().all(|deck| CardSet::distinct(deck) == Ok(CardSet::DECK)));
        let strengths = |deck: &Vec<Card>, rules| {
            Vec::from_iter(deck.as_chunks::<5>().0.iter().map(|hand| evaluate(hand, rules)))
        };
        let categories = |rules| {
            Vec::from_iter(
                decks
                    .iter()
                    .flat_map(|deck| strengths(deck, rules))
                    .map(|strength| strength.category()),
            )
        };
        let (jutge, standard) = (categories(Rules::Jutge), categories(Rules::Standard));
        assert!(
            Category::ALL.iter().all(|category| jutge
                .iter()
                .filter(|&other| other == category)
                .count()
                >= 5)
        );
        assert!(jutge.iter().zip(&standard).filter(|(a, b)| a != b).count() >= 10);
        let has_tie = |deck: &&Vec<Card>| {
            std::collections::BTreeSet::from_iter(strengths(deck, Rules::Jutge)).len() < 10
        };
        assert!(decks.iter().filter(has_tie).count() >= 20);
    }
}

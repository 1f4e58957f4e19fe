//! The cards that ranges most often clash over.

use crate::poker::Card;
use crate::poker::equity::spot::Spot;
use crate::poker::range::combo::Combo;

/// The cards that two or more of `players` may hold, those most often held twice first.
pub(super) fn contested_cards(spot: &Spot, players: &[usize]) -> Vec<Card> {
    let mut held = [0.0; 52];
    let mut held_twice = [0.0f64; 52];
    for &player in players {
        for (card, chance) in chances(&spot.ranges[player]).into_iter().enumerate() {
            held_twice[card] += held[card] * chance;
            held[card] += chance;
        }
    }
    let clashes = |card: &Card| held_twice[usize::from(card.0)];
    let mut cards: Vec<_> = spot.deck.iter().filter(|card| clashes(card) > 0.0).collect();
    cards.sort_by(|one, other| clashes(other).total_cmp(&clashes(one)).then(other.cmp(one)));
    cards
}

/// The chance that a hand of `range` has each card.
fn chances(range: &[Combo]) -> [f64; 52] {
    let total = range.iter().map(|combo| combo.weight).sum::<u64>() as f64;
    let mut chances = [0.0; 52];
    for combo in range {
        for card in combo.cards {
            chances[usize::from(card.0)] += combo.weight as f64 / total;
        }
    }
    chances
}

//! Suits that can be exchanged without changing anything, so that one deal can stand for up to 24.

use crate::poker::equity::spot::Spot;
use crate::poker::{Card, CardSet};

/// For each suit, the nearest earlier suit that it can be exchanged with, or else itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symmetry([usize; 4]);

impl Symmetry {
    pub fn of(spot: &Spot) -> Self {
        Self(std::array::from_fn(|suit| {
            (0..suit).rfind(|&earlier| are_alike(spot, earlier as u8, suit as u8)).unwrap_or(suit)
        }))
    }

    /// How many deals are stood for by the one that has these cards in each suit: 0 unless the
    /// exchangeable suits are in decreasing order.
    #[inline(always)]
    pub fn orbit<T: Ord>(self, suits: &[T; 4]) -> u32 {
        if (1..4).fold(false, |unsorted, suit| unsorted | (suits[suit] > suits[self.0[suit] % 4])) {
            return 0;
        }
        // A multinomial coefficient, suit by suit: its place among its like, over its run of equals.
        let (mut places, mut runs) = ([1; 4], [1; 4]);
        for (suit, earlier) in
            self.0.into_iter().enumerate().filter(|&(suit, earlier)| suit != earlier)
        {
            places[suit] = places[earlier] + 1;
            runs[suit] = if suits[suit] == suits[earlier] { runs[earlier] + 1 } else { 1 };
        }
        places.iter().product::<u32>() / runs.iter().product::<u32>()
    }

    /// The most deals that one can stand for.
    pub fn order(self) -> u32 {
        self.orbit(&[3, 2, 1, 0])
    }
}

fn are_alike(spot: &Spot, one: u8, other: u8) -> bool {
    let exchange = |card: Card| {
        if [one, other].contains(&card.suit_index()) {
            Card::from_indices(card.rank_index(), card.suit_index() ^ one ^ other)
        } else {
            card
        }
    };
    let is_kept = |set: CardSet| set.iter().map(exchange).collect::<CardSet>() == set;
    is_kept(spot.board)
        && is_kept(spot.deck)
        && spot.ranges.iter().all(|range| {
            range.iter().all(|combo| {
                let [a, b] = combo.cards.map(exchange);
                range
                    .binary_search_by_key(&[a.max(b), a.min(b)], |combo| combo.cards)
                    .is_ok_and(|twin| range[twin].weight == combo.weight)
            })
        })
}

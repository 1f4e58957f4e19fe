//! The part of each key in one situation, and the places of a part's counts.

use super::breakdown::Breakdown;
use super::key;
use super::subject::alike_sets;
use crate::engine::combinations::binomial;
use crate::poker::class::{Classifier, Hit};
use crate::poker::equity::spot::Spot;
use crate::poker::range::combo::{COMBOS, Combo, StartingHand, all_pairs};
use crate::poker::symmetry::Symmetry;
use crate::poker::{Card, CardSet};

#[derive(Debug)]
pub(crate) struct Partition {
    pub by: Breakdown,
    /// The seat whose figures it gives, from 0.
    pub followed: usize,
    /// The suits that its parts do not tell apart, if it goes by the board.
    pub symmetry: Symmetry,
    pub(super) layout: PartLayout,
    /// The cards that were on the board before the deal.
    pub(super) board: CardSet,
    /// The keys that an enumeration credits with each deal.
    pub(super) keys_of_a_deal: u64,
    pub parts: usize,
    pub(super) part_of_key: Vec<u16>,
}

impl Partition {
    pub(in crate::poker::equity) fn new(by: Breakdown, followed: usize, spot: &Spot) -> Self {
        let symmetry = if by.is_by_board() { spot.symmetry() } else { Symmetry::NONE };
        let of_pairs = |part: &dyn Fn([Card; 2]) -> usize| {
            all_pairs().map(|cards| part(cards) as u16).collect()
        };
        let (parts, part_of_key) = match by {
            Breakdown::Hand => {
                (StartingHand::COUNT, of_pairs(&|cards| StartingHand::of(cards).index()))
            }
            Breakdown::Combo => (COMBOS, (0..COMBOS as u16).rev().collect()),
            Breakdown::Class => {
                let classifier = Classifier::new(spot.board);
                let part = |combo: Combo| match combo.set.overlaps(spot.board) {
                    true => 0,
                    false => classifier.hit(&combo).index(),
                };
                (Hit::COUNT, of_pairs(&|cards| part(Combo::new(cards, 1))))
            }
            Breakdown::Next | Breakdown::Flop => {
                let parts = alike_sets(by.key_cards(), symmetry);
                let mut part_of_key = vec![0; key::count(by.key_cards())];
                for (part, sets) in (0..).zip(&parts) {
                    for &set in sets {
                        part_of_key[key::of(set)] = part;
                    }
                }
                (parts.len(), part_of_key)
            }
        };
        let keys_of_a_deal =
            if by.is_by_board() { binomial(spot.to_come(), by.key_cards()) } else { 1 };
        let layout = PartLayout { players: spot.players(), has_low: spot.game.has_low() };
        Self {
            by,
            followed,
            symmetry,
            layout,
            board: spot.board,
            keys_of_a_deal,
            parts,
            part_of_key,
        }
    }
}

/// Where a part's counts lie:
///
/// ```text
///   [ its deals | the pots taken alone, two ways, … | in hi/lo, the uneven pots ]
/// ```
///
/// A pot is *uneven* if the player shared its halves in different numbers of ways, where 0 is for a
/// half that was lost. Only their sum matters, so the ways go (1, 0), (2, 0), (2, 1), (3, 0) …
#[derive(Clone, Copy, Debug)]
pub(super) struct PartLayout {
    pub players: usize,
    pub has_low: bool,
}

impl PartLayout {
    pub fn len(self) -> usize {
        let uneven = if self.has_low { self.players * (self.players + 1) / 2 } else { 0 };
        self.first_uneven() + uneven
    }

    pub fn first_uneven(self) -> usize {
        1 + self.players
    }

    /// The pots whose halves the player shared so many ways.
    #[inline(always)]
    pub fn pot(self, high_ways: usize, low_ways: usize) -> usize {
        let (more, fewer) = (high_ways.max(low_ways), high_ways.min(low_ways));
        if more == fewer { more } else { self.first_uneven() + more * (more - 1) / 2 + fewer }
    }

    /// The ways in which each uneven pot was shared.
    pub fn uneven_ways() -> impl Iterator<Item = (usize, usize)> {
        (1..).flat_map(|more| (0..more).map(move |fewer| (more, fewer)))
    }
}

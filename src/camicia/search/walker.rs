//! The pruned walk of a family.
//!
//! Nearly all of a family is [fresh](Position::is_fresh) positions, in bushes a few tricks high. The
//! worn ones form a skeleton of long paths, which fork only where a hand has no payment card. So the
//! skeleton alone gives a tree's height, and only the bushes near its top can hold the best deal.

use crate::camicia::Deck;
use crate::camicia::fast::position::{Length, Position};
use crate::camicia::lists::Measure;
use std::cmp::Reverse;

/// The positions at which a walk stops. Only decks of hundreds of cards come near it.
const LIMIT: usize = 1 << 16;

pub(super) struct Walker<P> {
    by: Measure,
    /// The most that a bush can add to the position that it hangs from, on its way to an even deal.
    reach: u64,
    skeleton: Vec<(Length, P)>,
    positions: u64,
}

impl<P: Position> Walker<P> {
    pub fn new(by: Measure, deck: &Deck) -> Self {
        // After one trick of any size, one player has lost every trick. Played backward, each gives
        // that player at least one card, and the other at most four for each.
        let (size, half) = (deck.size() as u64, deck.size().div_ceil(2) as u64);
        Self {
            by,
            reach: by.of(Length { cards: size + 5 * half, tricks: 1 + half }),
            skeleton: Vec::new(),
            positions: 0,
        }
    }

    /// The positions visited so far.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    #[inline(always)]
    fn grow_skeleton(&mut self, root: &P, length: Length) {
        self.skeleton.clear();
        self.skeleton.push((length, root.clone()));
        let mut next = 0;
        while let Some((length, position)) =
            self.skeleton.get(next).filter(|_| next < LIMIT).cloned()
        {
            position.for_each_worn_predecessor(
                #[inline(always)]
                |earlier, cards| self.skeleton.push((length + Length::of_trick(cards), earlier)),
            );
            next += 1;
        }
        self.positions += next as u64;
    }

    /// About how long the longest game is that joins this one with at least `floor` still to play.
    #[inline(always)]
    pub fn crown_height(&mut self, deal: &P, length: Length, floor: u64) -> u64 {
        let (mut root, mut left) = (deal.clone(), length);
        while let (cards, Some(next)) = root.step()
            && self.by.of(left - Length::of_trick(cards)) >= floor
        {
            (root, left) = (next, left - Length::of_trick(cards));
        }
        self.grow_skeleton(&root, left);
        self.skeleton
            .iter()
            .fold(self.by.of(length), |height, &(length, _)| height.max(self.by.of(length)))
    }

    /// The longest even deal that leads to `last`, given one that does. Ties go to the first in deal
    /// order, so that a family has one best member however it is met.
    #[inline(always)]
    pub fn best_member(
        &mut self,
        last: &P,
        last_trick: Length,
        mut best: (Length, P),
    ) -> (Length, P) {
        self.grow_skeleton(last, last_trick);
        let (by, mut budget) = (self.by, 16 * LIMIT as u64);
        self.skeleton.sort_unstable_by_key(|&(length, _)| Reverse(by.of(length)));
        for (length, position) in &self.skeleton {
            if by.of(*length) + self.reach < by.of(best.0) {
                break;
            }
            keep_better(by, &mut best, position, *length);
            position.for_each_predecessor(
                #[inline(always)]
                |bush, cards| {
                    if bush.is_fresh() {
                        let length = *length + Length::of_trick(cards);
                        keep_better(by, &mut best, &bush, length);
                        bush.for_each_ancestor(
                            length,
                            &mut budget,
                            #[inline(always)]
                            |earlier, length| keep_better(by, &mut best, earlier, length),
                        );
                    }
                },
            );
        }
        self.positions += 16 * LIMIT as u64 - budget;
        best
    }
}

#[inline(always)]
fn keep_better<P: Position>(by: Measure, best: &mut (Length, P), position: &P, length: Length) {
    let (key, best_key) = (by.key(length), by.key(best.0));
    if (key.0 >= best_key.0) & position.is_even()
        && (key > best_key || key == best_key && position.to_deal() < best.1.to_deal())
    {
        *best = (length, position.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camicia::Deal;
    use crate::camicia::fast::packed::Packed;
    use crate::engine::Stream;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::engine::seeded(300))]

        #[test]
        fn the_pruned_walk_finds_the_best_of_the_whole_family(
            seed: u64,
            payments in [1..=4usize, 0..=4, 0..=4, 0..=4],
            numbers in 1..=36usize,
        ) {
            let deck = Deck::new(payments, numbers).unwrap();
            let mut cards = deck.cards();
            Stream::new(seed).shuffle(&mut cards);
            let deal = Deal::halves(&cards);
            let Some(family) = deal.family() else { return Ok(()) };
            let (outcome, packed) = (deal.play(), Packed::from_deal(&deal));
            let (length, (last, played)) =
                (Length { cards: outcome.cards, tricks: outcome.tricks }, packed.last_position());
            let even: Vec<_> = family.filter(|(member, ..)| member.is_even()).collect();
            for by in [Measure::Cards, Measure::Tricks] {
                let ranked = even.iter().map(|&(ref member, cards, tricks)| {
                    (Reverse(by.key(Length { cards, tricks })), member.clone())
                });
                let (length, best) =
                    Walker::new(by, &deck).best_member(&last, length - played, (length, packed));
                prop_assert_eq!(Some((Reverse(by.key(length)), best.to_deal())), ranked.min());
            }
        }
    }
}

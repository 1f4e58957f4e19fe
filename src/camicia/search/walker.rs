//! The pruned walk of a family.
//!
//! A family is a tree, with its last trick at the root. Nearly all of it is [fresh](Position::is_fresh)
//! positions, in *bushes* a few tricks high. The others are *worn*, and form the *skeleton*: one long
//! path, since a position has [one worn predecessor at most](Position::for_each_worn_predecessor). So
//! the skeleton alone gives about a tree's height, and only the bushes near its top can hold the best
//! deal. A game's *height* is that of the skeleton that joins it above some floor.
//!
//! ```text
//!     · ·
//!      ●  ·                  ●  worn: the skeleton
//!    · ● ·                   ·  fresh: the bushes
//!      ● · ·
//!    ‥‥●‥‥‥‥‥‥‥‥‥‥           the floor
//!    · ●
//!      ● · ·
//!      ●                     the last trick
//! ```

use crate::camicia::Deck;
use crate::camicia::budget::Budget;
use crate::camicia::lists::Measure;
use crate::camicia::position::{Length, Position};
use crate::engine::Block;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The positions at which the walk of a skeleton stops, and that of its bushes. Only decks of
/// hundreds of cards come near them.
const SKELETON_LIMIT: u64 = 1 << 16;
const BUSH_LIMIT: u64 = 1 << 20;

/// A position of a family, and the length of its game.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Relative<P> {
    pub position: P,
    pub length: Length,
}

/// A game whose family may be worth a walk, and its height. The tallest comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MeasuredGame<P> {
    pub height: Reverse<u64>,
    pub game: Relative<P>,
}

/// How far a walk of whole families has come.
pub(super) struct Walked {
    pub families: usize,
    pub positions: u64,
}

/// Its walks are cut short once its block is abandoned.
pub(super) struct Walker<'a, P> {
    by: Measure,
    block: &'a Block,
    budget: Budget<'a>,
    /// The most that a bush can add to the position that it hangs from, on its way to an even deal.
    reach: u64,
    skeleton: Vec<Relative<P>>,
    /// The positions visited so far.
    positions: u64,
}

impl<'a, P: Position> Walker<'a, P> {
    pub fn new(by: Measure, deck: &Deck, block: &'a Block) -> Self {
        // After one trick of any size, one player has lost every trick. Played backward, each gives
        // that player at least one card, and the other at most four for each.
        let size = deck.size() as u64;
        let half = size.div_ceil(2);
        let reach = by.of(Length { cards: size + 5 * half, tricks: 1 + half });
        Self { by, block, budget: Budget::new(0, block), reach, skeleton: Vec::new(), positions: 0 }
    }

    /// Measures about how long the longest game is that joins this one with at least `floor` still to
    /// play. `None` once the block is abandoned.
    #[inline(always)]
    pub fn measure(&mut self, game: Relative<P>, floor: u64) -> Option<MeasuredGame<P>> {
        if self.block.is_abandoned() {
            return None;
        }
        let mut root = game.clone();
        while let (cards, Some(position)) = root.position.step() {
            let length = root.length - Length::of_trick(cards);
            if self.by.of(length) < floor {
                break;
            }
            root = Relative { position, length };
        }
        self.grow_skeleton(root);
        let heights = self.skeleton.iter().map(|member| self.by.of(member.length));
        let height = heights.fold(self.by.of(game.length), u64::max);
        Some(MeasuredGame { height: Reverse(height), game })
    }

    /// Walks the family of each contender, the tallest first, for as long as `goes_on` says. Returns the
    /// best even deal of each family that has one.
    #[inline(always)]
    pub fn best_of_families(
        &mut self,
        mut contenders: Vec<MeasuredGame<P>>,
        goes_on: impl Fn(Walked) -> bool,
    ) -> Vec<Relative<P>> {
        contenders.sort_unstable();
        contenders.dedup();
        let start = self.positions;
        let mut last_positions = BTreeSet::new();
        let mut bests = Vec::new();
        for MeasuredGame { game, .. } in contenders {
            let walked =
                Walked { families: last_positions.len(), positions: self.positions - start };
            if !goes_on(walked) || self.block.is_abandoned() {
                break;
            }
            let (position, played) = game.position.last_position();
            if last_positions.insert(position.clone()) {
                let last = Relative { position, length: game.length - played };
                bests.extend(self.best_member(last, game));
            }
        }
        bests
    }

    /// The longest even deal that leads to `last`, given some `member` that does. Ties go to the first
    /// in deal order, so that a family has one best member however it is met.
    #[inline(always)]
    fn best_member(&mut self, last: Relative<P>, member: Relative<P>) -> Option<Relative<P>> {
        let by = self.by;
        let mut best = Best { by, key: (0, 0), member: None };
        best.offer(&member.position, member.length);
        self.grow_skeleton(last);
        self.skeleton.sort_unstable_by_key(|member| Reverse(by.of(member.length)));
        let budget = &mut self.budget;
        budget.renew(BUSH_LIMIT);
        for Relative { position, length } in &self.skeleton {
            if by.of(*length) + self.reach < best.key.0 || budget.is_abandoned() {
                break;
            }
            best.offer(position, *length);
            position.for_each_predecessor(
                #[inline(always)]
                |bush, cards| {
                    if bush.is_fresh() {
                        let length = *length + Length::of_trick(cards);
                        best.offer(&bush, length);
                        bush.for_each_ancestor(
                            length,
                            budget,
                            #[inline(always)]
                            |earlier, length| best.offer(earlier, length),
                        );
                    }
                },
            );
        }
        self.positions += budget.spent();
        best.member
    }

    #[inline(always)]
    fn grow_skeleton(&mut self, root: Relative<P>) {
        self.skeleton.clear();
        self.skeleton.push(root);
        let budget = &mut self.budget;
        budget.renew(SKELETON_LIMIT);
        while !budget.is_spent()
            && let Some(member) = self.skeleton.get(budget.spent() as usize).cloned()
        {
            member.position.for_each_worn_predecessor(
                #[inline(always)]
                |position, cards| {
                    let length = member.length + Length::of_trick(cards);
                    self.skeleton.push(Relative { position, length });
                },
            );
            budget.spend();
        }
        self.positions += budget.spent();
    }
}

/// The best even deal so far.
struct Best<P> {
    by: Measure,
    key: (u64, u64),
    member: Option<Relative<P>>,
}

impl<P: Position> Best<P> {
    #[inline(always)]
    fn offer(&mut self, position: &P, length: Length) {
        let key = self.by.key(length);
        // One branch for the two tests, which seldom both pass.
        if (key.0 >= self.key.0) & position.is_even() && self.is_beaten_by(position, key) {
            self.key = key;
            self.member = Some(Relative { position: position.clone(), length });
        }
    }

    fn is_beaten_by(&self, position: &P, key: (u64, u64)) -> bool {
        let comes_first = |best: &Relative<P>| position.to_deal() < best.position.to_deal();
        key > self.key || key == self.key && self.member.as_ref().is_none_or(comes_first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camicia::Deal;
    use crate::camicia::kernel::packed::Narrow;
    use crate::engine::Stream;
    use crate::engine::simd::Backend;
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
            let outcome = deal.play();
            let length = outcome.length();
            let game = Relative { position: Narrow::from_deal(&deal), length };
            let block = Block::first(1, 1, Backend::chosen());
            let even: Vec<_> = family.filter(|(member, ..)| member.is_even()).collect();
            for by in [Measure::Cards, Measure::Tricks] {
                let ranked = even.iter().map(|&(ref member, cards, tricks)| {
                    (Reverse(by.key(Length { cards, tricks })), member.clone())
                });
                let mut walker = Walker::new(by, &deck, &block);
                let contender = walker.measure(game.clone(), 0).unwrap();
                let best = walker.best_of_families(vec![contender], |_| true).pop().unwrap();
                let found = (Reverse(by.key(best.length)), best.position.to_deal());
                prop_assert_eq!(Some(found), ranked.min());
            }
        }
    }
}

//! All the positions behind a game or a loop.

use super::position::{Length, Position};
use super::{Deal, Outcome};
use serde::Serialize;
use std::cmp::Reverse;

/// The most positions in a tree, and the most cards in them all.
const MOST_POSITIONS: usize = 1_000_000;
const MOST_CARDS: usize = 128 * MOST_POSITIONS;

/// Every position that leads to the same last trick as a deal, or into the same cycle. Unlike
/// [`Deal::family`], it takes loops too, and is ranked.
///
/// A tree holds a million positions at most, and fewer of over 128 cards. It keeps those that join
/// the deal's own game soonest.
///
/// ```
/// use tahur::camicia::{Deal, FamilyTree};
///
/// let casella: Deal = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA".parse()?;
/// let tree = FamilyTree::of(&casella);
/// assert_eq!(tree.members().iter().filter(|member| member.position.is_even()).count(), 30);
/// # Ok::<(), tahur::camicia::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FamilyTree {
    pub(crate) deal: Deal,
    pub(crate) outcome: Outcome,
    members: Vec<Member>,
    limit: usize,
    is_cut_off: bool,
}

/// A position of a [`FamilyTree`], and the length of the game from there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Member {
    /// The two hands, the leader's first.
    pub position: Deal,
    /// The cards to play. For a loop, those of the lead-in and one period.
    pub cards: u64,
    /// The tricks to play, counted likewise.
    pub tricks: u64,
}

impl Member {
    /// The position after one trick, or `None` if that trick ends the game.
    pub fn next(&self) -> Option<Deal> {
        self.position.step().1
    }
}

impl FamilyTree {
    /// Plays `deal`, and plays backward from each position of its game.
    pub fn of(deal: &Deal) -> Self {
        Self::with_limit(deal, MOST_POSITIONS.min(MOST_CARDS / deal.cards().len()))
    }

    fn with_limit(deal: &Deal, limit: usize) -> Self {
        let outcome = deal.play();
        let mut tree =
            Self { deal: deal.clone(), outcome, members: Vec::new(), limit, is_cut_off: false };
        tree.grow();
        tree.members.sort_unstable_by(|one, other| {
            let length = |member: &Member| Reverse((member.cards, member.tricks));
            length(one).cmp(&length(other)).then_with(|| one.position.cmp(&other.position))
        });
        tree
    }

    /// The positions, those with the most cards to play first, then those with the most tricks, and
    /// then in deal order.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// Whether the family has more positions than a tree can hold.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// Adds the deal's own game, down to its last trick or once round its cycle, and at each
    /// position the branches that join it there.
    fn grow(&mut self) {
        let period_tricks = self.outcome.period().map_or(0, |(_, tricks)| tricks);
        let mut length = self.outcome.length();
        let mut position = self.deal.clone();
        // The positions of the deal's own game that lead to this one.
        let mut behind = Vec::new();
        let mut cycle_start = None;
        while !self.is_cut_off && cycle_start.as_ref() != Some(&position) {
            let is_on_the_cycle = length.tricks == period_tricks;
            if is_on_the_cycle && cycle_start.is_none() {
                behind.extend(last_of_cycle(&position));
                cycle_start = Some(position.clone());
            }
            self.add_with_branches(&position, length, &behind);
            let (cards, Some(next)) = position.step() else { return };
            if !is_on_the_cycle {
                length = length - Length::of_trick(cards);
            }
            behind = vec![position];
            position = next;
        }
    }

    /// Adds `root` and all that leads to it, other than through one of `behind`.
    fn add_with_branches(&mut self, root: &Deal, length: Length, behind: &[Deal]) {
        // The members themselves are the queue of those not yet played backward.
        let mut next = self.members.len();
        self.add(root.clone(), length);
        while !self.is_cut_off && next < self.members.len() {
            let Member { position, cards, tricks } = self.members[next].clone();
            position.for_each_predecessor(|earlier, pile| {
                if !behind.contains(&earlier) {
                    self.add(earlier, Length { cards, tricks } + Length::of_trick(pile));
                }
            });
            next += 1;
        }
    }

    fn add(&mut self, position: Deal, Length { cards, tricks }: Length) {
        if self.members.len() < self.limit {
            self.members.push(Member { position, cards, tricks });
        } else {
            self.is_cut_off = true;
        }
    }
}

/// The position that leads to `start` on its cycle.
fn last_of_cycle(start: &Deal) -> Option<Deal> {
    std::iter::successors(Some(start.clone()), |position| {
        position.step().1.filter(|next| next != start)
    })
    .last()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camicia::Deck;
    use crate::camicia::deal::numbering::next_arrangement;
    use crate::camicia::lists::end_of;
    use std::collections::{BTreeMap, BTreeSet};

    /// Every position of a deck, by its cycle or the position before its last trick.
    fn families(deck: Deck) -> BTreeMap<Deal, BTreeSet<Deal>> {
        let mut families = BTreeMap::<_, BTreeSet<_>>::new();
        let mut cards = deck.cards();
        loop {
            for position in (1..cards.len()).map(|split| Deal::split(&cards[..], split)) {
                let end = end_of(&position);
                families.entry(end).or_default().insert(position);
            }
            if !next_arrangement(&mut cards) {
                return families;
            }
        }
    }

    #[test]
    fn a_tree_is_every_position_with_the_same_end_from_whichever_it_is_grown() {
        let mut loops = 0;
        for deck in ["2,0,0,0,4", "2,0,0,0,9", "2,1,0,0,8", "0,0,0,0,5"] {
            for family in families(deck.parse().unwrap()).into_values() {
                let tree = FamilyTree::of(family.first().unwrap());
                let mut positions =
                    Vec::from_iter(tree.members().iter().map(|member| &member.position));
                positions.sort();
                assert!(positions.into_iter().eq(&family));
                for Member { position, cards, tricks } in tree.members() {
                    assert_eq!((position.play().cards, position.play().tricks), (*cards, *tricks));
                }
                for start in family.iter().step_by(7) {
                    assert_eq!(FamilyTree::of(start).members(), tree.members());
                }
                loops += usize::from(tree.outcome.winner().is_none());
            }
        }
        assert!(loops > 0);
    }

    #[test]
    fn a_tree_past_its_limit_is_cut_off_and_keeps_the_deal() {
        let deal: Deal = "---J/-J-".parse().unwrap();
        let size = FamilyTree::of(&deal).members().len();
        assert!(!FamilyTree::with_limit(&deal, size).is_cut_off());
        for limit in 1..size {
            let tree = FamilyTree::with_limit(&deal, limit);
            assert!(tree.is_cut_off() && tree.members().len() == limit);
            assert!(tree.members().iter().any(|member| member.position == deal));
        }
    }
}

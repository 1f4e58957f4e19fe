//! Backward play, card by card.
//!
//! The leader won the last trick, so that trick's pile is a suffix of the leader's hand. Each suffix
//! that forms exactly one whole trick gives one predecessor.

use super::position::{Bottom, Length, Position, split_after_move};
use super::{Card, Deal, Game, Seat};

/// Who played each card of `pile`, as whether it was the leader, and whether the leader won it.
/// `None` unless the pile is one whole trick, paid in full.
fn replay(pile: &[Card]) -> Option<(Vec<bool>, bool)> {
    let mut by_leader = Vec::with_capacity(pile.len());
    let (mut is_leader, mut owed) = (true, 0);
    for &card in pile {
        by_leader.push(is_leader);
        match (card, owed) {
            (Card::Number, 1) => {
                return (by_leader.len() == pile.len()).then_some((by_leader, !is_leader));
            }
            (Card::Number, 2..) => owed -= 1,
            _ => (is_leader, owed) = (!is_leader, card.penalty()),
        }
    }
    None
}

impl Deal {
    /// The positions that become this one in a single trick, each with its leader as A.
    ///
    /// ```
    /// use tahur::camicia::Deal;
    ///
    /// let position: Deal = "KJ-/Q".parse()?;
    /// let earlier: Vec<_> = position.predecessors().iter().map(Deal::to_string).collect();
    /// assert_eq!(earlier, ["JK/-Q", "K-Q/J"]);
    /// # Ok::<(), tahur::camicia::Error>(())
    /// ```
    pub fn predecessors(&self) -> Vec<Deal> {
        let mut predecessors = Vec::new();
        self.for_each_predecessor(|earlier, _| predecessors.push(earlier));
        predecessors
    }

    /// Every position whose game ends in the same last trick as this one's. `None` if this one loops.
    ///
    /// ```
    /// use tahur::camicia::Deal;
    ///
    /// let deal: Deal = "---J/-J-".parse()?;
    /// assert!(deal.family().unwrap().any(|member| member == (deal.clone(), 21, 5)));
    /// # Ok::<(), tahur::camicia::Error>(())
    /// ```
    pub fn family(&self) -> Option<Family> {
        let outcome = self.play();
        outcome.winner()?;
        let (last, played) = self.last_position();
        Some(Family { open: vec![(last, Length::of_trick(outcome.cards - played.cards))] })
    }
}

/// The walk of a family: each member, with the cards and the tricks of its game.
#[derive(Clone, Debug)]
pub struct Family {
    open: Vec<(Deal, Length)>,
}

impl Iterator for Family {
    type Item = (Deal, u64, u64);

    fn next(&mut self) -> Option<Self::Item> {
        let (member, length) = self.open.pop()?;
        member.for_each_predecessor(|earlier, cards| {
            self.open.push((earlier, length + Length::of_trick(cards)))
        });
        Some((member, length.cards, length.tricks))
    }
}

impl Position for Deal {
    fn from_deal(deal: &Deal) -> Self {
        deal.clone()
    }

    fn to_deal(&self) -> Deal {
        self.clone()
    }

    fn miss(&self) -> usize {
        self.a().len().abs_diff(self.cards().len().div_ceil(2))
    }

    fn swapped(&self, one: usize, other: usize) -> Self {
        let mut cards = self.cards().to_vec();
        cards.swap(one, other);
        Self::split(cards, self.a().len())
    }

    fn moved(&self, from: usize, len: usize, to: usize) -> Self {
        let mut cards = self.cards().to_vec();
        let run: Vec<_> = cards.drain(from..from + len).collect();
        cards.splice(to..to, run);
        Self::split(cards, split_after_move(self.a().len(), self.cards().len(), from, len, to))
    }

    fn step(&self) -> (u64, Option<Self>) {
        let mut game = Game::new(self.a(), self.b());
        (game.step(), game.winner().is_none().then(|| game.position()))
    }

    fn bottoms(&self) -> [Bottom; 2] {
        [self.a(), self.b()].map(|hand| {
            let gap = hand.iter().rev().take_while(|&&card| card == Card::Number).count();
            let penalty = hand[..hand.len() - gap].last().map_or(0, |card| card.penalty());
            Bottom { gap: gap as u32, penalty: penalty as u32 }
        })
    }

    fn for_each_predecessor(&self, mut visit: impl FnMut(Self, u64)) {
        if !self.has_predecessors() {
            return;
        }
        for start in (0..self.a().len()).rev() {
            let (kept, pile) = self.a().split_at(start);
            let Some((by_leader, leader_won)) = replay(pile) else {
                // A pile that starts at a payment card and is no trick is not the end of one either.
                if pile[0] == Card::Number { continue } else { break }
            };
            let mut hands = [Vec::new(), Vec::new()];
            for (&card, by_leader) in pile.iter().zip(by_leader) {
                hands[usize::from(!by_leader)].push(card);
            }
            let [winner, loser] = if leader_won { [Seat::A, Seat::B] } else { [Seat::B, Seat::A] };
            hands[winner as usize].extend(kept);
            hands[loser as usize].extend(self.b());
            visit(Deal::split(hands.concat(), hands[0].len()), pile.len() as u64);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camicia::deal::any_deal;
    use crate::camicia::deal::numbering::next_arrangement;
    use proptest::prelude::*;

    /// Every position that has the same cards as `deal`.
    fn rearrangements(deal: &Deal) -> Vec<Deal> {
        let (mut cards, mut all) = (deal.cards().to_vec(), Vec::new());
        cards.sort();
        loop {
            all.extend((1..cards.len()).map(|split| Deal::split(&cards[..], split)));
            if !next_arrangement(&mut cards) {
                return all;
            }
        }
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(96))]

        #[test]
        fn predecessors_are_exactly_the_positions_that_play_forward_to_one(deal in any_deal(9)) {
            let all = rearrangements(&deal);
            let mut forward: Vec<_> =
                all.iter().filter_map(|from| Some((from.step().1?, from.clone()))).collect();
            let mut backward: Vec<_> = all
                .iter()
                .flat_map(|to| to.predecessors().into_iter().map(|from| (to.clone(), from)))
                .collect();
            forward.sort();
            backward.sort();
            prop_assert_eq!(forward, backward);
        }

        #[test]
        fn a_family_is_every_position_with_the_same_last_trick(deal in any_deal(8)) {
            let Some(family) = deal.family() else { return Ok(()) };
            let last = deal.last_position().0;
            let played = rearrangements(&deal).into_iter().map(|member| (member.play(), member));
            let kin = played.filter(|(outcome, member)| {
                outcome.winner().is_some() && member.last_position().0 == last
            });
            let mut expected: Vec<_> =
                kin.map(|(outcome, member)| (member, outcome.cards, outcome.tricks)).collect();
            let mut family: Vec<_> = family.collect();
            expected.sort();
            family.sort();
            prop_assert_eq!(family, expected);
        }
    }
}

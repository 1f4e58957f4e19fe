//! What the hunts need of a position, so that each is written once for packed and plain cards.

use super::budget::Budget;
use super::period::period;
use crate::camicia::{Deal, Ending, Outcome, Seat};
use crate::engine::simd::Backend;
use crate::engine::simd::levels::with_bit_instructions;
use serde::{Deserialize, Serialize};
use std::ops::{Add, Sub};

/// A stretch of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Length {
    pub cards: u64,
    pub tricks: u64,
}

impl Length {
    #[inline(always)]
    pub fn of_trick(cards: u64) -> Self {
        Self { cards, tricks: 1 }
    }

    /// The more cards and the more tricks of the two.
    pub fn each_max(self, other: Self) -> Self {
        Self { cards: self.cards.max(other.cards), tricks: self.tricks.max(other.tricks) }
    }
}

impl Add for Length {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { cards: self.cards + other.cards, tricks: self.tricks + other.tricks }
    }
}

impl Sub for Length {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { cards: self.cards - other.cards, tricks: self.tricks - other.tricks }
    }
}

/// A finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Finish {
    pub length: Length,
    pub winner: Seat,
}

impl From<Finish> for Outcome {
    #[inline]
    fn from(Finish { length, winner }: Finish) -> Self {
        Self { cards: length.cards, tricks: length.tricks, ending: Ending::Won(winner) }
    }
}

impl Finish {
    /// By the plain simulator. `None` if the game loops.
    #[cfg(test)]
    pub fn of(deal: &Deal) -> Option<Self> {
        let outcome = deal.play();
        Some(Self { length: outcome.length(), winner: outcome.winner()? })
    }
}

/// How a hand ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bottom {
    /// The number cards below the last payment card, or all of them if there is none.
    pub gap: u32,
    /// That card's penalty, or 0 if there is none.
    pub penalty: u32,
}

impl Bottom {
    /// Whether the hand ends as a pile does: in a payment card that was paid in full.
    #[inline(always)]
    pub fn ends_a_trick(self) -> bool {
        self.gap == self.penalty
    }

    /// Whether the hand has a payment card and yet does not end as a pile does.
    #[inline(always)]
    pub fn is_fresh(self) -> bool {
        !self.ends_a_trick() & (self.penalty > 0)
    }
}

/// Two hands between tricks, the leader's first. Swapped seats are the same position.
pub(crate) trait Position: Clone + Ord + Send + Sync {
    fn from_deal(deal: &Deal) -> Self;

    fn to_deal(&self) -> Deal;

    /// By how many cards the leader's hand differs from that of an even deal.
    fn miss(&self) -> usize;

    #[inline(always)]
    fn is_even(&self) -> bool {
        self.miss() == 0
    }

    /// The position with the cards at two places exchanged. Places run on from hand to hand.
    fn swapped(&self, one: usize, other: usize) -> Self;

    /// The position with `len` cards moved to start at another place, in the hand that they land in.
    fn moved(&self, from: usize, len: usize, to: usize) -> Self;

    /// Plays a trick. Returns its number of cards, and the position after it unless it was the last.
    fn step(&self) -> (u64, Option<Self>);

    /// Of the leader's hand and of the other.
    fn bottoms(&self) -> [Bottom; 2];

    /// Whether any position leads to this one: the leader's hand must end as a trick does.
    #[inline(always)]
    fn has_predecessors(&self) -> bool {
        let [leader, _] = self.bottoms();
        leader.ends_a_trick()
    }

    /// Whether some hand has a payment card and yet does not end as a trick does. That player has
    /// never won a trick, so the position lies only a few tricks from any start.
    #[inline(always)]
    fn is_fresh(&self) -> bool {
        let [leader, other] = self.bottoms();
        leader.is_fresh() | other.is_fresh()
    }

    /// Visits each position that leads to this one in a trick, with that trick's number of cards.
    fn for_each_predecessor(&self, visit: impl FnMut(Self, u64));

    /// The same, less the fresh ones. That leaves one at most: the winner's earlier hand has a
    /// payment card, and only one length of the pile leaves it ending as a trick does.
    fn for_each_worn_predecessor(&self, mut visit: impl FnMut(Self, u64)) {
        self.for_each_predecessor(|earlier, cards| {
            if !earlier.is_fresh() {
                visit(earlier, cards)
            }
        });
    }

    /// Visits every position that leads to this one, with `length` plus the way from it to here,
    /// until the `budget` is spent. This position must not lie on a cycle.
    #[inline(always)]
    fn for_each_ancestor(
        &self,
        length: Length,
        budget: &mut Budget,
        mut visit: impl FnMut(&Self, Length),
    ) {
        // Most positions have no ancestor but their predecessors, and so need no allocation.
        let mut first = Some((self.clone(), length));
        let mut open = Vec::new();
        while !budget.is_spent()
            && let Some((position, length)) = first.take().or_else(|| open.pop())
        {
            position.for_each_predecessor(
                #[inline(always)]
                |earlier, cards| {
                    let length = length + Length::of_trick(cards);
                    visit(&earlier, length);
                    budget.spend();
                    if earlier.has_predecessors() {
                        open.push((earlier, length));
                    }
                },
            );
        }
    }

    /// The position before the last trick, and the way there. The game must finish.
    #[inline(always)]
    fn last_position(&self) -> (Self, Length) {
        let mut position = self.clone();
        let mut played = Length::default();
        while let (cards, Some(next)) = position.step() {
            position = next;
            played = played + Length::of_trick(cards);
        }
        (position, played)
    }

    /// The positions of the cycle that the game ends in, or `None` if it finishes.
    #[inline(never)]
    fn cycle(&self) -> Option<Vec<Self>> {
        with_bit_instructions(
            Backend::chosen(),
            #[inline(always)]
            || {
                let mut position = self.clone();
                let tricks = period(
                    &mut position,
                    #[inline(always)]
                    |position| position.advance(),
                    Self::eq,
                )?;
                let mut cycle = Vec::with_capacity(tricks as usize);
                for _ in 0..tricks {
                    cycle.push(position.clone());
                    position.advance();
                }
                Some(cycle)
            },
        )
    }

    /// Plays a trick in place, unless it is the last. Returns whether it did.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        self.step().1.map(|next| *self = next).is_some()
    }
}

/// The leader's cards after a run of them has moved. Neither hand is left empty.
#[inline(always)]
pub(crate) fn split_after_move(
    split: usize,
    size: usize,
    from: usize,
    len: usize,
    to: usize,
) -> usize {
    let kept = split - split.saturating_sub(from).min(len);
    (if to < kept { kept + len } else { kept }).clamp(1, size - 1)
}

//! What the hunts need of a position, so that each is written once for packed and plain cards.

use crate::camicia::fast::batch::Batch;
use crate::camicia::{Deal, Deck, Seat};
use crate::engine::simd::Backend;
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

impl Finish {
    /// By the plain simulator. `None` if the game loops.
    pub fn of(deal: &Deal) -> Option<Self> {
        let outcome = deal.play();
        Some(Self {
            length: Length { cards: outcome.cards, tricks: outcome.tricks },
            winner: outcome.winner()?,
        })
    }
}

/// Two hands between tricks, the leader's first. Swapped seats are the same position.
pub(crate) trait Position: Clone + Ord + Send + Sync {
    fn from_deal(deal: &Deal) -> Self;

    fn to_deal(&self) -> Deal;

    fn batch(deck: &Deck, positions: Vec<Self>) -> Batch;

    fn from_batch(batch: &Batch, index: usize) -> Self;

    /// The positions of `batch` less those whose games are seen to finish soon, in any order.
    fn lasting(batch: &Batch, backend: Backend) -> Vec<Self>;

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

    /// For the leader's hand and the other: the number cards below its last payment card, and that
    /// card's penalty. A hand without payment cards has a penalty of 0.
    fn bottoms(&self) -> [(u32, u32); 2];

    /// Whether any position leads to this one: the leader's hand must end as a trick does.
    #[inline(always)]
    fn has_predecessors(&self) -> bool {
        let [(paid, penalty), _] = self.bottoms();
        paid == penalty
    }

    /// Whether some hand has a payment card and yet does not end as a trick does. That player has
    /// never won a trick, so the position lies only a few tricks from any start.
    #[inline(always)]
    fn is_fresh(&self) -> bool {
        let [leader, other] = self.bottoms();
        (leader.0 != leader.1) & (leader.1 > 0) | (other.0 != other.1) & (other.1 > 0)
    }

    /// Visits each position that leads to this one in a trick, with that trick's number of cards.
    fn for_each_predecessor(&self, visit: impl FnMut(Self, u64));

    /// The same, less the fresh ones. That leaves one at most, except where a hand has run out of
    /// payment cards.
    fn for_each_worn_predecessor(&self, mut visit: impl FnMut(Self, u64)) {
        self.for_each_predecessor(|earlier, cards| {
            if !earlier.is_fresh() {
                visit(earlier, cards)
            }
        });
    }

    /// Visits every position that leads to this one, with `length` plus the way from it to here,
    /// until `budget` positions are spent. This position must not lie on a cycle.
    #[inline(always)]
    fn for_each_ancestor(
        &self,
        length: Length,
        budget: &mut u64,
        mut visit: impl FnMut(&Self, Length),
    ) {
        let (mut first, mut open) = (Some((self.clone(), length)), Vec::new());
        while let Some((position, length)) =
            first.take().or_else(|| open.pop()).filter(|_| *budget > 0)
        {
            position.for_each_predecessor(
                #[inline(always)]
                |earlier, cards| {
                    let length = length + Length::of_trick(cards);
                    visit(&earlier, length);
                    *budget = budget.saturating_sub(1);
                    if earlier.has_predecessors() {
                        open.push((earlier, length));
                    }
                },
            );
        }
    }

    /// The position before the last trick, and the way there. The game must finish.
    fn last_position(&self) -> (Self, Length) {
        let (mut position, mut played) = (self.clone(), Length::default());
        while let (cards, Some(next)) = position.step() {
            (position, played) = (next, played + Length::of_trick(cards));
        }
        (position, played)
    }

    /// The positions of the cycle that the game ends in, or `None` if it finishes.
    fn cycle(&self) -> Option<Vec<Self>> {
        // Brent's method, which here keeps the positions since its landmark.
        let (mut stretch, mut reach) = (vec![self.clone()], 16);
        loop {
            let next = stretch.last()?.step().1?;
            if next == stretch[0] {
                return Some(stretch);
            }
            if stretch.len() == reach {
                stretch.clear();
                reach *= 2;
            }
            stretch.push(next);
        }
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

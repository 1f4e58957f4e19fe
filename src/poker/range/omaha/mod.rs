//! Weighted ranges of hands of four to six cards.
//!
//! ```text
//!   (AA,[KK-QQ]J):$ds@50     a term: what stands between two commas         grammar.rs
//!    AA,[KK-QQ]J  $ds        an expression of words, joined by , : and !    expression.rs
//!       [KK-QQ]J             a word                                         word.rs
//!       KKJ*, QQJ*           its patterns, each with a place for every card pattern.rs
//! ```
//!
//! The hands that fit are bits of a `HandSet`, and [`Weights`] gives each the weight of its term.

mod best;
mod card;
mod expression;
mod grammar;
mod hand_set;
mod lists;
mod macros;
mod notation;
mod pattern;
mod span;
pub(super) mod suffix;
mod suit_class;
#[cfg(test)]
mod tests;
mod weights;
mod word;

pub(crate) use hand_set::{all_hands, hand_count, index_of, index_of_places};
pub(super) use notation::short_notation;
pub(crate) use weights::{HandRun, Weights};

use crate::engine::combinations::binomial;
use crate::poker::range::Misread;
use crate::poker::range::doubts::holds_no_hand;
use crate::poker::range::weight::FULL;
use crate::poker::{CardSet, Error, Game};
use expression::{Expression, OmahaTerm};
use grammar::Terms;
use std::sync::Arc;

/// The hands of an Omaha range. The two commonest kinds need no table, and so take no time to make.
#[derive(Clone, Debug)]
pub(crate) enum OmahaHands {
    One { hand: CardSet, weight: u64 },
    Any { size: usize },
    Many(Arc<Weights>),
}

impl OmahaHands {
    /// The hands of `text`, and a spelling of them that has one reading.
    pub(super) fn read(text: &str, game: Game) -> Result<(Self, String), Misread> {
        let size = game.hole_cards();
        let Terms { terms, spelling, doubt } = grammar::read(text, game, false)?;
        let hands = Self::of(&terms, size);
        if let Some(doubt) = doubt
            && grammar::read(text, game, true)
                .map_or(true, |other| Self::of(&other.terms, size) != hands)
        {
            return Err(doubt.into());
        }
        Ok((hands?.ok_or_else(|| holds_no_hand(text))?, spelling))
    }

    fn of(terms: &[OmahaTerm], size: usize) -> Result<Option<Self>, Error> {
        if let [OmahaTerm { expression, weight: FULL, .. }] = terms {
            match *expression {
                Expression::Hand(hand) => return Ok(Some(Self::One { hand, weight: FULL })),
                Expression::Fits(ref pattern) if pattern.is_any_hand() => {
                    return Ok(Some(Self::Any { size }));
                }
                _ => {}
            }
        }
        let weights = Weights::of(terms, size)?;
        let Some((hand, weight)) = weights.iter().next() else { return Ok(None) };
        Ok(Some(match weights.len() {
            1 => Self::One { hand, weight },
            len if len == hand_count(size) && weights.unit() == FULL => Self::Any { size },
            _ => Self::Many(Arc::new(weights)),
        }))
    }

    /// The cards in a hand.
    pub fn size(&self) -> usize {
        match self {
            Self::One { hand, .. } => hand.len(),
            Self::Any { size } => *size,
            Self::Many(weights) => weights.size(),
        }
    }

    /// Each hand and its weight, in a fixed order.
    pub fn iter(&self) -> Box<dyn Iterator<Item = (CardSet, u64)> + Send + Sync + '_> {
        match self {
            &Self::One { hand, weight } => Box::new(std::iter::once((hand, weight))),
            &Self::Any { size } => Box::new(all_hands(size).map(|hand| (hand, FULL))),
            Self::Many(weights) => Box::new(weights.iter()),
        }
    }

    /// The number of hands that have only cards of `deck`.
    pub fn count_within(&self, deck: CardSet) -> u64 {
        match self {
            &Self::Any { size } => binomial(deck.len(), size),
            Self::Many(weights) => weights.count_within(deck) as u64,
            Self::One { .. } => self.within(deck).count() as u64,
        }
    }

    /// Those hands, and their weights.
    pub fn within(&self, deck: CardSet) -> impl Iterator<Item = (CardSet, u64)> {
        self.iter().filter(move |&(hand, _)| (hand - deck).is_empty())
    }

    /// The weight of `hand`, which is 0 if it lacks it.
    #[cfg(feature = "store")]
    pub fn weight_of(&self, hand: CardSet) -> u64 {
        match self {
            &Self::One { hand: own, weight } => u64::from(own == hand) * weight,
            Self::Any { .. } => FULL,
            Self::Many(weights) => weights.of_hand(hand),
        }
    }
}

/// They are equal if they give every hand the same weight.
impl PartialEq for OmahaHands {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Any { size }, Self::Any { size: other }) => size == other,
            (Self::Many(one), Self::Many(other)) if Arc::ptr_eq(one, other) => true,
            _ => self.iter().eq(other.iter()),
        }
    }
}

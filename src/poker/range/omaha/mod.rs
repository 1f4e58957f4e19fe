//! Weighted ranges of hands of four or five cards.

mod grammar;
mod hand_set;
mod pattern;
mod warnings;
mod weights;

pub(crate) use hand_set::{MOST_CARDS, all_hands, hand_count, index_of};
pub(super) use warnings::warnings;
pub(crate) use weights::Weights;

use crate::engine::combinations::binomial;
use crate::poker::range::weight::FULL;
use crate::poker::{CardSet, Error, Game};
use grammar::{Expression, Term};
use std::sync::Arc;

/// The hands of an Omaha range. The two commonest kinds need no table, and so take no time to make.
#[derive(Clone, Debug)]
pub(crate) enum OmahaHands {
    One { hand: CardSet, weight: u64 },
    Any { size: usize },
    Many(Arc<Weights>),
}

impl OmahaHands {
    pub fn read(text: &str, game: Game) -> Result<Self, Error> {
        let size = game.hole_cards();
        let terms = grammar::read(text, game)?;
        if let [Term { expression: Expression::Fits(pattern), weight: FULL }] = &terms[..] {
            if let Some(hand) = pattern.hand() {
                return Ok(Self::One { hand, weight: FULL });
            }
            if pattern.is_any_hand() {
                return Ok(Self::Any { size });
            }
        }
        let weights = Weights::of(&terms, size);
        let Some((hand, weight)) = weights.iter().next() else {
            return Err(Error::Notation(format!("the range {text:?} holds no hand")));
        };
        Ok(match weights.len() {
            1 => Self::One { hand, weight },
            len if len == hand_count(size) && weights.unit() == FULL => Self::Any { size },
            _ => Self::Many(Arc::new(weights)),
        })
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
            Self::Many(weights) if deck == CardSet::DECK => weights.len() as u64,
            _ => self.within(deck).count() as u64,
        }
    }

    /// Those hands, and their weights.
    pub fn within(&self, deck: CardSet) -> impl Iterator<Item = (CardSet, u64)> {
        self.iter().filter(move |&(hand, _)| (hand - deck).is_empty())
    }

    /// The weight of one of its hands.
    #[cfg(feature = "store")]
    pub fn weight_of(&self, hand: CardSet) -> u64 {
        match self {
            Self::One { weight, .. } => *weight,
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
            _ => self.iter().eq(other.iter()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn omaha(text: &str) -> OmahaHands {
        OmahaHands::read(text, Game::Omaha).unwrap()
    }

    #[test]
    fn each_form_names_its_hands() {
        for (text, hands) in [
            ("AsKsQhJh", 1),
            ("random", 270_725),
            ("AA", 6961),
            ("AA!AAA", 6 * 48 * 47 / 2),
            ("AAKK", 36),
            ("AxAyxy", 864),
            ("$ds", 6 * 78 * 78),
            ("$ss", 4 * 78 * 3 * 13 * 13),
            ("wxyz", 13 * 13 * 13 * 13),
            ("ssss", 715),
            ("AsKs**", 50 * 49 / 2),
            ("AsKxQxJx", 3),
            ("!A", 194_580),
            ("AA,KK", 2 * 6961 - 36),
        ] {
            assert_eq!(omaha(text).count_within(CardSet::DECK), hands, "{text}");
        }
        let five_cards = OmahaHands::read("AA", Game::Omaha5).unwrap();
        assert_eq!(five_cards.count_within(CardSet::DECK), 6 * 17_296 + 4 * 1128 + 48);
    }

    #[test]
    fn spellings_of_one_range_are_equal() {
        for (text, meaning) in [
            ("*", "Random"),
            ("AsKsQhJh@50,AA,AsAhKsKh@0,AsKsQhJh@25", "AA!AsAhKsKh,(AsKsQhJh)@25"),
            ("A,!A", "****"),
            ("A♠ 10s qh JH", "AsTsQhJh"),
            ("AA:$ds", "AxAyxy"),
            ("aa$DS", "AxAyxy"),
            ("AA*h*h", "hhAA"),
            ("AA:(K,Q)", "AAK, AAQ"),
            ("AA:K,Q", "Q,AAK"),
            ("AA ! (K,Q)", "AA!K!Q"),
            ("AA!As", "AhAd**,AhAc**,AdAc**,As*@0"),
            ("(AA,KK)@50,KK", "AA!KK @ 50%,KK"),
            ("AA@10,KK@20,QQ@30", "QQ@30,KK!QQ@20,AA!KK!QQ@10"),
        ] {
            assert!(omaha(text) == omaha(meaning), "{text}");
        }
        assert!(omaha("AA@50") != omaha("AA"));
    }

    #[test]
    fn a_form_that_is_often_meant_otherwise_warns() {
        for (text, remedy) in
            [("QQ,AKs", "write AxKx"), ("aaxx@50", "write AA"), ("AA@0.25", "@25")]
        {
            assert!(matches!(&warnings(text)[..], [only] if only.ends_with(remedy)), "{text}");
        }
        assert!(warnings("AAs,AKss,AxKx,AAxxyy,AA@0.25%,KK@0,QQ@1").is_empty());
    }

    #[test]
    fn a_range_that_is_not_fully_understood_is_refused() {
        let deep = "(".repeat(100_000);
        for (text, cause) in [
            ("", "ends too soon"),
            ("AA,", "ends too soon"),
            ("AsKs", "4 cards, not 2"),
            ("AA,AsKsQh@50", "4 cards, not 3"),
            ("AsKsQhJh2c", "4 cards, not 5"),
            ("AAKKQ", "4 cards, not 5"),
            ("AsAsKK", "As is used twice"),
            ("AA KK", "\"KK\" is not part"),
            ("QQ+", "\"+\" is not part"),
            ("$dd", "\"$dd\" is not part"),
            ("Aé", "\"é\" is not part"),
            ("(AA", "closing parenthesis"),
            ("(AA@50,KK)", "closing parenthesis"),
            ("AA@101", "a weight"),
            ("AA@0", "holds no hand"),
            ("AA:KKK", "holds no hand"),
            (&deep, "levels deep"),
        ] {
            let error = OmahaHands::read(text, Game::Omaha).unwrap_err().to_string();
            assert!(error.contains(cause), "{text:.20}: {error}");
        }
    }
}

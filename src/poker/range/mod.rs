//! Weighted ranges of hands.

mod best;
pub(crate) mod combo;
mod grammar;
mod pattern;
mod scanner;
#[cfg(test)]
mod tests;
mod weight;

use super::{CardSet, Error, Game};
use combo::{Combo, pair_name};
use grammar::Reading;
use std::fmt;
use std::str::FromStr;

/// The hands that a player may hold, each with a weight.
///
/// A range is a list of `AhKh`, `AKs`, `AKo`, `AK`, `77+`, `A2s+`, `99-22`, `AQs-A8s`, `JTs-76s`,
/// `15%` or `random`, each with an optional weight: `JTo:0.2` or `QQ@50`. A hand that is named twice
/// counts once, with its last weight. What other tools export is read too, such as `[35]AKo[/35]`,
/// `0.3(KQs,99)`, `A*` and `AK!AKs`.
///
/// ```
/// let range: tahur::poker::Range = "QQ+, AKs:0.5".parse()?;
/// assert_eq!(range.hands().count(), 22);
/// assert_eq!(range.hands().map(|(_, weight)| weight).sum::<f64>(), 20.0);
/// # Ok::<(), tahur::poker::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Range {
    text: String,
    /// At least one, in the order of their cards.
    combos: Vec<Combo>,
    warnings: Vec<String>,
}

impl Range {
    /// The range of these hands of two cards, each with a weight from 0 to 1.
    ///
    /// ```
    /// use tahur::poker::{Range, Suit};
    ///
    /// let all: Range = "TT+,AK".parse()?;
    /// let with_a_heart =
    ///     all.hands().filter(|(hand, _)| hand.iter().any(|card| card.suit() == Suit::Hearts));
    /// assert_eq!(Range::from_hands(with_a_heart)?.hands().count(), 22);
    /// # Ok::<(), tahur::poker::Error>(())
    /// ```
    pub fn from_hands(hands: impl IntoIterator<Item = (CardSet, f64)>) -> Result<Self, Error> {
        let mut combos = Vec::new();
        for (hand, share) in hands {
            let cards = Vec::from_iter(hand.iter()).try_into().or(Err(Error::NotTwoCards(hand)))?;
            combos.push(Combo::new(cards, weight::of_share(share).ok_or(Error::Weight(hand))?));
        }
        grammar::keep_last_weights(&mut combos);
        combos.retain(|combo| combo.weight > 0);
        let spell = |combo: &Combo| match combo.weight {
            weight::FULL => pair_name(combo.cards),
            other => format!("{}:{}", pair_name(combo.cards), weight::share(other)),
        };
        let text = Vec::from_iter(combos.iter().rev().map(spell)).join(",");
        Self::of(Reading { combos, text, warnings: Vec::new() })
    }

    /// Reads a range of a game with two hole cards.
    pub(crate) fn read(text: &str, game: Game) -> Result<Self, Error> {
        Self::of(grammar::read(text, game)?)
    }

    fn of(Reading { mut combos, text, warnings }: Reading) -> Result<Self, Error> {
        combos.retain(|combo| combo.weight > 0);
        if combos.is_empty() {
            return Err(Error::Notation(format!("the range {text:?} holds no hand")));
        }
        Ok(Self { text, combos, warnings })
    }

    /// Each hand and its weight, which is above 0. It is at most 1, or just over where a solver's
    /// export has it so.
    pub fn hands(&self) -> impl Iterator<Item = (CardSet, f64)> {
        self.combos.iter().map(|combo| (combo.set, weight::share(combo.weight)))
    }

    /// Where other tools would read its text otherwise, each with the spelling of their reading.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The combinations that hold none of `cards`.
    pub(crate) fn apart_from(&self, cards: CardSet) -> impl Iterator<Item = &Combo> {
        self.combos.iter().filter(move |combo| !combo.set.overlaps(cards))
    }

    /// The cards of a range that has one combination.
    pub(crate) fn only_hand(&self) -> Option<CardSet> {
        (self.combos.len() == 1).then(|| self.combos[0].set)
    }
}

/// Ranges are equal if they give every hand the same weight.
impl PartialEq for Range {
    fn eq(&self, other: &Self) -> bool {
        self.combos == other.combos
    }
}

/// Text that reads back as the same range.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// Reads a Hold'em range.
impl FromStr for Range {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text, Game::Holdem)
    }
}

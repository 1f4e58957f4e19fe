//! Weighted ranges of hands.
//!
//! ```text
//!   text ─┬─► holdem/   a list of the combinations of two cards  ─┬─► Range ──► text.rs
//!         └─► omaha/    a bit for each hand of four to six cards ─┘
//! ```
//!
//! The two grammars share their weights, their shares such as `15%`, and their refusals of the forms
//! that have two readings.

mod best;
pub(crate) mod combo;
mod doubts;
mod holdem;
pub(crate) mod omaha;
mod recent;
mod signs;
#[cfg(test)]
mod tests;
mod text;
pub(crate) mod weight;

#[cfg(feature = "store")]
pub(crate) use {holdem::is_low_connector, omaha::suffix::Suffixed};

use super::{CardSet, Error, Game};
use combo::{Combo, pair_index};
use holdem::HoldemReading;
use omaha::OmahaHands;
use std::str::FromStr;
use std::sync::Arc;

/// The hands that a player may hold, each with a weight.
///
/// A range is a list of `AhKh`, `AKs`, `AKo`, `AK`, `77+`, `A2s+`, `99-22`, `AQs-A8s`, `JTs-76s`,
/// `15%` or `random`, each with an optional weight: `JTo:0.2` or `QQ@50`. A hand that is named twice
/// counts once: with `:` its last weight wins, and with `@` its largest. What other tools export is
/// read too, such as `[35]AKo[/35]`, `0.3(KQs,99)`, `A*` and `AK!AKs`. A form that tools read
/// differently, such as `65s+`, is an error that gives the spelling of each reading.
///
/// ```
/// let range: tahur::poker::Range = "QQ+, AKs:0.5".parse()?;
/// assert_eq!(range.hands().count(), 22);
/// assert_eq!(range.hands().map(|(_, weight)| weight).sum::<f64>(), 20.0);
/// # Ok::<(), tahur::poker::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Range {
    text: Arc<str>,
    hands: Holdings,
}

/// At least one hand.
#[derive(Clone, Debug, PartialEq)]
enum Holdings {
    /// In the order of their cards.
    TwoCards(Vec<Combo>),
    Omaha(OmahaHands),
}

/// Why a text is no range.
#[derive(Debug)]
pub(crate) struct Misread {
    pub error: Error,
    /// The bytes from the place of the fault to the end of the text, unless it is one of the whole.
    #[cfg_attr(not(feature = "store"), expect(dead_code, reason = "it finds a line of a file"))]
    pub unread: Option<usize>,
}

impl Misread {
    /// A fault that was found with the `rest` of the text still to read.
    fn before(rest: &str, error: Error) -> Self {
        Self { error, unread: Some(rest.trim_start().len()) }
    }
}

impl From<Error> for Misread {
    fn from(error: Error) -> Self {
        Self { error, unread: None }
    }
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
            let wrong_size = Error::HandSize { game: Game::Holdem, cards: hand.len() };
            let cards = Vec::from_iter(hand.iter()).try_into().or(Err(wrong_size))?;
            combos.push(Combo::new(cards, weight::of_share(share).ok_or(Error::Weight(hand))?));
        }
        combos.reverse();
        combos.sort_by_key(|combo| pair_index(combo.cards));
        combos.dedup_by_key(|combo| combo.set);
        combos.retain(|combo| combo.weight > 0);
        let text = holdem::short_notation(&combos, Game::Holdem);
        Self::of(HoldemReading { combos, text })
    }

    /// Reads a range of `game`. In short deck it is written as in Hold'em.
    ///
    /// An Omaha range is made of hands such as `AsKsQhJh`, `random`, ranks that a hand must have
    /// (`AA`), suits (`AxAyxy`, where `w x y z` stand for different suits), spans (`QQ+`,
    /// `JT98-8765`), lists (`A[2-4]`), ProPokerTools' macros (`$ds`, `$np`) and shares (`15%`). They are
    /// joined by `,` for or, `:` for and, `!` for not and parentheses, and weighted as in `AA@50`.
    ///
    /// ```
    /// use tahur::poker::{Game, Range};
    ///
    /// assert_eq!(Range::for_game("AA:$ds", Game::Omaha)?.hands().count(), 864);
    /// assert_eq!(Range::for_game("random", Game::ShortDeck)?.hands().count(), 630);
    /// # Ok::<(), tahur::poker::Error>(())
    /// ```
    pub fn for_game(text: &str, game: Game) -> Result<Self, Error> {
        Self::read(text, game).map_err(|misread| misread.error)
    }

    /// The same, but a refusal says how far the text was read.
    pub(crate) fn read(text: &str, game: Game) -> Result<Self, Misread> {
        if let Some(range) = recent::find(text, game) {
            return Ok(range);
        }
        let range = if game.is_omaha() {
            let (hands, text) = OmahaHands::read(text, game)?;
            Self { text: text.into(), hands: Holdings::Omaha(hands) }
        } else {
            Self::of(holdem::read(text, game)?)?
        };
        recent::keep(&range, game);
        Ok(range)
    }

    fn of(HoldemReading { combos, text }: HoldemReading) -> Result<Self, Error> {
        if combos.is_empty() {
            return Err(doubts::holds_no_hand(&text));
        }
        Ok(Self { text: text.into(), hands: Holdings::TwoCards(combos) })
    }

    /// Each hand and its weight, which is above 0. It is at most 1, or just over where a solver's
    /// export has it so.
    pub fn hands(&self) -> impl Iterator<Item = (CardSet, f64)> {
        let of_two = self.combos().iter().map(|combo| (combo.set, combo.weight));
        let of_omaha = self.omaha_hands().into_iter().flat_map(OmahaHands::iter);
        of_two.chain(of_omaha).map(|(hand, weight)| (hand, weight::share(weight)))
    }

    /// The cards in each of its hands.
    pub(crate) fn hand_size(&self) -> usize {
        self.omaha_hands().map_or(2, OmahaHands::size)
    }

    /// The number of its hands that have only cards of `deck`.
    pub(crate) fn count_within(&self, deck: CardSet) -> u64 {
        match &self.hands {
            Holdings::TwoCards(_) => self.apart_from(CardSet::DECK - deck).count() as u64,
            Holdings::Omaha(hands) => hands.count_within(deck),
        }
    }

    pub(crate) fn omaha_hands(&self) -> Option<&OmahaHands> {
        match &self.hands {
            Holdings::TwoCards(_) => None,
            Holdings::Omaha(hands) => Some(hands),
        }
    }

    /// Its hands of two cards.
    fn combos(&self) -> &[Combo] {
        match &self.hands {
            Holdings::TwoCards(combos) => combos,
            Holdings::Omaha(_) => &[],
        }
    }

    /// The combinations of two cards that hold none of `cards`.
    pub(crate) fn apart_from(&self, cards: CardSet) -> impl Iterator<Item = &Combo> {
        self.combos().iter().filter(move |combo| !combo.set.overlaps(cards))
    }

    /// The cards of a range that has one combination.
    pub(crate) fn only_hand(&self) -> Option<CardSet> {
        match &self.hands {
            Holdings::TwoCards(combos) => (combos.len() == 1).then(|| combos[0].set),
            Holdings::Omaha(OmahaHands::One { hand, .. }) => Some(*hand),
            Holdings::Omaha(_) => None,
        }
    }
}

/// Ranges are equal if they give every hand the same weight.
impl PartialEq for Range {
    fn eq(&self, other: &Self) -> bool {
        self.hands == other.hands
    }
}

/// Reads a Hold'em range.
impl FromStr for Range {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::for_game(text, Game::Holdem)
    }
}

//! One word of a range, such as `AKs`, `AhKh` or `A*`, and the hands that it names.

use crate::poker::card::RANKS;
use crate::poker::{Card, Notation};
use std::fmt;

pub(super) const ACE: u8 = RANKS as u8 - 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TwoCardPattern {
    pub ranks: Ranks,
    pub suits: Suits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ranks {
    /// `AK`
    Both { high: u8, low: u8 },
    /// `Kx`: a king and a lower card.
    WithLower(u8),
    /// `K*`: a king and any card.
    WithAny(u8),
    /// `xx`
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Suits {
    /// `AKs` or `AxKx`
    Same,
    /// `AKo` or `AxKy`
    Different,
    /// The suit of each card, or any: `AhKh`, `AhK` or `AK`.
    Named([Option<u8>; 2]),
}

pub(super) const ANY_SUITS: Suits = Suits::Named([None; 2]);

#[derive(Clone, Copy, PartialEq)]
enum RankSign {
    Rank(u8),
    X,
    Star,
}

#[derive(Clone, Copy, PartialEq)]
enum SuitSign {
    Suit(u8),
    /// `x`, `y`, `z` or `w`. Different letters stand for different suits.
    Variable(u8),
}

fn rank_sign(text: &[u8]) -> Option<(RankSign, &[u8])> {
    match text {
        [b'x' | b'X', rest @ ..] => Some((RankSign::X, rest)),
        [b'*', rest @ ..] => Some((RankSign::Star, rest)),
        _ => Notation::English.read_rank(text).map(|(rank, rest)| (RankSign::Rank(rank), rest)),
    }
}

fn suit_sign(text: &[u8]) -> Option<(SuitSign, &[u8])> {
    match text.split_first()? {
        (letter @ (b'w'..=b'z' | b'W'..=b'Z'), rest) => {
            Some((SuitSign::Variable(letter.to_ascii_lowercase()), rest))
        }
        _ => Notation::English.read_suit(text).map(|(suit, rest)| (SuitSign::Suit(suit), rest)),
    }
}

impl TwoCardPattern {
    pub fn read(word: &str) -> Option<Self> {
        let (first, rest) = rank_sign(word.as_bytes())?;
        Self::with_suits_last(first, rest).or_else(|| Self::card_by_card(first, rest))
    }

    /// The rest of `AK`, `AKs`, `AKo` or `AKhh`.
    fn with_suits_last(first: RankSign, text: &[u8]) -> Option<Self> {
        let (second, rest) = rank_sign(text)?;
        let is_pair = first == second && matches!(first, RankSign::Rank(_));
        let suits = match rest {
            [] => ANY_SUITS,
            _ if is_pair => return None,
            [b's' | b'S'] => Suits::Same,
            [b'o' | b'O'] => Suits::Different,
            [one, other] if one == other => {
                Suits::Named([Some(Notation::English.read_suit(rest)?.0); 2])
            }
            _ => return None,
        };
        Self::of(first, second, suits)
    }

    /// The rest of `AhKh`, `AxKy` or `Ah*`.
    fn card_by_card(first: RankSign, text: &[u8]) -> Option<Self> {
        use SuitSign::{Suit, Variable};

        let (first_suit, rest) = suit_sign(text)?;
        let (second, rest) = rank_sign(rest)?;
        let second_suit = match suit_sign(rest) {
            Some((suit, [])) => Some(suit),
            None if rest.is_empty() => None,
            _ => return None,
        };
        let suits = match (first_suit, second_suit) {
            (Suit(one), Some(Suit(other))) => Suits::Named([Some(one), Some(other)]),
            (Suit(one), _) => Suits::Named([Some(one), None]),
            // Axx and AxxX are hands of more cards, badly spelt.
            (Variable(_), _) if second == RankSign::X => return None,
            (Variable(_), None) => return None,
            (Variable(_), Some(Suit(other))) => Suits::Named([None, Some(other)]),
            (one, Some(other)) if one == other => Suits::Same,
            (Variable(_), Some(Variable(_))) => Suits::Different,
        };
        Self::of(first, second, suits)
    }

    fn of(first: RankSign, second: RankSign, mut suits: Suits) -> Option<Self> {
        let ranks = match (first, second) {
            (RankSign::Rank(first), RankSign::Rank(second)) => {
                if let Suits::Named(named) = &mut suits
                    && (first, named[0]) < (second, named[1])
                {
                    named.reverse();
                }
                Ranks::Both { high: first.max(second), low: first.min(second) }
            }
            (RankSign::Rank(rank), RankSign::X) => Ranks::WithLower(rank),
            (RankSign::Rank(rank), RankSign::Star) => Ranks::WithAny(rank),
            (_, RankSign::Rank(_)) => return None,
            _ => Ranks::Any,
        };
        Some(Self { ranks, suits })
    }

    /// The lowest rank that it names.
    pub fn lowest_rank(self) -> Option<u8> {
        match self.ranks {
            Ranks::Both { low: rank, .. } | Ranks::WithLower(rank) | Ranks::WithAny(rank) => {
                Some(rank)
            }
            Ranks::Any => None,
        }
    }

    /// Where `+` leads: to aces from a pair or from `Kx`, and otherwise to the highest kicker.
    pub fn highest(self) -> Option<Self> {
        if let Ranks::WithLower(_) = self.ranks {
            return Some(Self { ranks: Ranks::WithLower(ACE), ..self });
        }
        let Ranks::Both { high, low } = self.ranks else { return None };
        Some(if high == low { self.with(ACE, ACE) } else { self.with(high, high - 1) })
    }

    /// Where other tools take `+` to lead from a connector such as `65s`: to `AKs`.
    pub fn highest_connector(self) -> Option<Self> {
        let is_connector =
            matches!(self.ranks, Ranks::Both { high, low } if high == low + 1 && high < ACE);
        is_connector.then(|| self.with(ACE, ACE - 1))
    }

    /// Where a last `-` leads: to deuces from a pair, and otherwise to the lowest kicker.
    pub fn lowest(self) -> Option<Self> {
        let Ranks::Both { high, low } = self.ranks else { return None };
        Some(if high == low { self.with(0, 0) } else { self.with(high, 0) })
    }

    /// The patterns from this one to `end`: with the same high card, or with both ranks in step.
    /// One end may leave its `s` or `o` to the other.
    pub fn span(self, end: Self) -> Option<Vec<Self>> {
        let suits = match (self.suits, end.suits) {
            (ANY_SUITS, suits @ (Suits::Same | Suits::Different))
            | (suits @ (Suits::Same | Suits::Different), ANY_SUITS) => suits,
            (one, other) => Some(one).filter(|_| one == other)?,
        };
        let between = |one: u8, other: u8| one.min(other)..=one.max(other);
        let of = |ranks| Self { ranks, suits };
        match (self.ranks, end.ranks) {
            (Ranks::WithLower(one), Ranks::WithLower(other)) => {
                Some(between(one, other).map(Ranks::WithLower).map(of).collect())
            }
            (Ranks::Both { high, low }, Ranks::Both { high: end_high, low: end_low }) => {
                let gap = high - low;
                let is_in_step = gap == end_high - end_low;
                let has_one_high_card = high == end_high && gap > 0 && end_low < high;
                let nth =
                    |low| Ranks::Both { high: if is_in_step { low + gap } else { high }, low };
                (is_in_step || has_one_high_card)
                    .then(|| between(low, end_low).map(nth).map(of).collect())
            }
            _ => None,
        }
    }

    fn with(self, high: u8, low: u8) -> Self {
        Self { ranks: Ranks::Both { high, low }, ..self }
    }

    /// Calls `found` with each of its hands, in either order of the cards, and perhaps in both.
    pub fn for_each_hand(self, mut found: impl FnMut([Card; 2])) {
        let any = 0..RANKS as u8;
        let (firsts, seconds) = match self.ranks {
            Ranks::Both { high, low } => (high..high + 1, low..low + 1),
            Ranks::WithLower(rank) => (rank..rank + 1, 0..rank),
            Ranks::WithAny(rank) => (rank..rank + 1, any),
            Ranks::Any => (any.clone(), any),
        };
        for first in firsts.flat_map(cards_of_rank) {
            for second in seconds.clone().flat_map(cards_of_rank) {
                if first != second && self.suits.allow([first, second].map(Card::suit_index)) {
                    found([first, second]);
                }
            }
        }
    }
}

/// A pattern of two ranks, as it is written.
impl fmt::Display for TwoCardPattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Ranks::Both { high, low } = self.ranks else { return Ok(()) };
        let [high, low] = [high, low].map(|rank| Notation::English.rank_letter(rank));
        let letter = |suit: Option<u8>| suit.map_or('x', |suit| b"cdhs"[usize::from(suit)].into());
        match self.suits {
            Suits::Same => write!(f, "{high}{low}s"),
            Suits::Different => write!(f, "{high}{low}o"),
            ANY_SUITS => write!(f, "{high}{low}"),
            Suits::Named([one, other]) => write!(f, "{high}{}{low}{}", letter(one), letter(other)),
        }
    }
}

/// Whether `word` is a connector below `AK`, such as `65s`.
#[cfg(feature = "store")]
pub(crate) fn is_low_connector(word: &str) -> bool {
    TwoCardPattern::read(word).and_then(TwoCardPattern::highest_connector).is_some()
}

impl Suits {
    fn allow(self, suits: [u8; 2]) -> bool {
        match self {
            Self::Same => suits[0] == suits[1],
            Self::Different => suits[0] != suits[1],
            Self::Named(named) => {
                named.iter().zip(suits).all(|(named, suit)| named.is_none_or(|named| named == suit))
            }
        }
    }
}

fn cards_of_rank(rank: u8) -> impl Iterator<Item = Card> {
    (0..4).map(move |suit| Card::from_indices(rank, suit))
}

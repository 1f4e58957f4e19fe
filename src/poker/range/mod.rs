//! Weighted ranges of two-card hands.

pub(crate) mod combo;

use super::{Card, CardSet, Error, Notation};
use combo::Combo;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

/// The weight of a hand that is always played. Weights are whole numbers, so that they add exactly.
const FULL: u64 = 1_000_000_000_000;
const ACE: u8 = 12;

/// The hands that a Hold'em player may hold, each with a weight.
///
/// A range is a list of `AhKh`, `AKs`, `AKo`, `AK`, `77+`, `A2s+`, `99-22`, `AQs-A8s`, `JTs-76s` or
/// `random`, each with an optional weight: `JTo:0.2` or `QQ@50`. A hand that is named twice counts
/// once, with its last weight.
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
}

impl Range {
    /// Each hand and its weight, from above 0 to 1.
    pub fn hands(&self) -> impl Iterator<Item = (CardSet, f64)> {
        self.combos.iter().map(|combo| (combo.set, combo.weight as f64 / FULL as f64))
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

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl FromStr for Range {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (tokens, mut weights) = (tokens(text), BTreeMap::new());
        for token in &tokens {
            let (hands, weight) = token.split_at(token.find([':', '@']).unwrap_or(token.len()));
            let weight = read_weight(weight).ok_or_else(|| {
                misread(token, "a weight from 0 to 1 as in JTo:0.2, or from 0 to 100 as in QQ@50")
            })?;
            weights.extend(read_hands(hands, token)?.into_iter().map(|cards| (cards, weight)));
        }
        weights.retain(|_, &mut weight| weight > 0);
        if weights.is_empty() {
            return Err(Error::Notation(format!("the range {text:?} holds no hand")));
        }
        let combos = weights.into_iter().map(|(cards, weight)| Combo::new(cards, weight)).collect();
        Ok(Self { text: tokens.join(","), combos })
    }
}

fn misread(token: &str, expected: &str) -> Error {
    Error::Notation(format!(
        "{:?} is not part of a range; expected {expected}",
        token.chars().take(40).collect::<String>()
    ))
}

/// Splits at commas and spaces, but not at the spaces in `22 - 66`, `QQ @ 50` or `Ah Kh`.
fn tokens(text: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    for list in text.replace(['–', '—', '−'], "-").split([',', ';']) {
        let mut words: Vec<String> = Vec::new();
        for word in list.split_whitespace() {
            let is_open = |last: &str| {
                last.ends_with(['-', ':', '@'])
                    || matches!(Notation::English.read(last.as_bytes()), Some((_, [])))
            };
            match words.last_mut() {
                Some(last) if is_open(last) || word.starts_with(['-', '+', ':', '@', '%']) => {
                    last.push_str(word)
                }
                _ => words.push(word.to_owned()),
            }
        }
        tokens.extend(words);
    }
    tokens
}

fn read_weight(text: &str) -> Option<u64> {
    let Some(number) = text.get(1..) else { return Some(FULL) };
    let whole = if text.starts_with('@') || number.ends_with('%') { 100.0 } else { 1.0 };
    let share = number.strip_suffix('%').unwrap_or(number).parse::<f64>().ok()? / whole;
    let weight = (share * FULL as f64).round() as u64;
    ((0.0..=1.0).contains(&share) && (weight > 0 || share == 0.0)).then_some(weight)
}

/// Two ranks, and whether the suits must match or differ.
#[derive(Clone, Copy)]
struct Class {
    high: u8,
    low: u8,
    suited: Option<bool>,
}

impl Class {
    fn read(text: &str) -> Option<Self> {
        let (first, rest) = Notation::English.read_rank(text.as_bytes())?;
        let (second, rest) = Notation::English.read_rank(rest)?;
        let suited = match rest {
            [] => None,
            [b's' | b'S'] if first != second => Some(true),
            [b'o' | b'O'] if first != second => Some(false),
            _ => return None,
        };
        Some(Self { high: first.max(second), low: first.min(second), suited })
    }

    fn is_pair(self) -> bool {
        self.high == self.low
    }

    /// The classes from this one to `end`: with the same high card, or with both ranks in step.
    fn span(self, end: Self) -> Option<Vec<Self>> {
        let (gap, lows) = (self.high - self.low, self.low.min(end.low)..=self.low.max(end.low));
        match self.suited == end.suited && self.is_pair() == end.is_pair() {
            true if self.high == end.high => Some(lows.map(|low| Self { low, ..self }).collect()),
            true if gap == end.high - end.low => {
                Some(lows.map(|low| Self { high: low + gap, low, ..self }).collect())
            }
            _ => None,
        }
    }

    fn hands(self) -> impl Iterator<Item = [Card; 2]> {
        let pairs = (0..16).map(move |suits| {
            [Card::from_indices(self.high, suits / 4), Card::from_indices(self.low, suits % 4)]
        });
        pairs.filter(move |[high, low]| {
            high > low
                && self
                    .suited
                    .is_none_or(|suited| suited == (high.suit_index() == low.suit_index()))
        })
    }
}

fn read_hands(text: &str, token: &str) -> Result<Vec<[Card; 2]>, Error> {
    if text.eq_ignore_ascii_case("random") {
        return Ok((0..52)
            .flat_map(|high| (0..high).map(move |low| [Card(high), Card(low)]))
            .collect());
    }
    if let Ok(&[one, other]) = Notation::English.cards(text).as_deref() {
        return if one == other {
            Err(Error::Duplicate(one))
        } else {
            Ok(vec![[one.max(other), one.min(other)]])
        };
    }
    let classes = if let Some((from, to)) = text.split_once('-') {
        Class::read(from).zip(Class::read(to)).and_then(|(from, to)| from.span(to))
    } else if let Some(from) = text.strip_suffix('+') {
        let top = |from: Class| {
            if from.is_pair() {
                Class { high: ACE, low: ACE, ..from }
            } else {
                Class { low: from.high - 1, ..from }
            }
        };
        Class::read(from).and_then(|from| from.span(top(from)))
    } else {
        Class::read(text).map(|class| vec![class])
    };
    let classes = classes.ok_or_else(|| {
        misread(
            token,
            "hands as in AhKh, AKs, AKo, AK, 77+, A2s+, 99-22, AQs-A8s, JTs-76s or random",
        )
    })?;
    Ok(classes.into_iter().flat_map(Class::hands).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn range(text: &str) -> Range {
        text.parse().unwrap()
    }

    #[test]
    fn each_form_names_its_hands() {
        for (text, hands) in [
            ("AhKh", 1),
            ("AKs", 4),
            ("AKo", 12),
            ("AK", 16),
            ("77+", 48),
            ("A2s+", 48),
            ("random", 1326),
            ("AK,AKs,KA", 16),
        ] {
            assert_eq!(range(text).hands().count(), hands, "{text}");
        }
        let same = [
            ("22-66", "66 55 44 33 22"),
            ("66 – 22", "22-66"),
            ("AQs-ATs", "ATs,AJs,AQs"),
            ("JTs-87s", "JTs,T9s,98s,87s"),
            ("K10O+", "KTo,KJo,KQo"),
            ("10h 9♥", "9hTh"),
            ("QQ@50", "qq:0.5"),
            ("QQ: 50%", "QQ:.5"),
            ("QQ+,KK:0", "QQ,AA"),
        ];
        for (text, meaning) in same {
            assert_eq!(range(text), range(meaning), "{text}");
        }
    }

    #[test]
    fn a_token_that_is_not_fully_understood_is_refused() {
        for text in [
            "",
            "A",
            "AKx",
            "AAs",
            "AhAh",
            "Ah",
            "AhKhQh",
            "AKs-QTs",
            "AKs-AQo",
            "22-A2",
            "77++",
            "AhKh+",
            "QQ:2",
            "QQ@101",
            "QQ:",
            "QQ:nan",
            "QQ:-1",
            "QQ:0",
            "JTo:0,2",
            "AA,QQ:1e-20",
        ] {
            assert!(text.parse::<Range>().is_err(), "{text}");
        }
    }
}

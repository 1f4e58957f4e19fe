//! Deals as people write them.

use super::{Card, Deal, Deck, Error, Hand};
use std::str::FromStr;

/// What the digits in a deal mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// 2 to 10 are number cards.
    Ranks,
    /// 0 is a number card, and 1 to 4 are J, Q, K and A.
    Digits,
}

fn fault<T>(message: String) -> Result<T, Error> {
    Err(Error::Notation(message))
}

/// The runs of cards in a hand, without the punctuation of lists.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;[](){}\"'`“”‘’".contains(c))
        .filter(|token| !token.is_empty())
}

impl Notation {
    fn hand(self, text: &str) -> Result<Vec<Card>, Error> {
        let mut cards = Vec::new();
        for token in tokens(text) {
            let mut rest = token.as_bytes();
            while let [first, after @ ..] = rest {
                let read = match (self, first) {
                    (Self::Ranks, _) => Card::read(rest),
                    (Self::Digits, b'0'..=b'4') => {
                        Some((Card::ALL[usize::from(first - b'0')], after))
                    }
                    (Self::Digits, _) => None,
                };
                let Some((card, after)) = read else {
                    return self.not_a_card(token, token.len() - rest.len());
                };
                cards.push(card);
                rest = after;
            }
        }
        // The digits are more likely the line's number, or other columns of a table.
        if text.contains(['-', '.']) && text.contains(|c: char| c.is_ascii_digit()) {
            let hand: String = text.trim().chars().take(60).collect();
            return fault(format!(
                "the hand {hand:?} has both digits and - or . for its number cards; expected one or the other"
            ));
        }
        Ok(cards)
    }

    fn not_a_card<T>(self, token: &str, at: usize) -> Result<T, Error> {
        let expected =
            if self == Self::Ranks { "-, 2 to 10, J, Q, K or A" } else { "a digit from 0 to 4" };
        let (symbol, token): (String, String) =
            (token[at..].chars().take(1).collect(), token.chars().take(60).collect());
        let place = if symbol == token { String::new() } else { format!(" in {token:?}") };
        fault(format!("{symbol:?}{place} is not a card; expected {expected}"))
    }

    /// The only notation that `text` can be in. Ranks set apart, as in `2 3 / 4`, are a list.
    fn of(text: &str) -> Result<Self, Error> {
        let is_digits = tokens(text).flat_map(str::bytes).all(|byte| matches!(byte, b'0'..=b'4'));
        if !is_digits || is_list(text) {
            Ok(Self::Ranks)
        } else if Self::Ranks.hand(text).is_err() {
            Ok(Self::Digits)
        } else {
            let text: String = text.chars().take(60).collect();
            fault(format!(
                "{:?} reads one way as ranks and another as digits; give --notation ranks or --notation digits",
                text.trim()
            ))
        }
    }

    /// Reads a deal. Without a notation, text that could be in either is refused.
    pub fn read(text: &str, notation: Option<Self>) -> Result<Deal, Error> {
        let read = |en: &str, em: &str| {
            let plain = text
                .replace(['‐', '‑', '‒', '−'], "-")
                .replace('–', en)
                .replace(['—', '―'], em)
                .replace('…', "...");
            read_plain(&plain, notation)
        };
        let literal = read("-", "-");
        let is_customary = |deal: &Deal| Deck::of(deal.cards()).is_customary();
        if !text.contains(['–', '—', '―']) || literal.as_ref().is_ok_and(is_customary) {
            return literal;
        }
        // An editor puts a long dash for one hyphen, or for two or three. A whole deck tells which.
        let readings = [("--", "--"), ("--", "---"), ("-", "--"), ("-", "---")];
        let mut whole: Vec<_> = readings
            .into_iter()
            .filter_map(|(en, em)| read(en, em).ok())
            .filter(is_customary)
            .collect();
        whole.dedup();
        match whole.len() {
            1 => Ok(whole.remove(0)),
            0 if !text.contains('-') || literal.is_err() => literal,
            _ => fault("the deal mixes hyphens with long dashes (– or —), each of which could be 1 to 3 cards; write each number card as - or .".into()),
        }
    }
}

fn read_plain(text: &str, notation: Option<Notation>) -> Result<Deal, Error> {
    let hands = split_hands(text.trim());
    let notation = notation.map_or_else(|| Notation::of(&hands.join(" ")), Ok)?;
    match hands[..] {
        [a, b] => Deal::new(&notation.hand(a)?, &notation.hand(b)?),
        [deck] => {
            let cards = notation.hand(deck)?;
            let (a, b) = cards.split_at(cards.len().div_ceil(2));
            Deal::new(a, b)
        }
        _ => fault(format!("expected two hands, as in --K-/-J--, but found {}", hands.len())),
    }
}

/// The text of each hand, or of the whole deck if nothing divides it.
fn split_hands(text: &str) -> Vec<&str> {
    let numbered = text.strip_prefix("1:").and_then(|rest| rest.split_once("2:"));
    if let Some((a, b)) = numbered {
        return vec![a.trim_end_matches(|c: char| c.is_whitespace() || "/|".contains(c)), b];
    }
    if text.contains(['/', '|']) {
        return text.split(['/', '|']).collect();
    }
    if text.trim_end_matches([']', ' ']).contains(']') {
        return text.split(']').filter(|list| list.contains('[')).collect();
    }
    let once =
        ['\t', ';', ',', ' '].into_iter().find(|&separator| text.matches(separator).count() == 1);
    match (once.and_then(|separator| text.split_once(separator)), Vec::from_iter(tokens(text))) {
        (Some((a, b)), _) if [a, b].iter().all(|hand| tokens(hand).next().is_some()) => vec![a, b],
        (_, runs) if runs.len() > 2 && is_list(text) => vec![text],
        (_, runs) => runs,
    }
}

/// Whether every rank stands apart, as in `2 10 J`.
fn is_list(text: &str) -> bool {
    tokens(text).all(|token| matches!(Card::read(token.as_bytes()), Some((_, []))))
}

impl FromStr for Deal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Notation::read(text, None)
    }
}

impl FromStr for Hand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let cards = Notation::Ranks.hand(text)?;
        if cards.is_empty() {
            fault("expected a card, but found nothing".into())
        } else {
            Ok(Self(cards))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camicia::deal::any_deal;
    use proptest::prelude::*;

    #[test]
    fn every_notation_gives_the_same_deal() {
        let spellings = [
            "--K-/-J--",
            "..k./.j..",
            "--K- -J--",
            "1: --K- 2: -J--",
            "--K--J--",
            "0030 | 0100",
            "CCKC/CJCC",
            "2 10 K 3 / 4 J 5 6",
            r#"["2","10","K","3"] ["4","J","5","6"]"#,
            "[[2,10,K,3],[4,J,5,6]]",
            "––K–/–J––",
            "——K—/—J——",
            "--K-,-J--",
            "210K3/4J56",
            "2 3 K 4, 5 J 6 7",
            " --K-\t/\t-J-- ",
        ];
        for text in spellings {
            assert_eq!(text.parse::<Deal>().unwrap().to_string(), "--K-/-J--", "{text}");
        }
    }

    #[test]
    fn a_whole_deck_tells_what_a_long_dash_stands_for() {
        let record = "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---";
        for text in [
            record.replace("--", "—"),
            record.replace("--", "–"),
            record.replace("---", "—").replace("--", "–"),
        ] {
            assert_eq!(text.parse::<Deal>().unwrap().to_string(), record);
        }
        assert!("—-K/J".parse::<Deal>().is_err());
    }

    #[test]
    fn digits_that_could_be_ranks_need_an_option() {
        assert!("234/432".parse::<Deal>().unwrap_err().to_string().contains("--notation"));
        assert_eq!(
            Notation::read("234/432", Some(Notation::Digits)).unwrap().to_string(),
            "QKA/AKQ"
        );
        assert_eq!(
            Notation::read("234/432", Some(Notation::Ranks)).unwrap().to_string(),
            "---/---"
        );
        assert_eq!("2 4 / 3".parse::<Deal>().unwrap().to_string(), "--/-");
    }

    #[test]
    fn errors_name_the_cause() {
        for (text, cause) in [
            ("--X/J", "\"X\" in \"--X\""),
            ("J/", "B's hand has 0"),
            ("J/Q/K", "found 3"),
            ("J--,-Q-,--K", "found 3"),
            ("2,J./.Q", "both digits"),
            ("", "found 0"),
            ("[] [J]", "A's hand"),
        ] {
            assert!(text.parse::<Deal>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(256))]

        #[test]
        fn a_deal_reads_back_and_sorts_as_its_text(deal in any_deal(20), other in any_deal(20)) {
            prop_assert_eq!(&deal.to_string().parse::<Deal>().unwrap(), &deal);
            prop_assert_eq!(deal.cmp(&other), format!("{deal:#}").cmp(&format!("{other:#}")));
        }
    }
}

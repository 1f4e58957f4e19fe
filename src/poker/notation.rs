//! Cards as text.

use super::{Card, CardSet, Error};
use std::fmt;
use std::str::FromStr;

/// The letters of ranks and suits. It is never guessed: `AC` is a different card in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `T` or `10` is the ten, and the suits are `c d h s` or `♣ ♦ ♥ ♠`.
    English,
    /// Catalan: `D` is the ten, and `C D P T` are hearts, diamonds, spades and clubs.
    Jutge,
}

/// White space, or a character that is not seen.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Whether `c` may stand between cards.
fn parts_cards(c: char) -> bool {
    let is_separator = matches!(c, ',' | ';' | '|' | '/' | '-' | '–' | '—');
    let is_bracket = matches!(c, '[' | ']' | '(' | ')' | '{' | '}');
    let is_quote = matches!(c, '"' | '\'' | '‘' | '’' | '“' | '”');
    !c.is_ascii_alphanumeric() && (is_blank(c) || is_separator || is_bracket || is_quote)
}

/// For each byte, its place among some letters of either case, if it is one of them.
type Places = [Option<u8>; 256];

const fn places(letters: &[u8]) -> Places {
    let mut places = [None; 256];
    let mut place = 0;
    while place < letters.len() {
        places[letters[place].to_ascii_lowercase() as usize] = Some(place as u8);
        places[letters[place].to_ascii_uppercase() as usize] = Some(place as u8);
        place += 1;
    }
    places
}

struct Letters {
    ranks: [u8; 13],
    /// By card, its two letters and a blank.
    words: [[u8; 3]; 64],
    rank_places: Places,
    suit_places: Places,
}

impl Letters {
    const fn new(ranks: [u8; 13], suits: [u8; 4]) -> Self {
        let mut words = [[b' '; 3]; 64];
        let mut card = 0;
        while card < ranks.len() * suits.len() {
            words[card] = [ranks[card / 4], suits[card % 4], b' '];
            card += 1;
        }
        Self { ranks, words, rank_places: places(&ranks), suit_places: places(&suits) }
    }
}

impl Notation {
    const fn letters(self) -> &'static Letters {
        match self {
            Self::English => const { &Letters::new(*b"23456789TJQKA", *b"cdhs") },
            Self::Jutge => const { &Letters::new(*b"23456789DJQKA", *b"TDCP") },
        }
    }

    /// The rank at the start of `text`, and the text after it.
    pub(crate) const fn read_rank(self, text: &[u8]) -> Option<(u8, &[u8])> {
        match text {
            [b'1', b'0', rest @ ..] => Some((8, rest)),
            [letter, rest @ ..] => match self.letters().rank_places[*letter as usize] {
                Some(rank) => Some((rank, rest)),
                None => None,
            },
            [] => None,
        }
    }

    /// The suit at the start of `text`, and the text after it.
    pub(crate) const fn read_suit(self, text: &[u8]) -> Option<(u8, &[u8])> {
        match text {
            // ♠ ♡ ♢ ♣ and ♤ ♥ ♦ ♧, perhaps with a selector of their emoji or their plain form.
            [0xe2, 0x99, symbol @ 0xa0..=0xa7, 0xef, 0xb8, 0x8e | 0x8f, rest @ ..]
            | [0xe2, 0x99, symbol @ 0xa0..=0xa7, rest @ ..] => Some((3 - *symbol % 4, rest)),
            [letter, rest @ ..] => match self.letters().suit_places[*letter as usize] {
                Some(suit) => Some((suit, rest)),
                None => None,
            },
            [] => None,
        }
    }

    /// The card at the start of `text`, and the text after it.
    #[inline]
    pub(crate) const fn read(self, text: &[u8]) -> Option<(Card, &[u8])> {
        let Some((rank, rest)) = self.read_rank(text) else { return None };
        let Some((suit, rest)) = self.read_suit(rest) else { return None };
        Some((Card::from_indices(rank, suit), rest))
    }

    /// The card of a letter for its rank and one for its suit.
    #[inline(always)]
    pub(crate) fn of_letters(self, rank: u8, suit: u8) -> Option<Card> {
        let Letters { rank_places, suit_places, .. } = self.letters();
        Some(Card::from_indices(rank_places[usize::from(rank)]?, suit_places[usize::from(suit)]?))
    }

    /// Reads cards, with or without spaces, commas or dashes between them.
    ///
    /// ```
    /// use tahur::poker::Notation;
    ///
    /// assert_eq!(Notation::Jutge.cards("AC DT")?, Notation::English.cards("Ah10c")?);
    /// # Ok::<(), tahur::poker::Error>(())
    /// ```
    pub fn cards(self, text: &str) -> Result<Vec<Card>, Error> {
        let mut cards = Vec::new();
        self.append_cards(text, &mut cards)?;
        Ok(cards)
    }

    pub(crate) fn append_cards(self, text: &str, cards: &mut Vec<Card>) -> Result<(), Error> {
        let mut rest = text;
        while let Some(next) = rest.chars().next() {
            let left = match self.read(rest.as_bytes()) {
                Some((card, after)) => {
                    cards.push(card);
                    after.len()
                }
                None if next == ' ' || parts_cards(next) => rest.len() - next.len_utf8(),
                None => {
                    let word = rest.split(parts_cards).next().unwrap_or(rest);
                    return Err(self.not_a_card(word.as_bytes()));
                }
            };
            rest = &rest[rest.len() - left..];
        }
        Ok(())
    }

    /// The error for `text`, which does not start with a card.
    pub(crate) fn not_a_card(self, text: &[u8]) -> Error {
        let token: String = String::from_utf8_lossy(text)
            .chars()
            .take(if text.starts_with(b"10") { 3 } else { 2 })
            .collect();
        let other = if self == Self::English { Self::Jutge } else { Self::English };
        let expected = match self {
            Self::English => "2 to 9, T, J, Q, K or A, then c, d, h or s",
            Self::Jutge => "2 to 9, D, J, Q, K or A, then C, D, P or T",
        };
        Error::Notation(match other.read(text) {
            Some(_) => format!(
                "{token:?} is a card in {other} notation, but not in {self} notation; expected {expected}"
            ),
            None => format!("{token:?} is not a card; expected {expected}"),
        })
    }

    pub(crate) fn rank_letter(self, rank: u8) -> char {
        self.letters().ranks[usize::from(rank)].into()
    }

    /// Writes cards with spaces between them.
    pub fn write(self, cards: impl IntoIterator<Item = Card>) -> String {
        let mut text = String::new();
        for card in cards {
            text.extend(self.spell([card]).as_flattened().iter().map(|&letter| char::from(letter)));
        }
        text.pop();
        text
    }

    /// Each card's two letters, and a blank.
    #[inline]
    pub(crate) fn spell<const N: usize>(self, cards: [Card; N]) -> [[u8; 3]; N] {
        let words = &self.letters().words;
        cards.map(|card| words[usize::from(card.0) % words.len()])
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::English => "english",
            Self::Jutge => "jutge",
        })
    }
}

impl Card {
    /// The card that `text` names, such as `Th`. In a `const`, a bad literal does not compile.
    ///
    /// ```compile_fail,E0080
    /// const BAD: tahur::poker::Card = tahur::poker::Card::literal("1h");
    /// ```
    ///
    /// # Panics
    ///
    /// If `text` is not a rank and a suit. Use [`str::parse`] for text that is not a literal.
    pub const fn literal(text: &str) -> Self {
        match Notation::English.read(text.as_bytes()) {
            Some((card, [])) => card,
            _ => panic!("expected a card such as Th"),
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&Notation::English.write([*self]))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match Notation::English.cards(text)?[..] {
            [card] => Ok(card),
            _ => Err(Error::Notation(format!("{text:?} is not one card"))),
        }
    }
}

/// The highest card first.
impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&Notation::English.write(self.highest_first()))
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}

/// Refuses a card that is named twice.
impl FromStr for CardSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::distinct(&Notation::English.cards(text)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_cards() {
        for text in [
            "Th 9s 2c Ad",
            "10H,9S,2C,AD",
            "Th-9s-2c/Ad",
            "t♥9♠2♣a♦",
            "T♡ 9♠️ 2♧ A♢",
            "[\"10h\", \"9s\", \"2c\", \"Ad\"]",
        ] {
            assert_eq!(
                Notation::Jutge.write(Notation::English.cards(text).unwrap()),
                "DC 9P 2T AD",
                "{text}"
            );
        }
    }

    #[test]
    fn a_card_of_the_other_notation_is_called_so() {
        assert!(
            Notation::English
                .cards("Ah DP")
                .unwrap_err()
                .to_string()
                .contains("\"DP\" is a card in jutge notation")
        );
        assert!(
            Notation::Jutge.cards("Ah").unwrap_err().to_string().contains("in english notation")
        );
    }
}

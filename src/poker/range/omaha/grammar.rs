//! The text of an Omaha range, in the manner of ProPokerTools.
//!
//! ```text
//!   range   = term { "," term }
//!   term    = both [ "@" percent ]
//!   both    = factor { ":" factor | "!" factor | shape }
//!   factor  = "!" factor | "(" both { "," both } ")" | shape | "random" | pattern
//!   shape   = "$ds" | "$ss"
//!   pattern = slot { slot }
//!   slot    = ( rank | "*" ) [ suit ] | suit
//! ```

use super::hand_set::HandSet;
use super::pattern::{Pattern, Slot, Suit};
use crate::poker::range::weight;
use crate::poker::{Card, CardSet, Error, Game, Notation};

/// Each shape and the pattern that it stands for.
const SHAPES: [(&str, &str); 2] = [("$ds", "xxyy"), ("$ss", "xxyz")];
/// The most parentheses and negations around a pattern.
const DEEPEST: usize = 32;

/// A set of hands, as it was written.
#[derive(Debug)]
pub(super) enum Expression {
    Fits(Pattern),
    Not(Box<Self>),
    AllOf(Vec<Self>),
    AnyOf(Vec<Self>),
}

impl Expression {
    /// The hand, if it is written as its cards.
    pub fn only_hand(&self) -> Option<CardSet> {
        match self {
            Self::Fits(pattern) => pattern.hand(),
            _ => None,
        }
    }

    pub fn hands(&self, size: usize) -> HandSet {
        let mut hands = HandSet::empty(size);
        match self {
            Self::Fits(pattern) => pattern.add_to(&mut hands),
            Self::Not(inner) => {
                hands = inner.hands(size);
                hands.invert();
            }
            Self::AllOf(parts) => {
                hands.invert();
                for part in parts {
                    hands.keep_only(&part.hands(size));
                }
            }
            Self::AnyOf(parts) => {
                for part in parts {
                    hands.set_all(&part.hands(size), true);
                }
            }
        }
        hands
    }
}

pub(super) struct Term {
    pub expression: Expression,
    pub weight: u64,
}

pub(super) fn read(text: &str, game: Game) -> Result<Vec<Term>, Error> {
    let mut reader = Reader { game, rest: text, depth: 0 };
    let mut terms = vec![reader.term()?];
    while reader.takes(",") {
        terms.push(reader.term()?);
    }
    if !reader.rest.is_empty() {
        return Err(reader.expected("a comma for \"or\", a colon for \"and\" or ! for \"not\""));
    }
    Ok(terms)
}

struct Reader<'a> {
    game: Game,
    rest: &'a str,
    depth: usize,
}

impl Reader<'_> {
    /// Passes over blanks, and then over `word` if it comes next.
    fn takes(&mut self, word: &str) -> bool {
        self.rest = self.rest.trim_start();
        let is_next =
            self.rest.get(..word.len()).is_some_and(|next| next.eq_ignore_ascii_case(word));
        if is_next {
            self.rest = &self.rest[word.len()..];
        }
        is_next
    }

    fn expected(&self, what: &str) -> Error {
        let found: String = self.rest.chars().take(20).collect();
        Error::Notation(if found.is_empty() {
            format!("the range ends too soon; expected {what}")
        } else {
            format!("{found:?} is not part of an Omaha range; expected {what}")
        })
    }

    fn term(&mut self) -> Result<Term, Error> {
        self.refuse_short_hand()?;
        let expression = self.both()?;
        if !self.takes("@") {
            return Ok(Term { expression, weight: weight::FULL });
        }
        let (percent, rest) = self.rest.split_at(self.rest.find(',').unwrap_or(self.rest.len()));
        let weight = read_percent(percent)
            .ok_or_else(|| self.expected("a weight from 0 to 100 as in AA@50, and then a comma"))?;
        self.rest = rest;
        Ok(Term { expression, weight })
    }

    /// Too few cards with nothing beside them are more likely a hand of another game than a range.
    fn refuse_short_hand(&self) -> Result<(), Error> {
        let end = self.rest.find([',', '@']).unwrap_or(self.rest.len());
        match Notation::English.cards(&self.rest[..end]) {
            Ok(cards) if (1..self.game.hole_cards()).contains(&cards.len()) => {
                Err(Error::HandSize { game: self.game, cards: cards.len() })
            }
            _ => Ok(()),
        }
    }

    fn both(&mut self) -> Result<Expression, Error> {
        let mut parts = vec![self.factor()?];
        // "!" and "$" both join two factors and start the second.
        while self.rest.starts_with('$') || self.takes(":") || self.rest.starts_with('!') {
            parts.push(self.factor()?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Expression::AllOf(parts) })
    }

    fn factor(&mut self) -> Result<Expression, Error> {
        if self.takes("!") {
            return Ok(Expression::Not(Box::new(self.nested(Self::factor)?)));
        }
        if self.takes("(") {
            return self.nested(Self::rest_of_parentheses);
        }
        if self.takes("random") {
            return Reader { rest: "*", ..*self }.pattern();
        }
        for (shape, meaning) in SHAPES {
            if self.takes(shape) {
                return Reader { rest: meaning, ..*self }.pattern();
            }
        }
        self.pattern()
    }

    fn nested(
        &mut self,
        read: fn(&mut Self) -> Result<Expression, Error>,
    ) -> Result<Expression, Error> {
        if self.depth == DEEPEST {
            return Err(Error::Notation(format!("the range nests over {DEEPEST} levels deep")));
        }
        self.depth += 1;
        let expression = read(self);
        self.depth -= 1;
        expression
    }

    fn rest_of_parentheses(&mut self) -> Result<Expression, Error> {
        let mut parts = vec![self.both()?];
        while self.takes(",") {
            parts.push(self.both()?);
        }
        if !self.takes(")") {
            return Err(self.expected("a closing parenthesis, with any weight after it"));
        }
        Ok(Expression::AnyOf(parts))
    }

    fn pattern(&mut self) -> Result<Expression, Error> {
        let mut slots = Vec::new();
        while let Some((slot, rest)) = read_slot(self.rest) {
            slots.push(slot);
            self.rest = rest;
            // Blanks may part the cards of "As Ks Qh Jh", but "AA KK" could mean two things.
            let next = read_slot(rest.trim_start());
            if slot.card().is_some() && next.is_some_and(|(next, _)| next.card().is_some()) {
                self.rest = rest.trim_start();
            }
        }
        if slots.is_empty() {
            return Err(self.expected("hands as in AsKsQhJh, AA, AA@50, AxAyxy, $ds or random"));
        }
        if slots.len() > self.game.hole_cards() {
            return Err(Error::HandSize { game: self.game, cards: slots.len() });
        }
        let named: Vec<Card> = slots.iter().filter_map(|slot| slot.card()).collect();
        CardSet::distinct(&named)?;
        slots.resize(self.game.hole_cards(), Slot::ANY);
        Ok(Expression::Fits(Pattern(slots)))
    }
}

/// The weight that is written `50` or `50%`.
fn read_percent(text: &str) -> Option<u64> {
    let number = text.trim().strip_suffix('%').unwrap_or(text);
    weight::of_percent(number.trim().parse().ok()?)
}

/// The slot at the start of `text`, and the text after it.
fn read_slot(text: &str) -> Option<(Slot, &str)> {
    let after = |rest: &[u8]| &text[text.len() - rest.len()..];
    if let Some((card, rest)) = Notation::English.read(text.as_bytes()) {
        return Some((
            Slot { rank: Some(card.rank_index()), suit: Suit::Named(card.suit_index()) },
            after(rest),
        ));
    }
    let (rank, rest) = match Notation::English.read_rank(text.as_bytes()) {
        Some((rank, rest)) => (Some(rank), after(rest)),
        None => (None, text.strip_prefix('*').unwrap_or(text)),
    };
    match rest.chars().next().and_then(read_suit) {
        Some(suit) => Some((Slot { rank, suit }, &rest[1..])),
        None => (rest.len() < text.len()).then_some((Slot { rank, suit: Suit::Any }, rest)),
    }
}

fn read_suit(letter: char) -> Option<Suit> {
    let among = |letters: &str| letters.find(letter.to_ascii_lowercase()).map(|nth| nth as u8);
    among("cdhs").map(Suit::Named).or(among("wxyz").map(Suit::Variable))
}

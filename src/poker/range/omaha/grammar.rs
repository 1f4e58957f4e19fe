//! The text of an Omaha range, in the manner of ProPokerTools.
//!
//! ```text
//!   range   = term { "," term }
//!   term    = both [ "@" percent | ":" share ]
//!   both    = factor { ":" factor | "!" factor | macro }
//!   factor  = "!" factor | "(" both { "," both } ")" | macro | "random" | best | suffixed | word
//!   macro   = "$ds" | "$np" | ...
//!   best    = 15% | 5%-15%
//! ```

use super::best::best_classes;
use super::expression::{Expression, OmahaTerm};
use super::macros;
use super::pattern::{CardPattern, OmahaPattern};
use super::suffix::{IN_DOUBT, Suffixed, up_to_sign};
use super::word;
use crate::poker::range::Misread;
use crate::poker::range::best::{SHARE, band};
use crate::poker::range::doubts::{self, BareWeights};
use crate::poker::range::signs::{leads_to_percentage, split_number};
use crate::poker::range::weight::{self, FULL, Precedence};
use crate::poker::{CardSet, Error, Game, Notation};

/// The most parentheses and negations around a pattern.
const DEEPEST: usize = 32;
const WEIGHT: &str = "a weight from 0 to 100 as in AA@50, or from 0 to 1 as in AA:0.5";

/// What a text says.
pub(super) struct Terms<'a> {
    pub terms: Vec<OmahaTerm<'a>>,
    /// The text, with nothing in it that is in doubt.
    pub spelling: String,
    /// The refusal of the first word that has two readings, of which `terms` has the players'.
    pub doubt: Option<Error>,
}

/// With `by_letter`, a word that is in doubt is read as ProPokerTools reads it.
pub(super) fn read(text: &str, game: Game, by_letter: bool) -> Result<Terms<'_>, Misread> {
    let mut parser = OmahaParser { by_letter, ..OmahaParser::new(text, game, 0) };
    let terms = parser.terms().map_err(|error| Misread::before(parser.rest, error))?;
    parser.respell(0, "");
    // Beside a term that has no weight, `@1` would not be written for a share.
    let is_settled =
        terms.iter().any(|term| (term.weight, term.precedence) == (FULL, Precedence::Last))
            && !terms.iter().any(|term| (1..FULL / 100).contains(&term.weight));
    if !is_settled {
        parser.bare_weights.check()?;
    }
    let spelling = Vec::from_iter(parser.spelling.split_whitespace()).join(" ");
    Ok(Terms { terms, spelling, doubt: parser.doubt })
}

struct OmahaParser<'a> {
    game: Game,
    rest: &'a str,
    depth: usize,
    by_letter: bool,
    bare_weights: BareWeights,
    doubt: Option<Error>,
    /// The spelling so far, and the text that it has yet to take in.
    spelling: String,
    unspelt: &'a str,
}

impl<'a> OmahaParser<'a> {
    fn new(text: &'a str, game: Game, depth: usize) -> Self {
        Self {
            game,
            rest: text,
            depth,
            by_letter: false,
            bare_weights: BareWeights::default(),
            doubt: None,
            spelling: String::new(),
            unspelt: text,
        }
    }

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

    /// What has been read since the text that was left was `start`.
    fn since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.rest.len()]
    }

    /// Spells the last `len` bytes that were read as `other`.
    fn respell(&mut self, len: usize, other: &str) {
        let read = self.since(self.unspelt);
        self.spelling.extend([&read[..read.len() - len], other]);
        self.unspelt = self.rest;
    }

    fn expected(&self, what: &str) -> Error {
        word::expected(self.rest, what)
    }

    fn terms(&mut self) -> Result<Vec<OmahaTerm<'a>>, Error> {
        let mut terms = vec![self.term()?];
        while self.takes(",") {
            terms.push(self.term()?);
        }
        if !self.rest.is_empty() {
            return Err(self.expected("a comma for \"or\", a colon for \"and\" or ! for \"not\""));
        }
        Ok(terms)
    }

    fn term(&mut self) -> Result<OmahaTerm<'a>, Error> {
        self.refuse_short_hand()?;
        let start = self.rest.trim_start();
        let expression = self.both()?;
        let hands = self.since(start).trim_end();
        let precedence = if self.takes("@") { Precedence::Largest } else { Precedence::Last };
        if precedence == Precedence::Last && !self.takes(":") {
            return Ok(OmahaTerm { typed: hands, expression, weight: FULL, precedence });
        }
        let (number, _, rest) =
            split_number(self.rest.trim_start()).ok_or_else(|| self.expected(WEIGHT))?;
        let weight = match precedence {
            Precedence::Largest => weight::of_percent(number.value),
            Precedence::Last => weight::of_share(number.value),
        };
        let weight = weight.ok_or_else(|| self.expected(WEIGHT))?;
        self.rest = rest;
        let typed = self.since(start);
        if precedence == Precedence::Largest && self.bare_weights.add(typed, hands, number) {
            self.respell(0, "%");
        }
        Self::refuse_decimal_comma(typed, rest)?;
        Ok(OmahaTerm { typed, expression, weight, precedence })
    }

    /// `rest` is the text after what was `typed`.
    fn refuse_decimal_comma(typed: &str, rest: &str) -> Result<(), Error> {
        let doubt = rest.strip_prefix(',').and_then(|after| doubts::decimal_comma(typed, after));
        doubt.map_or(Ok(()), Err)
    }

    /// Too few cards with nothing beside them are more likely a hand of another game than a range.
    fn refuse_short_hand(&self) -> Result<(), Error> {
        let (cards, rest) = leading_cards(self.rest);
        let is_alone = || rest.is_empty() || rest.starts_with([',', '@']) || starts_a_weight(rest);
        if (1..self.game.hole_cards()).contains(&cards.len()) && is_alone() {
            return Err(Error::HandSize { game: self.game, cards: cards.len() });
        }
        Ok(())
    }

    fn both(&mut self) -> Result<Expression, Error> {
        let start = self.rest.trim_start();
        let first = self.factor()?;
        let mut filters = Vec::new();
        // "!" and a macro both join two factors and start the second.
        while !starts_a_weight(self.rest) && self.takes(":")
            || self.rest.starts_with('!')
            || macros::read_hands(self.rest).is_some()
        {
            let filter = self.factor()?;
            if let (Expression::Hand(_), Expression::Best(_)) = (&first, &filter) {
                let advice = "a weight in percent after @, since a colon before 15% means \"and\"";
                return Err(word::expected(start, advice));
            }
            filters.push(filter);
        }
        let typed = self.since(start);
        Self::refuse_decimal_comma(typed.rsplit([':', '!']).next().unwrap_or(typed), self.rest)?;
        Ok(if filters.is_empty() { first } else { Expression::AllOf(Box::new(first), filters) })
    }

    fn factor(&mut self) -> Result<Expression, Error> {
        if self.takes("!") {
            return Ok(Expression::Not(Box::new(self.nested(Self::factor)?)));
        }
        if self.takes("(") {
            return self.nested(Self::rest_of_parentheses);
        }
        if let Some(hand) = self.whole_hand() {
            return Ok(Expression::Hand(hand));
        }
        if self.takes("random") || self.takes("any") {
            return Ok(self.filled_up(Vec::new()));
        }
        if let Some((meaning, rest)) = macros::read_hands(self.rest) {
            self.rest = rest;
            return OmahaParser::new(meaning, self.game, 0).factor();
        }
        if starts_a_share(self.rest) {
            return self.best_hands();
        }
        match Suffixed::of(up_to_sign(self.rest)) {
            Some(word) => self.suffixed(word),
            None => self.word(),
        }
    }

    /// Takes a word that names every card, which is what long lists are made of.
    fn whole_hand(&mut self) -> Option<CardSet> {
        let (cards, rest) = leading_cards(self.rest);
        let is_whole_word = rest.is_empty() || rest.starts_with([',', ':', '@', '!', ')']);
        (is_whole_word && cards.len() == self.game.hole_cards()).then(|| {
            self.rest = rest;
            cards
        })
    }

    /// `15%` or `5%-15%`.
    fn best_hands(&mut self) -> Result<Expression, Error> {
        let start = self.rest;
        let no_share = || word::expected(start, SHARE);
        let (first, _, rest) = split_number(start).ok_or_else(no_share)?;
        self.rest = rest;
        let mut other_end = 0.0;
        if self.takes("-") {
            let number = split_number(self.rest.trim_start()).filter(|(end, ..)| end.is_percent);
            let (end, _, rest) = number.ok_or_else(no_share)?;
            (other_end, self.rest) = (end.value, rest);
        }
        if self.takes("6h") {
            let why = "it without 6h, since ProPokerTools' order for six players is not available";
            return Err(word::expected(start, why));
        }
        let percents = band(first.value, other_end).ok_or_else(no_share)?;
        Ok(Expression::Best(best_classes(percents, self.game)?))
    }

    fn suffixed(&mut self, word: Suffixed) -> Result<Expression, Error> {
        let typed = up_to_sign(self.rest);
        let [players, letters] = [word.as_players_mean(), word.letter_by_letter()];
        if !word.is_shorthand() {
            self.doubt
                .get_or_insert_with(|| doubts::refusal(typed, IN_DOUBT, [&players, &letters]));
        }
        let meaning = match self.depth {
            _ if self.by_letter && !word.is_shorthand() => letters,
            0 => players,
            _ => format!("({players})"),
        };
        self.rest = &self.rest[typed.len()..];
        if self.rest.trim_start().starts_with(['+', '-']) {
            return Err(self.expected("a span of ranks alone and then its shape, as in QQ+:$ds"));
        }
        self.respell(typed.len(), &meaning);
        OmahaParser::new(&meaning, self.game, self.depth).both()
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

    fn word(&mut self) -> Result<Expression, Error> {
        let (mut patterns, rest) = word::read(self.rest, self.game)?;
        self.rest = rest;
        Ok(match patterns.len() {
            1 => self.filled_up(patterns.remove(0)),
            _ => {
                Expression::AnyOf(patterns.into_iter().map(|cards| self.filled_up(cards)).collect())
            }
        })
    }

    fn filled_up(&self, mut cards: Vec<CardPattern>) -> Expression {
        cards.resize(self.game.hole_cards(), CardPattern::ANY);
        let pattern = OmahaPattern(cards);
        pattern.class().map_or(Expression::Fits(pattern), Expression::Class)
    }
}

/// The different cards at the start of `text`, and the text after them and any blanks.
fn leading_cards(text: &str) -> (CardSet, &str) {
    let (mut cards, mut rest) = (CardSet::EMPTY, text.trim_start());
    while let Some((card, after)) = Notation::English.read(rest.as_bytes())
        && !cards.contains(card)
    {
        cards = cards | card.into();
        rest = rest[rest.len() - after.len()..].trim_start();
    }
    (cards, rest)
}

/// Whether `text` starts with a share of all hands, as in `15%` or `5-15%`.
fn starts_a_share(text: &str) -> bool {
    split_number(text)
        .is_some_and(|(number, _, rest)| number.is_percent || leads_to_percentage(rest))
}

/// Whether `text` starts with a colon and a weight, which is neither a rank nor a share of all hands.
fn starts_a_weight(text: &str) -> bool {
    let after = text.trim_start().strip_prefix(':').map_or("", str::trim_start);
    let Some((number, digits, rest)) = split_number(after) else { return false };
    let is_no_rank = digits.starts_with(['0', '1']) && !digits.starts_with("10");
    let is_share = number.is_percent || leads_to_percentage(rest);
    (is_no_rank || digits.contains(['.', 'e', 'E'])) && !is_share
}

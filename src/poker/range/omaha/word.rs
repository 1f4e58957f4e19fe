//! One word of an Omaha range, and the patterns that it stands for.
//!
//! ```text
//!   word    = pattern [ "+" | "-" [ pattern ] ]
//!   pattern = { card | list | "{" { card | list } "}" }     in braces, no two cards are a pair
//!   list    = "[" word { "," word } "]" [ suit ]            each word is one card, or a span
//!   card    = ( rank | "*" | "R" | "$B" ) [ suit ] | suit
//! ```

use super::card::{has_stray_variable, read_card, read_suit};
use super::lists::{Patterns, add_to_list, followed_by};
use super::macros;
use super::pattern::{CardPattern, Wanted};
use super::span::{self, OpenEnd};
use super::suffix::{Suffixed, check_shorthand, up_to_sign};
use crate::poker::{Card, CardSet, Error, Game, Notation};

const HANDS: &str =
    "hands as in AsKsQhJh, AA, QQ+, JT98-8765, AxAyxy, RROO, A[2-4], $ds, 15% or random";
const SPAN: &str = "a span whose ranks move in step, as in QQ+, JT98-8765 or AK-AT";
const LIST: &str = "a list of single cards or of spans, as in [A,K], [As,Kh,2-4] or [KK-TT]";

/// The patterns of the word at the start of `text`, and the text after it.
pub(super) fn read(text: &str, game: Game) -> Result<(Patterns, &str), Error> {
    let mut reader = WordReader { rest: text, game, is_in_list: false };
    Ok((reader.word()?, reader.rest))
}

/// The refusal of the text that is left.
pub(super) fn expected(rest: &str, what: &str) -> Error {
    let found: String = rest.chars().take_while(|&sign| sign != '\n').take(20).collect();
    Error::Notation(if found.is_empty() {
        format!("the range ends too soon; expected {what}")
    } else {
        let found = found.strip_suffix(',').filter(|found| !found.is_empty()).unwrap_or(&found);
        format!("{found:?} is not part of an Omaha range; expected {what}")
    })
}

struct WordReader<'a> {
    rest: &'a str,
    game: Game,
    is_in_list: bool,
}

impl<'a> WordReader<'a> {
    /// Passes `sign`, and the blanks on both sides of it, if it comes next.
    fn takes(&mut self, sign: char) -> bool {
        let after = self.rest.trim_start().strip_prefix(sign);
        self.rest = after.map_or(self.rest, str::trim_start);
        after.is_some()
    }

    fn since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.rest.len()]
    }

    fn word(&mut self) -> Result<Patterns, Error> {
        let start = self.rest;
        let first = self.pattern()?;
        let typed = self.since(start);
        let open_end = if self.takes('+') {
            Some(OpenEnd::Up)
        } else if !self.takes('-') {
            return Ok(first);
        } else if read_card(self.rest).is_some() || self.rest.starts_with(['[', '{']) {
            None
        } else {
            Some(OpenEnd::Down)
        };
        let no_span = || expected(start, SPAN);
        let [first] = &first[..] else { return Err(no_span()) };
        let last = match open_end {
            Some(end) => {
                end.check_has_one_reading(first, typed)?;
                end.last(first)
            }
            None if Suffixed::of(up_to_sign(self.rest)).is_some() => None,
            None => <[_; 1]>::try_from(self.pattern()?).ok().map(|[last]| last),
        };
        last.and_then(|last| span::between(first, &last)).ok_or_else(no_span)
    }

    fn pattern(&mut self) -> Result<Patterns, Error> {
        let start = self.rest;
        let mut patterns = vec![Vec::new()];
        self.add_cards(&mut patterns, None)?;
        // Each pair of braces has a card, and the last is beyond any hand.
        for number in 0..=self.game.hole_cards() as u8 {
            let opening = self.rest;
            let Some(inside) = opening.strip_prefix('{').filter(|_| !self.is_in_list) else {
                break;
            };
            self.rest = inside;
            self.add_cards(&mut patterns, Some(number))?;
            let after = self.rest.strip_prefix('}').filter(|_| self.rest.len() < inside.len());
            let in_braces = "cards of different ranks in braces, as in A{$W$W}";
            self.rest = after.ok_or_else(|| expected(opening, in_braces))?;
            self.add_cards(&mut patterns, None)?;
        }
        self.check(&patterns, start)?;
        Ok(patterns)
    }

    /// Adds the cards and lists that come next to each of `patterns`.
    fn add_cards(&mut self, patterns: &mut Patterns, braces: Option<u8>) -> Result<(), Error> {
        loop {
            let next = if let Some((card, rest)) = read_card(self.rest) {
                // Blanks may part the cards of "As Ks Qh Jh", but "AA KK" could mean two things.
                let next_card = Notation::English.read(rest.trim_start().as_bytes());
                self.rest =
                    if card.card().and(next_card).is_some() { rest.trim_start() } else { rest };
                if let [only] = &mut patterns[..] {
                    only.push(CardPattern { braces, ..card });
                    continue;
                }
                vec![vec![card]]
            } else if self.rest.starts_with('[') && !self.is_in_list {
                self.list()?
            } else {
                return Ok(());
            };
            *patterns = followed_by(patterns, &next, braces)?;
            self.check_size(patterns)?;
        }
    }

    fn list(&mut self) -> Result<Patterns, Error> {
        let opening = self.rest;
        let mut list = Patterns::new();
        self.is_in_list = true;
        let mut has_more = self.takes('[');
        while has_more {
            let start = self.rest;
            let item = self.word()?;
            // Other tools read `[AKQ]` as one card.
            if item[0].len() > 1 && !self.since(start).contains(['+', '-']) {
                return Err(expected(opening, LIST));
            }
            item.into_iter().try_for_each(|pattern| add_to_list(&mut list, pattern))?;
            has_more = self.takes(',');
        }
        self.is_in_list = false;
        self.rest =
            self.rest.trim_start().strip_prefix(']').ok_or_else(|| expected(opening, LIST))?;
        let is_of_ranks =
            |pattern: &Vec<_>| matches!(pattern[..], [CardPattern { suit: Wanted::ANY, .. }]);
        if let Some((suit, rest)) = read_suit(self.rest).filter(|_| list.iter().all(is_of_ranks)) {
            list.iter_mut().for_each(|pattern| pattern[0].suit = suit);
            self.rest = rest;
        }
        Ok(list)
    }

    /// Refuses the `patterns` that were read from `start` on, if they are more likely a slip.
    fn check(&self, patterns: &Patterns, start: &'a str) -> Result<(), Error> {
        let typed = self.since(start);
        if self.rest.starts_with('$') && macros::read_hands(self.rest).is_none() {
            return Err(expected(self.rest, &macros::known()));
        } else if typed.is_empty() {
            return Err(expected(start, HANDS));
        } else if self.rest.starts_with(char::is_alphabetic) || has_stray_variable(typed) {
            let letters = "ranks, the suits c d h s, or variables: w x y z for suits, and R O N P, \
                           with R among them, for ranks";
            return Err(expected(start, letters));
        }
        check_shorthand(typed)?;
        self.check_size(patterns)?;
        if let [cards] = &patterns[..] {
            let named: Vec<Card> = cards.iter().filter_map(|card| card.card()).collect();
            CardSet::distinct(&named)?;
        }
        Ok(())
    }

    fn check_size(&self, patterns: &Patterns) -> Result<(), Error> {
        match patterns.iter().map(Vec::len).find(|&cards| cards > self.game.hole_cards()) {
            Some(cards) => Err(Error::HandSize { game: self.game, cards }),
            None => Ok(()),
        }
    }
}

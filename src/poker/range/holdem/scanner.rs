//! The text of a range, sign by sign.

use crate::poker::range::doubts::QUOTED;
use crate::poker::range::signs::{Number, is_gap, plain, split_number};
use crate::poker::{Error, Notation};

/// A place in the text, and a tidy copy of all before it: without blanks, and with plain dashes.
pub(super) struct Scanner<'a> {
    rest: &'a str,
    pub tidy: String,
}

pub(super) fn is_separator(c: char) -> bool {
    is_gap(c) || matches!(c, ',' | ';')
}

fn ends_a_word(c: char) -> bool {
    is_separator(c)
        || matches!(plain(c), '+' | '-' | ':' | '@' | '!' | '(' | ')' | '[' | ']' | '{' | '}')
}

fn is_one_card(word: &str) -> bool {
    matches!(Notation::English.read(word.as_bytes()), Some((_, [])))
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, tidy: String::with_capacity(text.len()) }
    }

    /// The text still to read.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// The same, from its next sign on.
    pub fn ahead(&self) -> &'a str {
        self.rest.trim_start_matches(is_gap)
    }

    /// Passes `sign` if it comes next.
    pub fn eat(&mut self, sign: char) -> bool {
        let Some(rest) = self.ahead().strip_prefix(|c| plain(c) == sign) else { return false };
        self.rest = rest;
        self.tidy.push(sign);
        true
    }

    /// Passes blanks, commas and semicolons, and returns them.
    pub fn separators(&mut self) -> &'a str {
        let (passed, rest) = self.rest.split_at(self.end_of(|c| !is_separator(c)));
        self.rest = rest;
        passed
    }

    /// Whether a word comes next.
    pub fn is_at_word(&self) -> bool {
        self.ahead().starts_with(|c| !ends_a_word(c))
    }

    /// The next word. Two single cards make one, though blanks part them, or in brackets a comma.
    pub fn word(&mut self, is_in_brackets: bool) -> &str {
        let start = self.tidy.len();
        self.take_word();
        if is_one_card(&self.tidy[start..]) {
            if is_in_brackets {
                self.separators();
                self.rest = self.rest.strip_prefix("][").unwrap_or(self.rest);
            }
            self.take_word();
        }
        &self.tidy[start..]
    }

    fn take_word(&mut self) {
        self.rest = self.ahead();
        self.take(self.end_of(ends_a_word));
    }

    /// The number that comes next, if `accept` takes it with the text that follows it.
    pub fn number_if(&mut self, accept: impl FnOnce(Number, &str) -> bool) -> Option<Number> {
        let ahead = self.ahead();
        let (number, digits, after) = split_number(ahead)?;
        if !accept(number, after) {
            return None;
        }
        self.tidy.push_str(digits);
        self.tidy.extend(number.is_percent.then_some('%'));
        self.rest = after;
        Some(number)
    }

    pub fn number(&mut self) -> Option<Number> {
        self.number_if(|_, _| true)
    }

    fn end_of(&self, is_past: impl Fn(char) -> bool) -> usize {
        self.rest.find(is_past).unwrap_or(self.rest.len())
    }

    fn take(&mut self, len: usize) {
        let (taken, rest) = self.rest.split_at(len);
        self.tidy.push_str(taken);
        self.rest = rest;
    }

    /// The error for what has been read from `start` of the tidy copy on, and what clings to it.
    pub fn misread(&self, start: usize, expected: &str) -> Error {
        let clinging = &self.rest[..self.end_of(is_separator)];
        let token: String =
            self.tidy[start..].chars().chain(clinging.chars()).take(QUOTED).collect();
        Error::Notation(format!("{token:?} is not part of a range; expected {expected}"))
    }
}

/// Whether `text` starts with a colon, and then with what can only be hands.
pub(super) fn leads_to_hands(text: &str) -> bool {
    let Some(after) = text.trim_start_matches(is_gap).strip_prefix(':') else { return false };
    match split_number(after.trim_start_matches(is_gap)) {
        Some((.., rest)) => rest.starts_with(|c| !ends_a_word(c) || matches!(plain(c), '+' | '-')),
        None => !after.trim_start_matches(is_separator).is_empty(),
    }
}

/// Whether `text`, which follows a `[`, is a number and a `]`.
pub(super) fn is_weight_tag(text: &str) -> bool {
    let number = split_number(text.trim_start_matches(is_gap));
    number.is_some_and(|(.., after)| after.trim_start_matches(is_gap).starts_with(']'))
}

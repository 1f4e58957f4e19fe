//! The grammar of ranges, which takes in what the usual tools export.
//!
//! ```text
//!   list    = { item }                          with commas, semicolons or blanks between
//!   item    = "[" 35 "]" list "[/" 35 "]"       a weight in percent
//!           | term { "!" term } [ weight ]      the first term's hands, but for the others'
//!   weight  = ":" 0.35 | ":" 35% | "@" 35
//!   term    = [ 0.35 | 35% ] "(" list ")" | "{" list "}" | "[" list "]"
//!           | 15% | 5%-15%                      the best hands, or the band between
//!           | pattern [ "+" | "-" [ pattern ] ] | "random"
//! ```
//!
//! Weights that nest multiply. A hand that is named twice keeps its last weight.

use super::best::best_hands;
use super::combo::{COMBOS, Combo, all_pairs, pair_index};
use super::pattern::{Pattern, Ranks, Suits};
use super::scanner::{Number, Scanner, is_weight_tag, leads_to_percentage};
use super::weight::{self, FULL};
use crate::poker::{Card, CardSet, Error, Game, Notation};

/// The most brackets that may be open at once.
const DEEPEST: usize = 16;
const HANDS: &str =
    "hands as in AhKh, AKs, AKo, AK, 77+, A2s+, 99-22, AQs-A8s, JTs-76s, A*, 15% or random";
const WEIGHT: &str = "a weight from 0 to 1 as in JTo:0.2, or from 0 to 100 as in QQ@50";

/// What a text means.
pub(super) struct Reading {
    /// In the order of their cards, each once. Some may weigh nothing.
    pub combos: Vec<Combo>,
    /// The text, tidied.
    pub text: String,
    pub warnings: Vec<String>,
}

pub(super) fn read(text: &str, game: Game) -> Result<Reading, Error> {
    let scanner = Scanner::new(text);
    let mut parser = Parser { scanner, game, open: Vec::new(), warnings: Vec::new() };
    let combos = parser.list()?;
    let Parser { scanner, warnings, .. } = parser;
    if !scanner.rest().is_empty() {
        return Err(scanner.misread(scanner.tidy.len(), "a bracket to open before it closes"));
    }
    Ok(Reading { combos, text: scanner.tidy, warnings })
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    game: Game,
    /// What closes each bracket that is open. For a weight in brackets, that is `/`.
    open: Vec<char>,
    warnings: Vec<String>,
}

impl Parser<'_> {
    fn list(&mut self) -> Result<Vec<Combo>, Error> {
        let mut combos = Vec::new();
        self.scanner.separators();
        while !self.is_at_end_of_list() {
            let start = self.position();
            let item = self.item()?;
            if combos.is_empty() {
                combos = item;
            } else {
                combos.extend(item);
            }
            if combos.len() > 2 * COMBOS {
                keep_last_weights(&mut combos);
            }
            self.pass_to_next_item(start)?;
        }
        keep_last_weights(&mut combos);
        Ok(combos)
    }

    fn is_at_end_of_list(&self) -> bool {
        let ahead = self.scanner.ahead();
        ahead.is_empty() || ahead.starts_with([')', '}', ']']) || ahead.starts_with("[/")
    }

    /// Passes what parts the item that began at `start` from the next.
    fn pass_to_next_item(&mut self, start: usize) -> Result<(), Error> {
        let separators = self.scanner.separators();
        if self.is_at_end_of_list() {
            return Ok(());
        }
        if separators.is_empty() && !self.scanner.tidy.ends_with(']') {
            return Err(self.scanner.misread(start, HANDS));
        }
        // In `AKs 50%`, the number could be a weight as well as the better half of all hands.
        let is_share = |number: Number, after: &str| number.is_percent && !opens_group(after);
        if !separators.contains([',', ';'])
            && Scanner::new(self.scanner.rest()).number_if(is_share).is_some()
        {
            let expected = "a colon before a weight, or a comma before a share of all hands";
            return Err(self.scanner.misread(self.position(), expected));
        }
        self.scanner.tidy.push(',');
        Ok(())
    }

    fn item(&mut self) -> Result<Vec<Combo>, Error> {
        let start = self.position();
        if self.scanner.ahead().strip_prefix('[').is_some_and(is_weight_tag) {
            return self.tagged_list();
        }
        let mut combos = self.term()?;
        while self.scanner.eat('!') {
            let mut is_left_out = [false; COMBOS];
            for combo in self.term()? {
                is_left_out[pair_index(combo.cards)] = combo.weight > 0;
            }
            combos.retain(|combo| !is_left_out[pair_index(combo.cards)]);
        }
        let is_in_percent = self.scanner.eat('@');
        if is_in_percent || self.scanner.eat(':') {
            let number =
                self.scanner.number().ok_or_else(|| self.scanner.misread(start, WEIGHT))?;
            self.weigh(&mut combos, number, is_in_percent, start)?;
            self.warn_of_weight(number, is_in_percent, start);
        }
        Ok(combos)
    }

    /// `[35]AKo,T9s[/35]`
    fn tagged_list(&mut self) -> Result<Vec<Combo>, Error> {
        const CLOSED: &str = "a weight that is closed as it is opened, as in [35]AKo[/35]";

        let start = self.position();
        self.scanner.eat('[');
        let number = self.scanner.number().ok_or_else(|| self.scanner.misread(start, CLOSED))?;
        self.scanner.eat(']');
        let mut combos = self.inner_list('/', start)?;
        let is_closed = self.scanner.eat('[')
            && self.scanner.eat('/')
            && self.scanner.number().is_none_or(|again| again.value == number.value)
            && self.scanner.eat(']');
        if !is_closed {
            return Err(self.scanner.misread(start, CLOSED));
        }
        self.weigh(&mut combos, number, true, start)?;
        Ok(combos)
    }

    fn inner_list(&mut self, closer: char, start: usize) -> Result<Vec<Combo>, Error> {
        if self.open.len() == DEEPEST {
            return Err(self.scanner.misread(start, &format!("at most {DEEPEST} open brackets")));
        }
        self.open.push(closer);
        let combos = self.list()?;
        self.open.pop();
        Ok(combos)
    }

    fn term(&mut self) -> Result<Vec<Combo>, Error> {
        let start = self.position();
        for (opener, closer) in [('(', ')'), ('{', '}'), ('[', ']')] {
            if self.scanner.eat(opener) {
                return self.rest_of_group(closer, start);
            }
        }
        // A bare number with a blank after it is a hand, as in `99 (AK)`.
        let is_weight = |number: Number, after: &str| {
            if number.is_percent { opens_group(after) } else { after.starts_with('(') }
        };
        if let Some(number) = self.scanner.number_if(is_weight) {
            self.scanner.eat('(');
            let mut combos = self.rest_of_group(')', start)?;
            self.weigh(&mut combos, number, false, start)?;
            return Ok(combos);
        }
        let is_share =
            |number: Number, after: &str| number.is_percent || leads_to_percentage(after);
        match self.scanner.number_if(is_share) {
            Some(number) => self.band(number, start),
            None => self.patterns(),
        }
    }

    fn rest_of_group(&mut self, closer: char, start: usize) -> Result<Vec<Combo>, Error> {
        let combos = self.inner_list(closer, start)?;
        if !self.scanner.eat(closer) {
            return Err(self.scanner.misread(start, &format!("a closing {closer}")));
        }
        Ok(combos)
    }

    /// `15%`, or the rest of `5%-15%`.
    fn band(&mut self, first: Number, start: usize) -> Result<Vec<Combo>, Error> {
        let other_end = if self.scanner.eat('-') {
            self.scanner.number_if(|number, _| number.is_percent).map(|number| number.value)
        } else {
            Some(0.0)
        };
        let is_share = |percent: &f64| (0.0..=100.0).contains(percent);
        let Some(other_end) = other_end.filter(|end| is_share(end) && is_share(&first.value))
        else {
            return Err(self.scanner.misread(start, "a share of all hands, as in 15% or 5%-15%"));
        };
        let percents = first.value.min(other_end)..first.value.max(other_end);
        Ok(best_hands(percents, self.game).map(|cards| Combo::new(cards, FULL)).collect())
    }

    /// A pattern, a span of them, or every hand.
    fn patterns(&mut self) -> Result<Vec<Combo>, Error> {
        let start = self.position();
        let deck = self.game.deck();
        let mut combos = Vec::new();
        let mut add = |cards| {
            let combo = Combo::new(cards, FULL);
            if (combo.set - deck).is_empty() {
                combos.push(combo);
            }
        };
        let word = self.scanner.word(self.open.last() == Some(&']'));
        if ["random", "any", "*"].iter().any(|all| word.eq_ignore_ascii_case(all)) {
            all_pairs().for_each(add);
            return Ok(combos);
        }
        let first = Pattern::read(word);
        let first = self.checked(first, start)?;
        match self.end_of_span(first, start)? {
            None => first.for_each_hand(add),
            Some(last) => {
                let span = first.span(last).ok_or_else(|| self.scanner.misread(start, HANDS))?;
                span.for_each(|pattern| pattern.for_each_hand(&mut add));
            }
        }
        if combos.is_empty() {
            return Err(self.scanner.misread(start, HANDS));
        }
        self.warn_of_pattern(first, start);
        Ok(combos)
    }

    /// The pattern that a `+` or a `-` after `first` leads to.
    fn end_of_span(&mut self, first: Pattern, start: usize) -> Result<Option<Pattern>, Error> {
        let last = if self.scanner.eat('+') {
            first.highest()
        } else if !self.scanner.eat('-') {
            return Ok(None);
        } else if self.scanner.is_at_word() {
            let last = Pattern::read(self.scanner.word(false));
            Some(self.checked(last, start)?)
        } else {
            first.lowest()
        };
        last.map(Some).ok_or_else(|| self.scanner.misread(start, HANDS))
    }

    /// Refuses a word that is no pattern, names a card twice, or names a rank that the game lacks.
    fn checked(&self, pattern: Option<Pattern>, start: usize) -> Result<Pattern, Error> {
        let pattern = pattern.ok_or_else(|| self.scanner.misread(start, HANDS))?;
        if let Ranks::Both { high, low } = pattern.ranks
            && let Suits::Named([Some(one), Some(other)]) = pattern.suits
        {
            CardSet::distinct(&[Card::from_indices(high, one), Card::from_indices(low, other)])?;
        }
        let is_lacking = |rank| !self.game.deck().contains(Card::from_indices(rank, 0));
        if pattern.lowest_rank().is_some_and(is_lacking) {
            return Err(self
                .scanner
                .misread(start, "ranks from 6 up, as short deck has no others"));
        }
        Ok(pattern)
    }

    fn weigh(
        &self,
        combos: &mut [Combo],
        number: Number,
        is_in_percent: bool,
        start: usize,
    ) -> Result<(), Error> {
        let factor = if is_in_percent || number.is_percent {
            weight::of_percent(number.value)
        } else {
            weight::of_share(number.value)
        };
        let misread = || self.scanner.misread(start, WEIGHT);
        let factor = factor.ok_or_else(misread)?;
        for combo in combos {
            combo.weight = weight::product(combo.weight, factor).ok_or_else(misread)?;
        }
        Ok(())
    }

    /// Other tools read `65s+` and `Kx` otherwise.
    fn warn_of_pattern(&mut self, pattern: Pattern, start: usize) {
        let typed = &self.scanner.tidy[start..];
        let letter = |rank| Notation::English.rank_letter(rank);
        let suits = match pattern.suits {
            Suits::Same => "s",
            Suits::Different => "o",
            Suits::Named([None, None]) => "",
            Suits::Named(_) => return,
        };
        let warning = match pattern.ranks {
            Ranks::Both { high, low } if high == low + 1 && typed.ends_with('+') => {
                if letter(high) == 'A' {
                    return;
                }
                let hand = format!("{}{}{suits}", letter(high), letter(low));
                format!(
                    "{typed} is only {hand}; for the connectors above too, write AK{suits}-{hand}"
                )
            }
            Ranks::WithLower(rank) if suits.is_empty() || letter(rank) != 'A' => {
                let rank = letter(rank);
                format!("{typed} is {rank}2{suits}+; for any second card, write {rank}*{suits}")
            }
            _ => return,
        };
        self.warn(warning);
    }

    /// Other tools read `@0.25` as a quarter, and much of the world reads `:0,25` so.
    fn warn_of_weight(&mut self, number: Number, is_in_percent: bool, start: usize) {
        let typed = &self.scanner.tidy[start..];
        let value = number.value;
        if is_in_percent && !number.is_percent && value > 0.0 && value <= 1.0 {
            let other = typed.rsplit_once('@').map_or(typed, |(hands, _)| hands);
            self.warn(format!(
                "{typed} is a weight of {value}%; for a weight of {value}, write {other}:{value}"
            ));
        } else if typed.ends_with(":0")
            && let [b',', tens @ b'2'..=b'9', ones @ b'2'..=b'9', ..] =
                *self.scanner.rest().as_bytes()
        {
            let digits = String::from_iter([tens, ones].map(char::from));
            self.warn(format!(
                "{typed},{digits} is no weight and then the hand {digits}; for one weight, write {typed}.{digits}"
            ));
        }
    }

    fn warn(&mut self, warning: String) {
        /// More would only bury the result.
        const MOST: usize = 8;

        if self.warnings.len() < MOST && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn position(&self) -> usize {
        self.scanner.tidy.len()
    }
}

fn opens_group(text: &str) -> bool {
    text.trim_start().starts_with('(')
}

/// Puts `combos` in the order of their cards, each once, with the last of its weights.
pub(super) fn keep_last_weights(combos: &mut Vec<Combo>) {
    combos.sort_by_key(|combo| pair_index(combo.cards));
    combos.dedup_by(|later, kept| {
        let is_the_same = later.set == kept.set;
        if is_the_same {
            kept.weight = later.weight;
        }
        is_the_same
    });
}

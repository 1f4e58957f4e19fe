//! The lists, groups and weights of a range of two cards.

use super::pattern::TwoCardPattern;
use super::scanner::{Scanner, is_weight_tag, leads_to_hands};
use crate::poker::range::combo::{COMBOS, Combo, pair_index};
use crate::poker::range::doubts::{self, BareWeights};
use crate::poker::range::signs::{Number, leads_to_percentage, split_number};
use crate::poker::range::weight::{self, Precedence};
use crate::poker::{Error, Game};

/// The most brackets that may be open at once.
const DEEPEST: usize = 16;
pub(super) const HANDS: &str =
    "hands as in AhKh, AKs, AKo, AK, 77+, A2s+, 99-22, AQs-A8s, JTs-76s, A*, 15% or random";
const WEIGHT: &str = "a weight from 0 to 1 as in JTo:0.2, or from 0 to 100 as in QQ@50";

/// A hand of a list, and what its weight does to an earlier one.
pub(super) type Named = (Combo, Precedence);

pub(super) struct HoldemParser<'a> {
    pub scanner: Scanner<'a>,
    pub game: Game,
    /// What closes each bracket that is open. For a weight in brackets, that is `/`.
    pub open: Vec<char>,
    pub bare_weights: BareWeights,
    /// Whether `65s+` goes up to `AKs`, as in some tools, and the refusal of the first such term.
    pub connectors_climb: bool,
    pub connector: Option<Error>,
}

impl<'a> HoldemParser<'a> {
    pub fn new(text: &'a str, game: Game, connectors_climb: bool) -> Self {
        let (scanner, bare_weights) = (Scanner::new(text), BareWeights::default());
        Self { scanner, game, open: Vec::new(), bare_weights, connectors_climb, connector: None }
    }

    pub fn whole(&mut self) -> Result<Vec<Combo>, Error> {
        let named = self.list()?;
        if !self.scanner.rest().is_empty() {
            let expected = "a bracket to open before it closes";
            return Err(self.scanner.misread(self.position(), expected));
        }
        Ok(named.into_iter().map(|(combo, _)| combo).filter(|combo| combo.weight > 0).collect())
    }

    /// In the order of their cards, each once. Some may weigh nothing.
    fn list(&mut self) -> Result<Vec<Named>, Error> {
        let mut list = Vec::new();
        let mut prefix = None;
        self.scanner.separators();
        while !self.is_at_end_of_list() {
            prefix = self.weight_before(prefix.is_some())?.or(prefix);
            let start = self.position();
            let mut item = self.item()?;
            if let Some(percent) = prefix {
                self.weigh(&mut item, percent, true, start)?;
            }
            if !add(&mut list, item) {
                return Err(doubts::does_nothing(&self.scanner.tidy[start..]));
            }
            self.pass_to_next_item(start)?;
        }
        Ok(list)
    }

    /// The `40:` of `40:99,AJs`. In `99:75` the weight could be either number, unless the list
    /// `has_such` weights or is in Equilab's braces.
    fn weight_before(&mut self, has_such: bool) -> Result<Option<Number>, Error> {
        let is_a_hand = |text: &str| TwoCardPattern::read(text).is_some();
        let Some((number, digits, after)) = split_number(self.scanner.ahead()) else {
            return Ok(None);
        };
        let next = after.trim_start().strip_prefix(':').map(str::trim_start).map(split_number);
        let is_weight = match next {
            _ if number.is_percent => false,
            Some(_) if !is_a_hand(digits) || leads_to_hands(after) => true,
            Some(Some((Number { is_percent: false, .. }, hand, _))) if is_a_hand(hand) => {
                if !has_such && self.open.last() != Some(&'}') {
                    let spellings =
                        [&format!("{digits}:{hand}%")[..], &format!("{hand}:{digits}%")];
                    let could_be = "a hand and its weight in either order";
                    return Err(doubts::refusal(&format!("{digits}:{hand}"), could_be, spellings));
                }
                true
            }
            _ => false,
        };
        if !is_weight {
            return Ok(None);
        }
        self.scanner.number();
        self.scanner.eat(':');
        self.bare_weights.add(&format!("{digits}:HANDS"), "HANDS", number);
        Ok(Some(number))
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
        match doubts::decimal_comma(&self.scanner.tidy[start..], self.scanner.rest()) {
            Some(doubt) if separators == "," => return Err(doubt),
            Some(_) => self.scanner.tidy.push_str(", "),
            None => self.scanner.tidy.push(','),
        }
        Ok(())
    }

    fn item(&mut self) -> Result<Vec<Named>, Error> {
        let start = self.position();
        if self.scanner.ahead().strip_prefix('[').is_some_and(is_weight_tag) {
            return self.tagged_list();
        }
        let mut combos = self.term()?;
        while self.scanner.eat('!') {
            let mut is_left_out = [false; COMBOS];
            for (combo, _) in self.term()? {
                is_left_out[pair_index(combo.cards)] = combo.weight > 0;
            }
            combos.retain(|(combo, _)| !is_left_out[pair_index(combo.cards)]);
        }
        let end_of_hands = self.position();
        let is_in_percent = self.scanner.eat('@');
        if is_in_percent || self.scanner.eat(':') {
            let number =
                self.scanner.number().ok_or_else(|| self.scanner.misread(start, WEIGHT))?;
            self.weigh(&mut combos, number, is_in_percent, start)?;
            let precedence = if is_in_percent { Precedence::Largest } else { Precedence::Last };
            combos.iter_mut().for_each(|(_, own)| *own = precedence);
            let tidy = &mut self.scanner.tidy;
            if is_in_percent
                && self.bare_weights.add(&tidy[start..], &tidy[start..end_of_hands], number)
            {
                tidy.push('%');
            }
        }
        Ok(combos)
    }

    /// `[35]AKo,T9s[/35]`
    fn tagged_list(&mut self) -> Result<Vec<Named>, Error> {
        const CLOSED: &str = "a weight that is closed as it is opened, as in [35]AKo[/35]";

        let start = self.position();
        self.scanner.eat('[');
        let number = self.scanner.number().ok_or_else(|| self.scanner.misread(start, CLOSED))?;
        self.scanner.eat(']');
        let start_of_hands = self.position();
        let mut combos = self.inner_list('/', start)?;
        let hands = &self.scanner.tidy[start_of_hands..];
        let hands =
            if hands.contains([',', ':', '@']) { format!("({hands})") } else { hands.into() };
        let is_closed = self.scanner.eat('[')
            && self.scanner.eat('/')
            && self.scanner.number().is_none_or(|again| again.value == number.value)
            && self.scanner.eat(']');
        if !is_closed {
            return Err(self.scanner.misread(start, CLOSED));
        }
        self.weigh(&mut combos, number, true, start)?;
        if self.bare_weights.add(&self.scanner.tidy[start..], &hands, number) {
            self.scanner.tidy.insert(start_of_hands - 1, '%');
        }
        Ok(combos)
    }

    fn inner_list(&mut self, closer: char, start: usize) -> Result<Vec<Named>, Error> {
        if self.open.len() == DEEPEST {
            return Err(self.scanner.misread(start, &format!("at most {DEEPEST} open brackets")));
        }
        self.open.push(closer);
        let combos = self.list()?;
        self.open.pop();
        Ok(combos)
    }

    fn term(&mut self) -> Result<Vec<Named>, Error> {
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

    fn rest_of_group(&mut self, closer: char, start: usize) -> Result<Vec<Named>, Error> {
        let combos = self.inner_list(closer, start)?;
        if !self.scanner.eat(closer) {
            return Err(self.scanner.misread(start, &format!("a closing {closer}")));
        }
        Ok(combos)
    }

    fn weigh(
        &self,
        combos: &mut [Named],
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
        for (combo, _) in combos {
            combo.weight = weight::product(combo.weight, factor).ok_or_else(misread)?;
        }
        Ok(())
    }

    pub fn position(&self) -> usize {
        self.scanner.tidy.len()
    }
}

fn opens_group(text: &str) -> bool {
    text.trim_start().starts_with('(')
}

/// Adds an item to a `list` in the order of the cards. False if it only has weights that lose.
fn add(list: &mut Vec<Named>, item: Vec<Named>) -> bool {
    let (mut has_won, mut has_lost) = (false, false);
    for named @ (combo, precedence) in item {
        let index = pair_index(combo.cards);
        let place = match list.last() {
            Some((last, _)) if pair_index(last.cards) < index => Err(list.len()),
            _ => list.binary_search_by_key(&index, |(old, _)| pair_index(old.cards)),
        };
        match place {
            Ok(at) if precedence == Precedence::Largest && combo.weight <= list[at].0.weight => {
                has_lost |= combo.weight < list[at].0.weight;
                continue;
            }
            Ok(at) => list[at] = named,
            Err(at) => list.insert(at, named),
        }
        has_won |= combo.weight > 0 || precedence == Precedence::Last;
    }
    has_won || !has_lost
}

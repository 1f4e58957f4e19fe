//! A range of two cards in few words, found from its hands: the pairs, then the suited hands, then
//! the offsuit ones, and last the combinations of starting hands that it has only in part.

use super::pattern::{ACE, ANY_SUITS, Ranks, Suits, TwoCardPattern};
use crate::engine::combinations::binomial;
use crate::poker::Game;
use crate::poker::range::combo::{COMBOS, Combo, pair_index, pair_name};
use crate::poker::range::weight::weighted;

/// Text that reads back as `combos`, which are in the order of their cards.
pub(in crate::poker::range) fn short_notation(combos: &[Combo], game: Game) -> String {
    let has_all = combos.len() as u64 == binomial(game.deck().len(), 2);
    if has_all && combos.iter().all(|combo| combo.weight == combos[0].weight) {
        return weighted("random".into(), combos[0].weight);
    }
    let mut unwritten = Unwritten([0; COMBOS]);
    for combo in combos {
        unwritten.0[pair_index(combo.cards)] = combo.weight;
    }

    let pairs = unwritten.take_spans(SpanLine::Pairs, ANY_SUITS);
    let mut words = Vec::from_iter(pairs.iter().map(|span| span.word(ANY_SUITS)));
    let mut offsuit_words = Vec::new();
    for line in (1..=ACE).rev().map(SpanLine::Kickers) {
        let suited = unwritten.take_spans(line, Suits::Same);
        let offsuit = unwritten.take_spans(line, Suits::Different);
        for span in &suited {
            words.push(span.word(if offsuit.contains(span) { ANY_SUITS } else { Suits::Same }));
        }
        let only_offsuit = offsuit.iter().filter(|span| !suited.contains(span));
        offsuit_words.extend(only_offsuit.map(|span| span.word(Suits::Different)));
    }
    words.append(&mut offsuit_words);
    for combo in combos.iter().rev().filter(|combo| unwritten.0[pair_index(combo.cards)] > 0) {
        words.push(weighted(pair_name(combo.cards), combo.weight));
    }
    words.join(",")
}

/// The starting hands that a span can run through.
#[derive(Clone, Copy, PartialEq)]
enum SpanLine {
    Pairs,
    /// Those with this high card.
    Kickers(u8),
}

impl SpanLine {
    /// The lower rank of its best hand.
    fn highest(self) -> u8 {
        match self {
            Self::Pairs => ACE,
            Self::Kickers(high) => high - 1,
        }
    }

    fn hand(self, low: u8, suits: Suits) -> TwoCardPattern {
        let high = if let Self::Kickers(high) = self { high } else { low };
        TwoCardPattern { ranks: Ranks::Both { high, low }, suits }
    }
}

/// Neighbours on a line that have one weight. `top` and `bottom` are their lower ranks.
#[derive(PartialEq)]
struct EvenSpan {
    line: SpanLine,
    top: u8,
    bottom: u8,
    weight: u64,
}

impl EvenSpan {
    fn word(&self, suits: Suits) -> String {
        let [top, bottom] = [self.top, self.bottom].map(|low| self.line.hand(low, suits));
        let hands = if top == bottom {
            top.to_string()
        } else if self.top == self.line.highest() {
            format!("{bottom}+")
        } else {
            format!("{top}-{bottom}")
        };
        weighted(hands, self.weight)
    }
}

/// The weight of each combination that no word has yet.
struct Unwritten([u64; COMBOS]);

impl Unwritten {
    /// Takes the starting hands of a line that are whole, the best first.
    fn take_spans(&mut self, line: SpanLine, suits: Suits) -> Vec<EvenSpan> {
        let mut spans = Vec::<EvenSpan>::new();
        for low in (0..=line.highest()).rev() {
            let Some(weight) = self.take(line.hand(low, suits)) else { continue };
            match spans.last_mut() {
                Some(span) if (span.bottom, span.weight) == (low + 1, weight) => span.bottom = low,
                _ => spans.push(EvenSpan { line, top: low, bottom: low, weight }),
            }
        }
        spans
    }

    /// Takes a starting hand if all its combinations have one weight, and gives that.
    fn take(&mut self, hand: TwoCardPattern) -> Option<u64> {
        let mut places = Vec::new();
        hand.for_each_hand(|cards| places.push(pair_index(Combo::new(cards, 0).cards)));
        let weight = self.0[places[0]];
        (weight > 0 && places.iter().all(|&place| self.0[place] == weight)).then(|| {
            places.iter().for_each(|&place| self.0[place] = 0);
            weight
        })
    }
}

//! An Omaha range as it was written, and the hands that each part of it names.

use super::hand_set::{HandSet, index_of};
use super::pattern::OmahaPattern;
use super::suit_class::SuitClass;
use crate::poker::CardSet;
use crate::poker::range::weight::Precedence;
use std::collections::VecDeque;

/// The most filters whose hands are kept. With six cards, each takes 2.5 MB.
const MOST_FILTERS: usize = 16;

/// What stands between two commas.
pub(super) struct OmahaTerm<'a> {
    pub typed: &'a str,
    pub expression: Expression,
    pub weight: u64,
    pub precedence: Precedence,
}

/// A set of hands.
#[derive(Debug, PartialEq)]
pub(super) enum Expression {
    Hand(CardSet),
    Class(SuitClass),
    Fits(OmahaPattern),
    /// A share of all hands.
    Best(&'static [SuitClass]),
    Not(Box<Self>),
    /// The hands of the first that pass all the others, which are its *filters*.
    AllOf(Box<Self>, Vec<Self>),
    AnyOf(Vec<Self>),
}

/// Finds the hands of expressions.
pub(super) struct HandFinder<'a> {
    size: usize,
    /// The latest filters. A list such as `AKQJ:$ds,AKQT:$ds` has the same few thousands of times.
    filters: VecDeque<(&'a Expression, HandSet)>,
}

impl<'a> HandFinder<'a> {
    /// For hands of `size` cards.
    pub fn new(size: usize) -> Self {
        Self { size, filters: VecDeque::new() }
    }

    /// Calls `found` with the index of each hand, and with some more than once. A list of thousands
    /// of hands makes no set for each.
    pub fn for_each_index(&mut self, expression: &'a Expression, found: &mut dyn FnMut(usize)) {
        match expression {
            &Expression::Hand(hand) => found(index_of(hand)),
            Expression::Fits(pattern) => pattern.for_each_index(found),
            Expression::Class(class) => class.hands().map(index_of).for_each(found),
            Expression::Best(classes) => {
                classes.iter().flat_map(|class| class.hands()).map(index_of).for_each(found);
            }
            Expression::AnyOf(parts) => {
                parts.iter().for_each(|part| self.for_each_index(part, found));
            }
            Expression::Not(_) | Expression::AllOf(..) => {
                self.hands(expression).indices().for_each(found);
            }
        }
    }

    fn hands(&mut self, expression: &'a Expression) -> HandSet {
        match expression {
            Expression::Not(inner) => {
                let mut hands = self.hands(inner);
                hands.invert();
                hands
            }
            Expression::AllOf(first, filters) => {
                let mut hands = self.hands(first);
                filters.iter().for_each(|filter| hands.keep_only(self.passing(filter)));
                hands
            }
            _ => {
                let mut hands = HandSet::empty(self.size);
                self.for_each_index(expression, &mut |index| hands.set(index, true));
                hands
            }
        }
    }

    fn passing(&mut self, filter: &'a Expression) -> &HandSet {
        let place = self.filters.iter().position(|(known, _)| *known == filter);
        let kept = place.and_then(|place| self.filters.remove(place));
        let latest = kept.unwrap_or_else(|| (filter, self.hands(filter)));
        self.filters.truncate(MOST_FILTERS - 1);
        self.filters.push_front(latest);
        &self.filters[0].1
    }
}

//! The rows of a breakdown, and the parts that each is read from.

use super::breakdown::Breakdown;
use super::key;
use crate::poker::class::Hit;
use crate::poker::range::combo::StartingHand;
use crate::poker::symmetry::Symmetry;
use crate::poker::{CardSet, HandClass};
use std::fmt;

/// What a row is about. Prints as its name in CSV files.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PartSubject {
    Hand(StartingHand),
    /// A combination, a card or a flop.
    Cards(CardSet),
    Class(HandClass),
}

impl fmt::Display for PartSubject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Hand(hand) => hand.fmt(f),
            Self::Cards(cards) => f.pad(&cards.to_string().replace(' ', "")),
            Self::Class(class) => class.fmt(f),
        }
    }
}

/// Some subjects that have the same figures, and the parts whose deals they share equally.
pub(super) struct SubjectGroup {
    pub subjects: Vec<PartSubject>,
    pub parts: Vec<usize>,
}

impl SubjectGroup {
    /// Aces come first, and so does the strongest class.
    pub fn all(by: Breakdown, symmetry: Symmetry) -> Vec<Self> {
        let of_part = |(part, subjects)| Self { subjects, parts: vec![part] };
        match by {
            Breakdown::Hand => {
                let hands = StartingHand::all().map(|hand| vec![PartSubject::Hand(hand)]);
                hands.enumerate().map(of_part).collect()
            }
            Breakdown::Class => HandClass::all().map(Self::of_class).collect(),
            Breakdown::Combo | Breakdown::Next | Breakdown::Flop => {
                let named = if by.pools_suits(symmetry) { 1 } else { usize::MAX };
                let subjects =
                    |sets: Vec<_>| sets.into_iter().take(named).map(PartSubject::Cards).collect();
                let parts = alike_sets(by.key_cards(), symmetry).into_iter();
                parts.map(subjects).enumerate().map(of_part).collect()
            }
        }
    }

    fn of_class(class: HandClass) -> Self {
        let parts = Hit::all().filter(|hit| hit.is_in(class)).map(Hit::index).collect();
        Self { subjects: vec![PartSubject::Class(class)], parts }
    }
}

impl Breakdown {
    /// Whether one subject stands for all that differ from it only in suits.
    pub(crate) fn pools_suits(self, symmetry: Symmetry) -> bool {
        self == Self::Flop && symmetry.order() == Symmetry::MOST
    }
}

/// Every set of so many `cards`, with those that `symmetry` makes alike together. The highest comes
/// first among the groups and in each, so `Ks8h7d` leads the rainbow flops of its ranks.
pub(super) fn alike_sets(cards: usize, symmetry: Symmetry) -> Vec<Vec<CardSet>> {
    let mut is_listed = vec![false; key::count(cards)];
    let mut groups = Vec::new();
    for (key, set) in Vec::from_iter(key::all(cards)).into_iter().enumerate().rev() {
        if !is_listed[key] {
            let alike = symmetry.images(set);
            for &set in &alike {
                is_listed[key::of(set)] = true;
            }
            groups.push(alike);
        }
    }
    groups
}

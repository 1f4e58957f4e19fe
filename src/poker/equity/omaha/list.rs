//! Sets of cards with weights, to be drawn from or gone through.

use crate::engine::Stream;
use crate::poker::CardSet;
use std::collections::BTreeMap;

/// The sets that have one weight.
#[derive(Debug)]
struct Group {
    weight: u64,
    sets: Vec<CardSet>,
    /// The number and the weight of the sets in earlier groups.
    sets_before: u64,
    weight_before: u64,
}

#[derive(Debug, Default)]
pub(super) struct List {
    groups: Vec<Group>,
    total_weight: u64,
}

impl List {
    pub fn new(weighted: impl Iterator<Item = (CardSet, u64)>) -> Self {
        let mut by_weight = BTreeMap::<u64, Vec<CardSet>>::new();
        for (set, weight) in weighted {
            by_weight.entry(weight).or_default().push(set);
        }
        let mut list = Self::default();
        let mut sets_before = 0;
        for (weight, sets) in by_weight {
            let count = sets.len() as u64;
            list.groups.push(Group { weight, sets, sets_before, weight_before: list.total_weight });
            list.total_weight += count * weight;
            sets_before += count;
        }
        list
    }

    /// The set at `index`, and its weight.
    pub fn get(&self, index: u64) -> (CardSet, u64) {
        let group =
            &self.groups[self.groups.partition_point(|group| group.sets_before <= index) - 1];
        (group.sets[(index - group.sets_before) as usize], group.weight)
    }

    /// A set drawn in proportion to its weight, and that weight.
    #[inline]
    pub fn draw(&self, stream: &mut Stream) -> (CardSet, u64) {
        let group = match &self.groups[..] {
            [only] => only,
            groups => {
                let point = stream.below(self.total_weight);
                &groups[groups.partition_point(|group| group.weight_before <= point) - 1]
            }
        };
        (*stream.pick(&group.sets), group.weight)
    }
}

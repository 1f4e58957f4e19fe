//! Merging the lists inside a tally.

use std::collections::BTreeSet;

/// Merges two lists item by item. The shorter one is padded with empty items.
pub(crate) fn merge_each<T: Default>(total: &mut Vec<T>, part: Vec<T>, merge: impl Fn(&mut T, T)) {
    total.resize_with(total.len().max(part.len()), T::default);
    for (total, part) in total.iter_mut().zip(part) {
        merge(total, part);
    }
}

/// Adds `part` to `total`, count by count.
pub(crate) fn add_each(total: &mut [u64], part: &[u64]) {
    for (total, part) in total.iter_mut().zip(part) {
        *total += part;
    }
}

/// Adds `item` to a set that keeps only its `limit` least items.
pub(crate) fn keep_least<T: Ord>(set: &mut BTreeSet<T>, item: T, limit: usize) {
    if set.len() < limit || set.last().is_some_and(|last| item < *last) {
        set.insert(item);
        if set.len() > limit {
            set.pop_last();
        }
    }
}

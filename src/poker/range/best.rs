//! `15%` and `5%-15%`: a share of all hands, taken in an order of their strength.

use std::ops::Range;

/// What a refusal expects in place of a share that is out of bounds.
pub(super) const SHARE: &str = "a share of all hands, as in 15% or 5%-15%";

/// The percentages between two ends, in either order. `None` if one is out of bounds.
pub(super) fn band(one: f64, other: f64) -> Option<Range<f64>> {
    let is_share = |percent| (0.0..=100.0).contains(&percent);
    (is_share(one) && is_share(other)).then(|| one.min(other)..one.max(other))
}

/// A game's hands, in groups that are taken whole or not at all.
pub(super) struct BestFirst<T> {
    groups: Vec<T>,
    /// How many hands the best so many groups have, from none on.
    totals: Vec<usize>,
}

impl<T> BestFirst<T> {
    /// Each group comes with the number of its hands, and the best comes first.
    pub fn new(groups: impl Iterator<Item = (T, usize)>) -> Self {
        let mut order = Self { groups: Vec::new(), totals: vec![0] };
        for (group, hands) in groups {
            order.totals.push(order.totals[order.groups.len()] + hands);
            order.groups.push(group);
        }
        order
    }

    /// The groups among the best `percents.end` percent, but not among the best `percents.start`.
    pub fn between(&self, percents: Range<f64>) -> &[T] {
        &self.groups[self.count(percents.start)..self.count(percents.end)]
    }

    /// How many groups come nearest to `percent` of all hands.
    fn count(&self, percent: f64) -> usize {
        let wanted = percent / 100.0 * self.totals[self.groups.len()] as f64;
        let distance = |count: &usize| (self.totals[*count] as f64 - wanted).abs();
        (0..self.totals.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }
}

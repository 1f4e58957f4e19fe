//! Weights as whole numbers of 10^-12, so that they add exactly.

/// The weight of a hand that is always played.
pub(crate) const FULL: u64 = 1_000_000_000_000;
/// Solvers round their exports, so that a share can come out just over 1.
pub(crate) const GREATEST_SHARE: f64 = 1.1;

/// Which weight a hand keeps if it is named again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Precedence {
    Last,
    /// As in ProPokerTools, whose notation `@` is.
    Largest,
}

/// `None` if it is out of bounds, or too small to keep.
pub(super) fn of_share(share: f64) -> Option<u64> {
    let weight = (share * FULL as f64).round() as u64;
    ((0.0..=GREATEST_SHARE).contains(&share) && (weight > 0 || share == 0.0)).then_some(weight)
}

pub(super) fn of_percent(percent: f64) -> Option<u64> {
    of_share(percent / 100.0).filter(|_| percent <= 100.0)
}

/// `None` if it is out of bounds, or too small to keep.
pub(super) fn product(one: u64, other: u64) -> Option<u64> {
    match (one, other) {
        (FULL, weight) | (weight, FULL) => Some(weight),
        _ => of_share(share(one) * share(other)),
    }
}

pub(crate) fn share(weight: u64) -> f64 {
    weight as f64 / FULL as f64
}

/// The text of some `hands`, with their weight after it unless that is full.
pub(super) fn weighted(hands: String, weight: u64) -> String {
    if weight == FULL { hands } else { format!("{hands}:{}", share(weight)) }
}

//! The ranking of five cards, written to be read. The lookup tables are generated from it.

/// The top of the straight in which the ace is low, in a full deck.
pub const FIVE: u8 = 3;
const ACE: u8 = 12;

/// A hand's category, from 0 for a high card to 8 for a straight flush, and then the ranks that
/// break ties, in the order in which they count. A better hand has a greater ranking.
pub type Ranking = (u8, Vec<u8>);

/// Ranks run from 0 for a two. `wheel` is the top of the straight in which the ace is low, if any.
pub fn rank_five(ranks: &[u8], is_flush: bool, wheel: Option<u8>) -> Ranking {
    let copies = |rank| ranks.iter().filter(|&&other| other == rank).count();
    let mut groups: Vec<_> = ranks.iter().map(|&rank| (copies(rank), rank)).collect();
    groups.sort_by(|a, b| b.cmp(a));
    groups.dedup();
    let (sizes, order): (Vec<_>, Vec<_>) = groups.into_iter().unzip();
    let straight = match order[..] {
        [high, _, _, _, low] if high - low == 4 => Some(high),
        [ACE, high, _, _, _] if Some(high) == wheel => wheel,
        _ => None,
    };
    match (&sizes[..], straight, is_flush) {
        (_, Some(high), true) => (8, vec![high]),
        ([4, 1], ..) => (7, order),
        ([3, 2], ..) => (6, order),
        (_, _, true) => (5, order),
        (_, Some(high), _) => (4, vec![high]),
        ([3, 1, 1], ..) => (3, order),
        ([2, 2, 1], ..) => (2, order),
        ([2, 1, 1, 1], ..) => (1, order),
        _ => (0, order),
    }
}

//! The picker's attempts where no card is hot, so that each player has one group and takes one word.
//!
//! No CPU can predict a conflict, so an attempt goes on past it, and the words after it are left
//! for the next:
//!
//! ```text
//!   draw every player's hand from the next words, and put them in the lane
//!   skip the words up to the first conflict, or all of them if there is none
//!   if there is none, go on to the next lane
//! ```

use super::group::{Group, Pick, Picks, Weighted};
use crate::engine::simd::supply::Supply;
use std::hint::select_unpredictable;
use std::ops::Range;

/// Deals into `lanes` until they are full, the words ahead run out, or one of those may be unfair.
/// Returns the first lane that is still empty.
pub(super) fn fill(
    groups: &[Vec<Group>],
    supply: &mut Supply,
    hands: &mut [Picks],
    lanes: Range<usize>,
) -> usize {
    // Up to three lists of points stay in registers.
    let mut points = groups.iter().map(|groups| groups[0].points());
    match [(); 4].map(|()| points.next()) {
        [Some(Some(a)), None, ..] => fill_from(&[a], supply, hands, lanes),
        [Some(Some(a)), Some(Some(b)), None, _] => fill_from(&[a, b], supply, hands, lanes),
        [Some(Some(a)), Some(Some(b)), Some(Some(c)), None] => {
            fill_from_three([a, b, c], supply, hands, lanes)
        }
        _ => fill_from(&Vec::from_iter(groups.iter().flatten()), supply, hands, lanes),
    }
}

#[inline(always)]
fn fill_from(
    groups: &[&(impl Weighted + ?Sized)],
    supply: &mut Supply,
    hands: &mut [Picks],
    lanes: Range<usize>,
) -> usize {
    let hands = &mut hands[..groups.len()];
    let ahead = supply.ahead();
    let mut used = 0;
    let mut lane = lanes.start;
    'attempts: while lane < lanes.end
        && let Some(words) = ahead.get(used..used + groups.len())
    {
        let mut taken = Pick::default();
        let mut fits = true;
        let mut needed = 0;
        for ((group, &word), picks) in groups.iter().zip(words).zip(&mut *hands) {
            let Some(pick) = draw(*group, word) else { break 'attempts };
            pick.put(picks, lane);
            needed += usize::from(fits);
            fits &= !pick.overlaps(taken);
            taken = taken.union(pick);
        }
        used += needed;
        lane += usize::from(fits);
    }
    supply.skip(used);
    lane
}

/// The same for three players. An attempt takes two words or three, so the next one's first two hands
/// are drawn both ways, and need not wait for this one's.
#[inline(always)]
fn fill_from_three(
    [first, second, third]: [&[Pick]; 3],
    supply: &mut Supply,
    hands: &mut [Picks],
    lanes: Range<usize>,
) -> usize {
    let hands = &mut hands[..3];
    let ahead = supply.ahead();
    let draw_two = |words: &[u64]| draw(first, words[0]).zip(draw(second, words[1]));
    let Some((mut one, mut two)) = draw_two(ahead) else { return lanes.start };
    let mut used = 0;
    let mut lane = lanes.start;
    while lane < lanes.end
        && let Some(words) = ahead.get(used..used + 5)
        && let Some(three) = draw(third, words[2])
        && let Some(after_two) = draw_two(&words[2..])
        && let Some(after_three) = draw_two(&words[3..])
    {
        for (pick, picks) in [one, two, three].into_iter().zip(&mut *hands) {
            pick.put(picks, lane);
        }
        let ends_early = one.overlaps(two);
        used += 3 - usize::from(ends_early);
        lane += usize::from(!ends_early & !three.overlaps(one.union(two)));
        one = select_unpredictable(ends_early, after_two.0, after_three.0);
        two = select_unpredictable(ends_early, after_two.1, after_three.1);
    }
    supply.skip(used);
    lane
}

/// Lemire's method, as in `Stream::below`. `None` if the word may be unfair.
#[inline(always)]
fn draw(group: &(impl Weighted + ?Sized), word: u64) -> Option<Pick> {
    let product = u128::from(word) * u128::from(group.weight());
    (product as u64 >= group.weight()).then(|| group.at((product >> 64) as u64))
}

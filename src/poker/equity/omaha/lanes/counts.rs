//! What came of the deals for each seat, counted from words with a bit for each lane.

use crate::poker::equity::sums::Sums;
use crate::poker::rules::CATEGORIES;
use std::ops::Range;

/// The most players that a deck can serve.
pub(crate) const MOST_SEATS: usize = 11;

/// For each seat, the lanes in which it wins or ties.
pub(super) type Winners = [u64; MOST_SEATS];

/// Each half of the pot is lost, or shared from one to [`MOST_SEATS`] ways.
const SHARINGS: usize = MOST_SEATS + 1;

/// Counts are signed, so that deals can be taken back.
#[derive(Clone, Default)]
pub(super) struct SeatCounts {
    pub categories: [i64; CATEGORIES],
    /// The pots that paid no low, by the ways in which the seat shared them.
    whole: [i64; SHARINGS],
    /// The others, by the ways in which it shared the high half and then the low half. 0 is for lost.
    halves: [[i64; SHARINGS]; SHARINGS],
}

/// The lanes that have each number of winners.
///
/// ```text
///   for each seat:
///       the lanes that had at least n winners, and that it wins, have at least n + 1
///   the lanes with n winners = those with at least n, but not n + 1
/// ```
struct Splits {
    lanes: [u64; SHARINGS],
    /// The most winners of any lane.
    most: usize,
}

impl Splits {
    #[inline(always)]
    fn of(winners: &[u64]) -> Self {
        let mut at_least = [0; SHARINGS + 1];
        at_least[0] = u64::MAX;
        for (earlier, &wins) in winners.iter().enumerate() {
            for ways in (0..=earlier).rev() {
                at_least[ways + 1] |= at_least[ways] & wins;
            }
        }
        Self {
            lanes: std::array::from_fn(|ways| at_least[ways] & !at_least[ways + 1]),
            most: at_least[1..].iter().filter(|&&lanes| lanes != 0).count(),
        }
    }

    /// The ways in which some lane may be shared.
    #[inline(always)]
    fn ways(&self) -> Range<usize> {
        1..SHARINGS.min(self.most + 1)
    }
}

/// Counts `times` the pots of the `high` winners, who in hi/lo leave half to any `low` ones.
#[inline(always)]
pub(super) fn count_pots(
    seats: &mut [SeatCounts],
    high: &Winners,
    low: Option<&Winners>,
    times: i64,
) {
    let count = |lanes: u64| times * i64::from(lanes.count_ones());
    let high_splits = Splits::of(&high[..seats.len()]);
    let mut without_low = u64::MAX;
    if let Some(low) = low {
        let low_splits = Splits::of(&low[..seats.len()]);
        without_low = low_splits.lanes[0];
        for (seat, (&high, &low)) in seats.iter_mut().zip(high.iter().zip(low)) {
            // A seat that loses both halves is not counted.
            for low_ways in low_splits.ways() {
                seat.halves[0][low_ways] += count(!high & low & low_splits.lanes[low_ways]);
            }
            for high_ways in high_splits.ways() {
                let shares_high = high & high_splits.lanes[high_ways] & !without_low;
                let counts = &mut seat.halves[high_ways];
                counts[0] += count(shares_high & !low);
                for low_ways in low_splits.ways() {
                    counts[low_ways] += count(shares_high & low & low_splits.lanes[low_ways]);
                }
            }
        }
    }
    for ways in high_splits.ways() {
        let lanes = high_splits.lanes[ways] & without_low;
        for (seat, &wins) in seats.iter_mut().zip(high) {
            seat.whole[ways] += count(wins & lanes);
        }
    }
}

/// Moves the counts to `sums`, each deal with `weight`.
pub(super) fn drain(seats: &mut [SeatCounts], sums: &mut Sums, weight: f64) {
    let players = seats.len();
    for (player, seat) in seats.iter_mut().enumerate() {
        for (category, count) in seat.categories.iter_mut().enumerate() {
            sums.add_category(player, category, std::mem::take(count) as f64 * weight);
        }
        for ways in 1..=players {
            sums.add_pot(player, ways, std::mem::take(&mut seat.whole[ways]) as f64 * weight);
        }
        for (high_ways, counts) in seat.halves[..=players].iter_mut().enumerate() {
            for (low_ways, count) in counts[..=players].iter_mut().enumerate() {
                if *count != 0 {
                    let weight = std::mem::take(count) as f64 * weight;
                    sums.add_halves(player, high_ways, low_ways, weight);
                }
            }
        }
    }
}

//! Five-card showdowns, a row of deals at a time.
//!
//! ```text
//!   deal and score five cards for each seat
//!   settle the pot, and count it for each winner by the ways in which it is shared
//!   for each category, with n hands of it in the deal:
//!       hands += n, hands squared += n × n
//!       if it is the best: wins += 1, hands in wins += n
//! ```

use super::dealer::FiveCardDealer;
use super::{CategoryTally, Stats, StatsTally};
use crate::engine::Block;
use crate::engine::simd::draws::WIDTH;
use crate::engine::simd::look_up_bytes;
use crate::poker::Rules;
use crate::poker::eval::lane_counts::LaneCounts;
use crate::poker::eval::lanes::five;
use crate::poker::eval::lanes::nibbles::one_for_pair;
use crate::poker::eval::lanes::pots::{Pots, SeatRow, Ties};
use crate::poker::eval::rows::{first_of, live_lanes};
use crate::poker::rules::{CATEGORIES, MAX_PLAYERS};
use fearless_simd::prelude::*;

/// The fields of a [`CategoryTally`].
const SUMS: usize = 4;

#[inline(always)]
pub(super) fn play<S: Simd>(simd: S, stats: &Stats, block: &Block) -> StatsTally {
    let &Stats { players, rules } = stats;
    let mut dealer = FiveCardDealer::new(simd, players, block);
    let ties = if rules == Rules::Jutge { Ties::ToTheEarliest } else { Ties::Split };
    let mut pots = Pots::new(players);
    let mut tally = StatsTally { deals: block.len() as u64, ..StatsTally::default() };
    // A counter's lane takes two deals at a step.
    let most_in_a_step = 2 * (MAX_PLAYERS * MAX_PLAYERS) as u32;
    let mut sums = LaneCounts::new(simd, CATEGORIES * SUMS, most_in_a_step);

    let mut deals_left = block.len();
    while deals_left > 0 {
        let live = first_of(dealer.shuffle(simd), deals_left);
        for at in (0..WIDTH).step_by(S::u8s::LEN) {
            dealer.deal(simd, at);
            for (player, seat) in pots.seats_mut().iter_mut().enumerate() {
                let [first, second] = dealer.hands(simd, player, at);
                seat.show(at, [five::score::<S>(first, rules), five::score::<S>(second, rules)]);
            }
            let live = live_lanes(simd, live, at);
            // A split pot is rare, so this mostly counts those that are taken alone.
            for ways in 1..=pots.settle::<S>(at, live, ties).reduce_max() {
                for (seat, taken) in pots.seats().iter().zip(&mut tally.pots) {
                    let lanes = seat.ways(simd, at).simd_eq(ways).to_bitmask();
                    taken[usize::from(ways) - 1] += u64::from(lanes.count_ones());
                }
            }
            add_categories(pots.seats(), at, live, &mut sums);
        }
        deals_left -= live.count_ones() as usize;
    }
    for (category, &sums) in tally.categories.iter_mut().zip(sums.totals().as_chunks::<SUMS>().0) {
        let [hands, hands_squared, wins, hands_in_wins] = sums;
        *category = CategoryTally { hands, hands_squared, wins, hands_in_wins };
    }
    tally
}

/// Adds the settled lanes from `at` on to the [`SUMS`] of each category.
#[inline(always)]
fn add_categories<S: Simd>(
    seats: &[SeatRow],
    at: usize,
    live: S::mask8s,
    sums: &mut LaneCounts<S>,
) {
    const SQUARES: [u8; 16] = [0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 0, 0, 0, 0, 0];

    // Ten hands fit a nibble, so a byte counts those of two categories.
    let simd = live.token();
    let none = S::u8s::splat(simd, 0);
    let mut pairs = [none; CATEGORIES / 2];
    let mut best = none;
    for seat in seats {
        let category = seat.places::<S>(at, live);
        best = best.max(category);
        for (pair, hands) in pairs.iter_mut().enumerate() {
            *hands += one_for_pair::<S>(pair, category);
        }
    }
    let mut hands = [live.select(none + seats.len() as u8, none); CATEGORIES];
    for (pair, both) in pairs.into_iter().enumerate() {
        let [first, second] = [both & 0x0f, both >> 4];
        hands[2 * pair + 1] = first;
        hands[2 * pair + 2] = second;
        // The hands that are left are high cards.
        hands[0] -= first + second;
    }
    for (category, hands) in hands.into_iter().enumerate() {
        let is_best = best.simd_eq(category as u8) & live;
        let amounts = [
            hands,
            look_up_bytes::<S>(SQUARES, hands),
            is_best.select(none + 1, none),
            is_best.select(hands, none),
        ];
        for (nth, amount) in amounts.into_iter().enumerate() {
            sums.add(SUMS * category + nth, amount.pairwise_widening_add().cast_signed());
        }
    }
    sums.end_step();
}

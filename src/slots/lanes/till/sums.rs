//! The totals of a party's days.

use super::Payouts;
use crate::engine::simd::{Backend, vectorize};
use crate::slots::arcade::Arcade;
use crate::slots::lanes::{ByDay, DAYS, Party};
use crate::slots::totals::{DayTotals, MarkSums};
use fearless_simd::prelude::*;

/// A day's regret is squared in two halves of so many bits, whose products add up in a word.
const HALF_BITS: u32 = 26;

pub(super) struct PartySums {
    coins: RunningTotals,
    regret: RunningTotals,
    best_pulls: ByDay<i32>,
    /// The pulls in the recent sums, and the most that fit there.
    pulls: i32,
    most_pulls: i32,
}

/// Pulls are added in narrow lanes, which are emptied into wide ones before they overflow.
#[derive(Default)]
struct RunningTotals {
    recent: ByDay<i32>,
    earlier: ByDay<i64>,
}

impl RunningTotals {
    #[inline(always)]
    fn of_day(&self, day: usize) -> i64 {
        self.earlier[day] + i64::from(self.recent[day])
    }

    #[inline(always)]
    fn empty_recent(&mut self) {
        for day in 0..DAYS {
            self.earlier[day] = self.of_day(day);
        }
        self.recent.fill(0);
    }
}

impl PartySums {
    pub fn new(arcade: &Arcade) -> Self {
        let (coins, regret, best_pulls) = Default::default();
        let most_pulls = i32::MAX / arcade.widest_gap.max(arcade.setting.most_units());
        Self { coins, regret, best_pulls, pulls: 0, most_pulls }
    }

    /// Adds the pulls of the vector of days from `first` on.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, units: S::i32s, regrets: S::i32s, first: usize) {
        self.coins.recent.add(units, first);
        self.regret.recent.add(regrets, first);
        // A true comparison is -1.
        self.best_pulls.add(-regrets.simd_eq(0).to_vector(), first);
    }

    /// Follows the [`add`](Self::add) of every vector.
    #[inline]
    pub fn end_pull(&mut self, backend: Backend) {
        self.pulls += 1;
        if self.pulls == self.most_pulls {
            self.pulls = 0;
            vectorize!(backend, _ => for totals in [&mut self.coins, &mut self.regret] {
                totals.empty_recent();
            });
        }
    }

    pub fn of_day(&self, day: usize) -> DayTotals {
        DayTotals {
            coins: self.coins.of_day(day),
            regret: self.regret.of_day(day),
            best_pulls: self.best_pulls[day].into(),
        }
    }

    /// The days as they stand after the `last` pull. The compiler puts this in vectors.
    #[inline(always)]
    pub fn at_mark(&self, party: Party, last: &Payouts) -> MarkSums {
        let half = |bits: i64| bits & ((1 << HALF_BITS) - 1);
        let mut sum = 0;
        let mut worst = 0;
        let mut on_best = 0;
        let mut products = [0; 3];
        for day in party.days() {
            let regret = self.regret.of_day(day);
            let (high, low) = (half(regret >> HALF_BITS), half(regret));
            sum += regret;
            worst = regret.max(worst);
            on_best += u64::from(last.regrets[day] == 0);
            products[0] += high * high;
            products[1] += high * low;
            products[2] += low * low;
        }
        let [highs, mixed, lows] = products.map(i128::from);
        let squares = (highs << (2 * HALF_BITS)) + (mixed << (HALF_BITS + 1)) + lows;
        MarkSums { sum: sum.into(), squares, worst, on_best }
    }
}

//! `thompson` in lanes: a vector of gamma variates for each machine and outcome.

use super::choices::Choices;
use super::driver::Lanes;
use crate::engine::combinations::members;
use crate::engine::simd::{MAX_LANES, load, store};
use crate::slots::day::Day;
use crate::slots::policies::gamma::{Gammas, exponential_of, retry};
use crate::slots::policy::Setting;
use fearless_simd::prelude::*;

/// A machine's *tag* is its number above this many bits of its row.
const ROW_BITS: u32 = 8;

pub(super) fn worths(setting: &Setting) -> Vec<f32> {
    setting.all_prizes().map(|prize| prize.worth as f32).collect()
}

pub(super) struct ThompsonLanes<S: Simd> {
    gammas: Gammas,
    choices: Choices<S>,
    tags: Vec<S::i32s>,
    pulled: S::i32s,
}

impl<S: Simd> ThompsonLanes<S> {
    #[inline(always)]
    fn propose_all(&mut self) {
        let width = S::u32s::LEN;
        for two_rows in self.gammas.bits.chunks_exact_mut(2 * width) {
            let [low, high] = self.choices.words();
            store(low, two_rows, 0);
            store(high, two_rows, width);
        }
        self.gammas.propose_all(width);
    }

    /// The days go in passes, so that they can draw again together:
    ///
    /// ```text
    /// while a day has proposals to pay for:
    ///     each day pays from its start on, and notes the first that it cannot pay
    ///     each such day draws that one again, and starts after it with the new budget
    /// ```
    #[inline(always)]
    fn spend_budgets(&mut self) {
        let simd = self.pulled.token();
        let end = (self.gammas.costs.len() / S::f32s::LEN) as i32;
        let mut budgets = [0.0; MAX_LANES];
        for (budget, &bits) in budgets.iter_mut().zip(&self.gammas.bits[..S::f32s::LEN]) {
            *budget = exponential_of(bits);
        }
        let mut budgets: S::f32s = load(simd, &budgets, 0);
        let mut starts = S::i32s::splat(simd, 0);
        loop {
            let rejected = self.first_unpaid(budgets, starts, end);
            let mut days = rejected.simd_lt(end);
            if !days.any_true() {
                return;
            }
            while days.any_true() {
                budgets = days.select(self.retry(rejected.min(end - 1), days), budgets);
                days &= budgets.simd_le(0.0);
            }
            starts = rejected + 1;
        }
    }

    /// The first proposal from each day's start on that uses up its budget, or else `end`.
    #[inline(always)]
    fn first_unpaid(&self, mut budgets: S::f32s, starts: S::i32s, end: i32) -> S::i32s {
        let simd = starts.token();
        let earliest = starts.reduce_min();
        let mut first = S::i32s::splat(simd, end);
        let rest = &self.gammas.costs[earliest as usize * S::f32s::LEN..];
        for (number, costs) in (earliest..).zip(rest.chunks_exact(S::f32s::LEN)) {
            let number = S::i32s::splat(simd, number);
            let costs: S::f32s = load(simd, costs, 0);
            let has_started = number.simd_ge(starts);
            budgets -= has_started.select(costs, S::f32s::splat(simd, 0.0));
            first = (has_started & budgets.simd_le(0.0)).select(first.min(number), first);
        }
        first
    }

    /// Replaces a proposal of each of `days`, and returns what is left of their new budgets.
    #[inline(always)]
    fn retry(&mut self, proposals: S::i32s, days: S::mask32s) -> S::f32s {
        let simd = proposals.token();
        let gammas = &mut self.gammas;
        let index = |day: usize| proposals[day] as usize * S::f32s::LEN + day;
        let [low, high] = self.choices.words_of(days);
        let [mut d, mut c] = [S::f32s::splat(simd, 1.0); 2];
        for day in members(days.to_bitmask()) {
            let lane = S::mask32s::from_bitmask(simd, 1 << day);
            d = lane.select(S::f32s::splat(simd, gammas.d[index(day)]), d);
            c = lane.select(S::f32s::splat(simd, gammas.c[index(day)]), c);
        }
        let [mut variates, mut budgets] = [[0.0; MAX_LANES]; 2];
        for day in 0..S::f32s::LEN {
            let retry = retry(d[day], c[day], [low[day], high[day]]);
            variates[day] = retry.variate;
            budgets[day] = retry.budget;
        }
        for day in members(days.to_bitmask()) {
            gammas.variates[index(day)] = variates[day];
        }
        load(simd, &budgets, 0)
    }
}

impl<S: Simd> Lanes<S> for ThompsonLanes<S> {
    /// The worth of each outcome.
    type Shared = Vec<f32>;

    #[inline(always)]
    fn new(simd: S, worths: &Vec<f32>, machines: usize, days: &[&Day]) -> Self {
        let tag = |machine: usize| {
            let rows = S::i32s::from_fn(simd, |lane| days[lane].rows[machine].into());
            rows | (machine as i32) << ROW_BITS
        };
        Self {
            gammas: Gammas::new(machines * worths.len(), days.len()),
            choices: Choices::new(simd, machines, days),
            tags: (0..machines).map(tag).collect(),
            pulled: S::i32s::splat(simd, 0),
        }
    }

    #[inline(always)]
    fn choose(&mut self, worths: &Vec<f32>, _: usize) -> S::i32s {
        let simd = self.pulled.token();
        let width = S::f32s::LEN;
        self.propose_all();
        self.spend_budgets();
        let mut variates = self.gammas.variates.chunks_exact(width);
        let mut highest = S::i32s::splat(simd, -1);
        let mut chosen = highest;
        for &tag in &self.tags {
            let mut coins = S::f32s::splat(simd, 0.0);
            let mut total = coins;
            for (&worth, variate) in worths.iter().zip(&mut variates) {
                let variate: S::f32s = load(simd, variate, 0);
                coins += variate * worth;
                total += variate;
            }
            // Positive floats compare as their bits do.
            let mean: S::i32s = (coins / total).bitcast();
            chosen = mean.simd_gt(highest).select(tag, chosen);
            highest = highest.max(mean);
        }
        self.pulled = chosen;
        chosen & ((1 << ROW_BITS) - 1)
    }

    #[inline(always)]
    fn observe(&mut self, worths: &Vec<f32>, outcomes: S::i32s) {
        let variates = (self.pulled >> ROW_BITS) * worths.len() as i32 + outcomes;
        for (lane, &variate) in variates.as_slice().iter().enumerate() {
            self.gammas.raise_shape(variate as usize * S::i32s::LEN + lane);
        }
    }
}

//! `random` in lanes.

use super::driver::Lanes;
use crate::engine::simd::{MAX_LANES, load};
use crate::slots::day::Day;
use fearless_simd::prelude::*;

/// Only the machines are drawn one by one.
pub(super) struct RandomLanes<S: Simd> {
    simd: S,
    machines: usize,
    days: Vec<Day>,
}

impl<S: Simd> Lanes<S> for RandomLanes<S> {
    type Shared = ();

    #[inline(always)]
    fn new(simd: S, (): &(), machines: usize, days: &[&Day]) -> Self {
        Self { simd, machines, days: days.iter().copied().cloned().collect() }
    }

    #[inline(always)]
    fn choose(&mut self, (): &(), _: usize) -> S::i32s {
        let mut rows = [0; MAX_LANES];
        for (row, day) in rows.iter_mut().zip(&mut self.days) {
            *row = i32::from(*day.choices.pick(&day.rows[..self.machines]));
        }
        load(self.simd, &rows, 0)
    }

    #[inline(always)]
    fn observe(&mut self, (): &(), _: S::i32s) {}
}

//! `random` in lanes.

use super::choices::Choices;
use super::driver::Lanes;
use crate::slots::day::Day;
use fearless_simd::prelude::*;

pub(super) struct RandomLanes<S: Simd> {
    simd: S,
    choices: Choices<S>,
}

impl<S: Simd> Lanes<S> for RandomLanes<S> {
    type Shared = ();

    #[inline(always)]
    fn new(simd: S, (): &(), machines: usize, days: &[&Day]) -> Self {
        Self { simd, choices: Choices::new(simd, machines, days) }
    }

    #[inline(always)]
    fn choose(&mut self, (): &(), _: usize) -> S::i32s {
        let machines = self.choices.any_machines(S::mask32s::splat(self.simd, true));
        self.choices.rows_of(machines)
    }

    #[inline(always)]
    fn observe(&mut self, (): &(), _: S::i32s) {}
}

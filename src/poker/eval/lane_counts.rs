//! Counters in 16-bit lanes, which are added up before they can overflow.

use fearless_simd::prelude::*;

pub(crate) struct LaneCounts<S: Simd> {
    lanes: Vec<S::i16s>,
    totals: Vec<u64>,
    steps_left: u32,
    steps: u32,
}

impl<S: Simd> LaneCounts<S> {
    /// `len` counters, each of which grows by at most `most` in a step.
    #[inline(always)]
    pub fn new(simd: S, len: usize, most: u32) -> Self {
        let steps = i16::MAX as u32 / most;
        Self {
            lanes: vec![S::i16s::splat(simd, 0); len],
            totals: vec![0; len],
            steps_left: steps,
            steps,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, counter: usize, amount: S::i16s) {
        self.lanes[counter] += amount;
    }

    /// Adds to the counter that each lane of `choice` names, of the `N` from `first` on.
    #[inline(always)]
    pub fn add_to_one_of<const N: usize>(
        &mut self,
        first: usize,
        choice: S::i16s,
        amount: S::i16s,
    ) {
        for (index, counter) in self.lanes[first..first + N].iter_mut().enumerate() {
            *counter += amount & choice.simd_eq(index as i16).to_vector();
        }
    }

    #[inline(always)]
    pub fn end_step(&mut self) {
        self.steps_left -= 1;
        if self.steps_left == 0 {
            self.totals();
        }
    }

    /// Adds each counter, which may be below zero, to its one of `totals`.
    #[inline(always)]
    pub fn add_into(mut self, totals: &mut [i64]) {
        for (total, &mut count) in totals.iter_mut().zip(self.totals()) {
            *total += count.cast_signed();
        }
    }

    #[inline(always)]
    pub fn totals(&mut self) -> &mut [u64] {
        for (total, lanes) in self.totals.iter_mut().zip(&mut self.lanes) {
            let sum: i32 = lanes.as_slice().iter().map(|&count| i32::from(count)).sum();
            *total = total.wrapping_add_signed(sum.into());
            *lanes = S::i16s::splat(lanes.token(), 0);
        }
        self.steps_left = self.steps;
        &mut self.totals
    }
}

//! The policy's own streams, for a vector of days.

use crate::engine::simd::streams::{Bound, Streams};
use crate::slots::day::Day;
use fearless_simd::prelude::*;

/// A row takes this many bits of a day's *order*, which lists the rows of its machines.
const ROW_BITS: u32 = 4;

/// Words have twice the bits of a day's lane, so the days fill two vectors.
pub(super) struct Choices<S: Simd> {
    streams: [Streams<S>; 2],
    orders: [S::u64s; 2],
    machines: Bound,
}

impl<S: Simd> Choices<S> {
    #[inline(always)]
    pub fn new(simd: S, machines: usize, days: &[&Day]) -> Self {
        let order = |day: &Day| {
            day.rows[..machines]
                .iter()
                .rev()
                .fold(0, |order, &row| order << ROW_BITS | u64::from(row))
        };
        let (first, second) = days.split_at(S::u64s::LEN);
        Self {
            streams: [
                Streams::from_fn(simd, |lane| &first[lane].choices),
                Streams::from_fn(simd, |lane| &second[lane].choices),
            ],
            orders: [
                S::u64s::from_fn(simd, |lane| order(first[lane])),
                S::u64s::from_fn(simd, |lane| order(second[lane])),
            ],
            machines: Bound::new(machines as u32),
        }
    }

    /// The low and the high halves of each day's next word.
    #[inline(always)]
    pub fn words(&mut self) -> [S::u32s; 2] {
        halves::<S>(self.streams[0].next(), self.streams[1].next())
    }

    /// The same, of only some days.
    #[inline(always)]
    pub fn words_of(&mut self, days: S::mask32s) -> [S::u32s; 2] {
        let (first, second) = days.widen();
        halves::<S>(self.streams[0].next_in(first), self.streams[1].next_in(second))
    }

    /// The days whose next [fraction](crate::engine::Stream::fraction) is below `chance`.
    #[inline(always)]
    pub fn with_chance(&mut self, chance: f64) -> S::mask32s {
        let least_above = (chance * (1u64 << 53) as f64).ceil() as u64;
        let first = (self.streams[0].next() >> 11).simd_lt(least_above);
        first.narrow((self.streams[1].next() >> 11).simd_lt(least_above))
    }

    /// Any machine, for each of `days`.
    #[inline(always)]
    pub fn any_machines(&mut self, days: S::mask32s) -> S::u32s {
        let (first, second) = days.widen();
        let machines = self.streams[0].below_in(self.machines, first);
        machines.narrow(self.streams[1].below_in(self.machines, second))
    }

    /// The row that each day's machine is.
    #[inline(always)]
    pub fn rows_of(&self, machines: S::u32s) -> S::i32s {
        let (first, second) = (machines * ROW_BITS).widen();
        let rows = (self.orders[0] >> first).narrow(self.orders[1] >> second);
        rows.cast_signed() & ((1 << ROW_BITS) - 1)
    }
}

#[inline(always)]
fn halves<S: Simd>(first: S::u64s, second: S::u64s) -> [S::u32s; 2] {
    [first.narrow(second), (first >> 32).narrow(second >> 32)]
}

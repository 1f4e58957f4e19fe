//! `likelihood` in lanes: a vector for each row of the table but the best, with a day in each lane.

use super::{Lanes, MACHINES, OUTCOMES, Table, bits, table};
use crate::engine::combinations::members;
use crate::engine::simd::look_up;
use crate::slots::policies::Likelihood;
use crate::slots::{Day, Machines};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

pub(super) struct Factors {
    /// For each row but the best, its factor for each prize.
    by_row: Vec<Table>,
    prizes: usize,
}

impl Factors {
    pub fn new(machines: &Machines) -> Self {
        let twin = Likelihood::new(machines);
        let of_row = |other: usize| table(twin.factors.iter().map(|factors| bits(factors[other])));
        Self { by_row: (0..machines.len() - 1).map(of_row).collect(), prizes: twin.factors.len() }
    }
}

/// The machines that a day is not playing.
struct Idle {
    rows: Table,
    current: usize,
    ratios: [[f32; MACHINES]; MACHINES],
    doubts: [f32; MACHINES],
}

/// A day stays on one machine for long stretches. Only that machine is in the lanes, and the few
/// days that leave it are moved on one by one.
pub(super) struct LikelihoodLanes<S: Simd> {
    rows: S::i32s,
    ratios: Vec<S::f32s>,
    doubt: S::f32s,
    /// The least doubt of the other machines.
    rival: S::f32s,
    idle: Vec<Idle>,
}

impl<S: Simd> Lanes<S> for LikelihoodLanes<S> {
    type Shared = Factors;

    #[inline(always)]
    fn new(simd: S, _: &Factors, days: &[&Day]) -> Self {
        let others = days[0].rows.len() - 1;
        let doubts = std::array::from_fn(|machine| {
            if (1..=others).contains(&machine) { others as f32 } else { f32::INFINITY }
        });
        let idle = days.iter().map(|day| Idle {
            rows: table(day.rows.iter().map(|&row| row as i32)),
            current: 0,
            ratios: [[1.0; MACHINES]; MACHINES],
            doubts,
        });
        let (rows, doubt) = (
            S::i32s::from_fn(simd, |lane| days[lane].rows[0] as i32),
            S::f32s::splat(simd, others as f32),
        );
        Self {
            rows,
            ratios: vec![S::f32s::splat(simd, 1.0); others],
            doubt,
            rival: doubt,
            idle: idle.collect(),
        }
    }

    #[inline(always)]
    fn choose(&mut self, _: &Factors, _: usize) -> S::i32s {
        for lane in members(self.doubt.simd_gt(self.rival).to_bitmask()) {
            let (day, rival) = (&mut self.idle[lane], self.rival[lane]);
            let doubts = f32x16::simd_from(self.doubt.token(), day.doubts);
            let is_next = doubts.simd_eq(rival);
            let (left, next) =
                (day.current % MACHINES, is_next.to_bitmask().trailing_zeros() as usize % MACHINES);
            for (other, ratios) in self.ratios.iter_mut().enumerate().take(MACHINES) {
                day.ratios[left][other] =
                    std::mem::replace(&mut ratios[lane], day.ratios[next][other]);
            }
            let places = i32x16::from_fn(doubts.simd, |place| place as i32);
            let doubts = places
                .simd_eq(left as i32)
                .select(doubts.simd.splat_f32x16(self.doubt[lane]), doubts);
            let doubts =
                places.simd_eq(next as i32).select(doubts.simd.splat_f32x16(f32::INFINITY), doubts);
            (day.current, day.doubts) = (next, doubts.into());
            (self.rows[lane], self.rival[lane]) = (day.rows[next], doubts.reduce_min());
        }
        self.rows
    }

    #[inline(always)]
    fn observe(&mut self, factors: &Factors, prizes: S::i32s) {
        if factors.prizes <= 4 {
            self.multiply::<4>(&factors.by_row, prizes);
        } else {
            self.multiply::<OUTCOMES>(&factors.by_row, prizes);
        }
    }
}

impl<S: Simd> LikelihoodLanes<S> {
    #[inline(always)]
    fn multiply<const PRIZES: usize>(&mut self, factors: &[Table], prizes: S::i32s) {
        let mut doubt = S::f32s::splat(prizes.token(), 0.0);
        for (ratio, factors) in self.ratios.iter_mut().zip(factors) {
            *ratio = (*ratio * look_up::<S, PRIZES>(factors, prizes).bitcast::<S::f32s>())
                .max(Likelihood::LEAST_RATIO);
            doubt += *ratio;
        }
        self.doubt = doubt;
    }
}

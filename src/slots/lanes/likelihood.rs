//! `likelihood` in lanes: a vector for each row of the table but the best.

use super::driver::{Lanes, Lookup, MACHINES, OUTCOMES, bits, lookup};
use crate::engine::combinations::members;
use crate::engine::simd::look_up;
use crate::slots::day::Day;
use crate::slots::machines::Machines;
use crate::slots::policies::Likelihood;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

/// So few outcomes are quicker to look up.
const FEW_OUTCOMES: usize = 4;

pub(super) struct Factors {
    /// For each row but the best, its factor for each outcome.
    by_row: Vec<Lookup>,
    outcomes: usize,
}

impl Factors {
    pub fn new(machines: &Machines) -> Self {
        let by_outcome = Likelihood::factors(machines);
        let of_row = |row: usize| lookup(by_outcome.iter().map(|factors| bits(factors[row])));
        Self { by_row: (0..machines.len() - 1).map(of_row).collect(), outcomes: by_outcome.len() }
    }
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

/// The machines that a day is not playing.
struct Idle {
    rows: Lookup,
    current: usize,
    ratios: [[f32; MACHINES]; MACHINES],
    /// Infinite for the current machine, and past the last.
    doubts: [f32; MACHINES],
}

impl<S: Simd> Lanes<S> for LikelihoodLanes<S> {
    type Shared = Factors;

    #[inline(always)]
    fn new(simd: S, _: &Factors, machines: usize, days: &[&Day]) -> Self {
        let first_doubt = (machines - 1) as f32;
        let mut doubts = [f32::INFINITY; MACHINES];
        doubts[1..machines].fill(first_doubt);
        let idle = |day: &&Day| Idle {
            rows: lookup(day.rows.map(i32::from)),
            current: 0,
            ratios: [[1.0; MACHINES]; MACHINES],
            doubts,
        };
        Self {
            rows: S::i32s::from_fn(simd, |lane| days[lane].rows[0].into()),
            ratios: vec![S::f32s::splat(simd, 1.0); machines - 1],
            doubt: S::f32s::splat(simd, first_doubt),
            rival: S::f32s::splat(simd, first_doubt),
            idle: days.iter().map(idle).collect(),
        }
    }

    #[inline(always)]
    fn choose(&mut self, _: &Factors, _: usize) -> S::i32s {
        for lane in members(self.doubt.simd_gt(self.rival).to_bitmask()) {
            self.move_on(lane);
        }
        self.rows
    }

    #[inline(always)]
    fn observe(&mut self, factors: &Factors, outcomes: S::i32s) {
        if factors.outcomes <= FEW_OUTCOMES {
            self.multiply::<FEW_OUTCOMES>(&factors.by_row, outcomes);
        } else {
            self.multiply::<OUTCOMES>(&factors.by_row, outcomes);
        }
    }
}

impl<S: Simd> LikelihoodLanes<S> {
    /// Moves a day to its first machine with the least doubt. Here a vector holds the day's machines.
    #[inline(always)]
    fn move_on(&mut self, lane: usize) {
        let simd = self.doubt.token();
        let day = &mut self.idle[lane];
        let doubts = f32x16::simd_from(simd, day.doubts);
        let least_doubted = doubts.simd_eq(self.rival[lane]).to_bitmask();
        // The remainders change nothing, but spare the checks of bounds.
        let next = least_doubted.trailing_zeros() as usize % MACHINES;
        let left = day.current % MACHINES;
        for (row, ratios) in self.ratios.iter_mut().enumerate().take(MACHINES) {
            day.ratios[left][row] = std::mem::replace(&mut ratios[lane], day.ratios[next][row]);
        }

        // doubts[left] = doubt; doubts[next] = ∞
        let machines = i32x16::from_fn(simd, |machine| machine as i32);
        let doubt = f32x16::splat(simd, self.doubt[lane]);
        let doubts = machines.simd_eq(left as i32).select(doubt, doubts);
        let infinity = f32x16::splat(simd, f32::INFINITY);
        let doubts = machines.simd_eq(next as i32).select(infinity, doubts);

        day.current = next;
        day.doubts = doubts.into();
        self.rows[lane] = day.rows[next];
        self.rival[lane] = doubts.reduce_min();
    }

    /// `ratio = max(ratio × factors[outcome], least)` for each row; the doubt is their sum.
    #[inline(always)]
    fn multiply<const LEN: usize>(&mut self, factors: &[Lookup], outcomes: S::i32s) {
        let mut doubt = S::f32s::splat(outcomes.token(), 0.0);
        for (ratio, factors) in self.ratios.iter_mut().zip(factors) {
            let factor: S::f32s = look_up::<S, LEN>(factors, outcomes).bitcast();
            *ratio = (*ratio * factor).max(Likelihood::LEAST_RATIO);
            doubt += *ratio;
        }
        self.doubt = doubt;
    }
}

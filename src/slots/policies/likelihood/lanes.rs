//! `likelihood` in lanes: a vector for each row of the table but the best.
//!
//! A day stays on one machine for long stretches. Only that machine is in the lanes, and the few
//! days that leave it are moved on one by one.

use super::Likelihood;
use crate::engine::Stream;
use crate::engine::simd::{Backend, MAX_LANES, look_up, vectorize};
use crate::slots::lanes::{
    ByDay, DAYS, LanePolicy, Party, Payouts, RegisterTable, Sixteen, register_table,
};
use crate::slots::machines::Machines;
use crate::slots::policy::Setting;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use std::cell::Cell;

/// So few outcomes are quicker to look up.
const FEW_OUTCOMES: usize = 4;

pub(crate) struct LikelihoodLanes {
    backend: Backend,
    has_few_outcomes: bool,
    party: Party,
    rows: Vec<OtherRow>,
    /// The current machine's.
    doubts: ByDay<f32>,
    /// The least doubt of the other machines.
    rivals: ByDay<f32>,
    /// The days whose doubt is above that, a bit for each.
    leaving: u64,
    /// Day after day, for each machine. Infinite for the current one, and past the last.
    idle_doubts: Vec<Sixteen<f32>>,
    /// Day after day and machine after machine, for each other row.
    idle_ratios: Vec<f32>,
}

/// A row that is not the best.
struct OtherRow {
    /// The bits of its factor for each outcome.
    factors: RegisterTable,
    /// The current machine's.
    ratios: ByDay<f32>,
}

impl LikelihoodLanes {
    /// So many factors are looked up in one instruction.
    const MOST_OUTCOMES: usize = 8;
    /// A word has a bit for each. With more, the ratios of a party would not fit the cache either.
    const MOST_MACHINES: usize = 64;

    pub fn suits(setting: &Setting) -> bool {
        setting.prizes().len() <= Self::MOST_OUTCOMES && setting.machines() <= Self::MOST_MACHINES
    }

    pub fn new(machines: &Machines, backend: Backend) -> Self {
        let by_outcome = Likelihood::factors(machines);
        let row = |row: usize| OtherRow {
            factors: register_table(by_outcome.iter().map(|factors| factors[row].to_bits() as i32)),
            ratios: ByDay::default(),
        };
        Self {
            backend,
            has_few_outcomes: by_outcome.len() <= FEW_OUTCOMES,
            party: Party::default(),
            rows: (0..machines.len() - 1).map(row).collect(),
            doubts: ByDay::default(),
            rivals: ByDay::default(),
            leaving: 0,
            idle_doubts: Vec::new(),
            idle_ratios: Vec::new(),
        }
    }

    /// Moves a day from the machine `left` to its first with the least doubt, and returns that.
    /// Here a vector holds the day's machines.
    #[inline(always)]
    fn move_on<S: Simd>(&mut self, simd: S, day: usize, left: usize) -> usize {
        let vectors = (self.rows.len() + 1).div_ceil(MAX_LANES);
        let doubts = &mut self.idle_doubts[day * vectors..][..vectors];
        let mut least_doubted = 0;
        for (nth, doubts) in doubts.iter().enumerate() {
            let doubts: f32x16<S> = doubts.load(simd, 0);
            least_doubted |= doubts.simd_eq(self.rivals[day]).to_bitmask() << (nth * MAX_LANES);
        }
        let next = least_doubted.trailing_zeros() as usize;

        // doubts[left] = the current doubt; doubts[next] = ∞; rival = the least of them
        let infinity = f32x16::splat(simd, f32::INFINITY);
        let mut least = infinity;
        let mut numbers = i32x16::from_fn(simd, |machine| machine as i32);
        for doubts in doubts {
            let current = f32x16::splat(simd, self.doubts[day]);
            let changed = numbers.simd_eq(left as i32).select(current, doubts.load(simd, 0));
            let changed = numbers.simd_eq(next as i32).select(infinity, changed);
            doubts.store(changed, 0);
            least = least.min(changed);
            numbers += MAX_LANES as i32;
        }
        self.rivals[day] = least.reduce_min();
        self.exchange_ratios(day, left, next);
        next
    }

    /// Kept out of the kernel, where the compiler would gather and scatter at a loss.
    #[inline(never)]
    fn exchange_ratios(&mut self, day: usize, left: usize, next: usize) {
        let others = self.rows.len();
        let idle = Cell::from_mut(&mut self.idle_ratios[..]).as_slice_of_cells();
        let of = |machine: usize| &idle[(day * (others + 1) + machine) * others..][..others];
        for ((row, left), next) in self.rows.iter_mut().zip(of(left)).zip(of(next)) {
            left.set(std::mem::replace(&mut row.ratios[day % DAYS], next.get()));
        }
    }

    /// `ratio = max(ratio × factors[outcome], least)` for each row; the doubt is their sum.
    #[inline(always)]
    fn multiply<S: Simd, const OUTCOMES: usize>(&mut self, simd: S, outcomes: &ByDay<i32>) {
        let mut leaving = 0;
        for first in self.party.vectors(S::i32s::LEN) {
            let outcomes = outcomes.load(simd, first);
            let mut doubts = S::f32s::splat(simd, 0.0);
            for OtherRow { factors, ratios } in &mut self.rows {
                let factors = look_up::<S, OUTCOMES>(factors, outcomes);
                let products =
                    ratios.load::<S, S::f32s>(simd, first) * factors.bitcast::<S::f32s>();
                let products = products.max(Likelihood::LEAST_RATIO);
                ratios.store(products, first);
                doubts += products;
            }
            self.doubts.store(doubts, first);
            let rivals: S::f32s = self.rivals.load(simd, first);
            leaving |= doubts.simd_gt(rivals).to_bitmask() << first;
        }
        self.leaving = leaving;
    }
}

impl LanePolicy for LikelihoodLanes {
    fn start_days(&mut self, streams: Vec<Stream>) {
        let others = self.rows.len();
        self.party = Party::of(streams.len());
        for row in &mut self.rows {
            row.ratios.fill(1.0);
        }
        self.rivals.fill(others as f32);
        self.leaving = 0;
        let mut doubts = vec![Sixteen::all(f32::INFINITY); (others + 1).div_ceil(MAX_LANES)];
        for machine in 1..=others {
            doubts[machine / MAX_LANES][machine % MAX_LANES] = others as f32;
        }
        self.idle_doubts = doubts.repeat(streams.len());
        self.idle_ratios = vec![1.0; streams.len() * (others + 1) * others];
    }

    fn choose(&mut self, _: usize, machines: &mut ByDay<i32>) {
        vectorize!(self.backend, simd => for day in self.party.among(self.leaving) {
            machines[day] = self.move_on(simd, day, machines[day] as usize) as i32;
        });
    }

    fn observe(&mut self, _: &ByDay<i32>, Payouts { outcomes, .. }: &Payouts) {
        vectorize!(self.backend, simd => if self.has_few_outcomes {
            self.multiply::<_, FEW_OUTCOMES>(simd, outcomes);
        } else {
            self.multiply::<_, { Self::MOST_OUTCOMES }>(simd, outcomes);
        });
    }
}

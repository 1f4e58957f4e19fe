//! UCB1-Tuned, after Auer, Cesa-Bianchi and Fischer: the highest
//!
//! ```text
//!   mean + √(ln t / n × min(1/4, variance + √(2 ln t / n)))
//! ```
//!
//! Prizes count as shares of the largest. Sums are kept in double precision, and indices are worked
//! out in single.

use super::ranking::{LaneLeaders, Takings, first_greatest};
use super::tabled::Tabled;
use crate::engine::Stream;
use crate::engine::simd::{Backend, vectorize};
use crate::slots::lanes::{ByDay, LanePolicy, Party, Payouts};
use crate::slots::policy::{Policy, Prize, Setting};
use fearless_simd::prelude::*;
use std::f32::consts::SQRT_2;

/// That of a prize from 0 to 1.
const MOST_VARIANCE: f32 = 0.25;

/// `√(ln t)`.
fn spreads(setting: &Setting) -> Tabled {
    Tabled::new(setting.pulls(), |pulls| libm::log(pulls.max(2.0)).sqrt())
}

/// What a machine has paid today, in units.
#[derive(Clone, Copy, Default)]
struct SquaredTakings {
    takings: Takings,
    squares: f64,
}

/// All that a machine's index depends on, but the time.
#[derive(Clone, Copy)]
struct TunedTerms<T> {
    mean: T,
    variance: T,
    /// `1 / √n`.
    shrink: T,
}

/// Its index is so large that it is pulled first, yet finite.
const UNTRIED: TunedTerms<f32> = TunedTerms { mean: 0.0, variance: 0.0, shrink: 1e20 };

impl SquaredTakings {
    /// Adds a pull that paid so many `units`, each of which is this `share` of the largest prize.
    #[inline(always)]
    fn add(&mut self, units: i32, share: f64) -> TunedTerms<f32> {
        let units = f64::from(units);
        let Takings { pulls, paid } = self.takings.add(units);
        self.squares += units * units;
        let inverse = 1.0 / pulls;
        let mean = paid * inverse;
        TunedTerms {
            mean: (mean * share) as f32,
            variance: ((self.squares * inverse - mean * mean) * (share * share)) as f32,
            shrink: (inverse as f32).sqrt(),
        }
    }
}

pub(crate) struct UcbTuned {
    spreads: Tabled,
    unit_share: f64,
    pulls: usize,
    takings: Vec<SquaredTakings>,
    terms: Vec<TunedTerms<f32>>,
}

impl UcbTuned {
    pub fn new(setting: &Setting) -> Self {
        Self {
            spreads: spreads(setting),
            unit_share: 1.0 / setting.scale_units(),
            pulls: 0,
            takings: vec![SquaredTakings::default(); setting.machines()],
            terms: vec![UNTRIED; setting.machines()],
        }
    }
}

impl Policy for UcbTuned {
    fn start_day(&mut self) {
        self.pulls = 0;
        self.takings.fill(SquaredTakings::default());
        self.terms.fill(UNTRIED);
    }

    fn choose(&mut self, _: &mut Stream) -> usize {
        let spread = self.spreads.at(self.pulls) as f32;
        first_greatest(self.terms.iter().map(|terms| {
            let radius = terms.shrink * spread;
            terms.mean + radius * (terms.variance + radius * SQRT_2).min(MOST_VARIANCE).sqrt()
        }))
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        self.pulls += 1;
        self.terms[machine] = self.takings[machine].add(prize.units, self.unit_share);
    }
}

/// Vectors find the highest index, and each day then changes its one machine.
pub(crate) struct UcbTunedLanes {
    backend: Backend,
    spreads: Tabled,
    unit_share: f64,
    party: Party,
    /// Day after day, for each machine.
    takings: Vec<SquaredTakings>,
    /// For each machine.
    terms: Vec<TunedTerms<ByDay<f32>>>,
}

impl UcbTunedLanes {
    const UNTRIED: TunedTerms<ByDay<f32>> = TunedTerms {
        mean: ByDay::all(UNTRIED.mean),
        variance: ByDay::all(UNTRIED.variance),
        shrink: ByDay::all(UNTRIED.shrink),
    };

    pub fn new(setting: &Setting, backend: Backend) -> Self {
        Self {
            backend,
            spreads: spreads(setting),
            unit_share: 1.0 / setting.scale_units(),
            party: Party::default(),
            takings: Vec::new(),
            terms: vec![Self::UNTRIED; setting.machines()],
        }
    }

    #[inline(always)]
    fn find_leaders<S: Simd>(&self, simd: S, spread: f32, machines: &mut ByDay<i32>) {
        for first in self.party.vectors(S::f32s::LEN) {
            let mut leaders = LaneLeaders::new(simd);
            for (machine, terms) in (0..).zip(&self.terms) {
                let mean: S::f32s = terms.mean.load(simd, first);
                let variance: S::f32s = terms.variance.load(simd, first);
                let radius = terms.shrink.load::<S, S::f32s>(simd, first) * spread;
                let index = mean + radius * (variance + radius * SQRT_2).min(MOST_VARIANCE).sqrt();
                leaders.offer(machine, index);
            }
            machines.store(leaders.machines, first);
        }
    }
}

impl LanePolicy for UcbTunedLanes {
    fn start_days(&mut self, streams: Vec<Stream>) {
        self.party = Party::of(streams.len());
        self.takings = vec![SquaredTakings::default(); streams.len() * self.terms.len()];
        self.terms.fill(Self::UNTRIED);
    }

    fn choose(&mut self, pulls: usize, machines: &mut ByDay<i32>) {
        let spread = self.spreads.at(pulls) as f32;
        vectorize!(self.backend, simd => self.find_leaders(simd, spread, machines));
    }

    fn observe(&mut self, machines: &ByDay<i32>, payouts: &Payouts) {
        let takings = self.takings.chunks_exact_mut(self.terms.len());
        for (day, takings) in self.party.days().zip(takings) {
            let machine = machines[day] as usize;
            let new = takings[machine].add(payouts.units[day], self.unit_share);
            let terms = &mut self.terms[machine];
            terms.mean[day] = new.mean;
            terms.variance[day] = new.variance;
            terms.shrink[day] = new.shrink;
        }
    }
}

//! MOSS, after Audibert and Bubeck: the highest `mean + √(max(0, ln(T / (K n))) / n)`, for `T` pulls
//! a day on `K` machines. The second term is in units of the largest prize, or of the sd.

use super::ranking::{Standings, Takings, UNTRIED_INDEX};
use super::tabled::Tabled;
use crate::engine::Stream;
use crate::engine::simd::{Backend, vectorize};
use crate::slots::lanes::{ByDay, LanePolicy, Party, Payouts};
use crate::slots::policy::{Policy, Prize, Setting};
use fearless_simd::prelude::*;

/// What the two forms have in common.
struct MossRule {
    /// The second term.
    bonuses: Tabled,
    /// The first `n` at which it vanishes.
    enough_pulls: u32,
}

impl MossRule {
    fn new(setting: &Setting) -> Self {
        let (fair_pulls, scale) = (setting.fair_pulls(), setting.scale_units());
        let bonus =
            move |pulls: f64| scale * (libm::log(fair_pulls / pulls).max(0.0) / pulls).sqrt();
        let enough_pulls = fair_pulls.ceil() as u32;
        Self { bonuses: Tabled::new(enough_pulls, bonus), enough_pulls }
    }

    #[inline(always)]
    fn index(&self, takings: Takings) -> f64 {
        takings.mean() + self.bonuses.at(self.enough_pulls.min(takings.pulls as u32) as usize)
    }
}

pub(crate) struct Moss {
    rule: MossRule,
    takings: Vec<Takings>,
    standings: Standings,
}

impl Moss {
    pub fn new(setting: &Setting) -> Self {
        Self {
            rule: MossRule::new(setting),
            takings: vec![Takings::default(); setting.machines()],
            standings: Standings::new(setting.machines(), UNTRIED_INDEX),
        }
    }
}

impl Policy for Moss {
    fn start_day(&mut self) {
        self.takings.fill(Takings::default());
        self.standings.reset(UNTRIED_INDEX);
    }

    #[inline]
    fn choose(&mut self, _: &mut Stream) -> usize {
        self.standings.leader()
    }

    #[inline]
    fn observe(&mut self, machine: usize, prize: Prize) {
        let takings = self.takings[machine].add(prize.units.into());
        self.standings.set(machine, self.rule.index(takings));
    }
}

/// Vectors find the highest index, and each day then changes its one machine.
pub(crate) struct MossLanes {
    backend: Backend,
    rule: MossRule,
    party: Party,
    /// For each machine.
    indices: Vec<ByDay<f64>>,
    /// Day after day, for each machine.
    takings: Vec<Takings>,
}

impl MossLanes {
    /// The lanes look at every machine for every pull, which the plain form seldom needs to.
    pub const MOST_MACHINES: usize = 16;

    pub fn new(setting: &Setting, backend: Backend) -> Self {
        Self {
            backend,
            rule: MossRule::new(setting),
            party: Party::default(),
            indices: vec![ByDay::all(UNTRIED_INDEX); setting.machines()],
            takings: Vec::new(),
        }
    }

    #[inline(always)]
    fn find_leaders<S: Simd>(&self, simd: S, leaders: &mut ByDay<i32>) {
        for first in self.party.vectors(S::i32s::LEN) {
            // Doubles fill two vectors.
            let mut highest = [S::f64s::splat(simd, -1.0); 2];
            let mut chosen = [S::i64s::splat(simd, 0); 2];
            for (machine, indices) in (0..).zip(&self.indices) {
                for half in 0..2 {
                    // if index > highest { chosen = machine; highest = index }
                    let index: S::f64s = indices.load(simd, first + half * S::f64s::LEN);
                    let is_higher = index.simd_gt(highest[half]);
                    chosen[half] = is_higher.select(S::i64s::splat(simd, machine), chosen[half]);
                    highest[half] = highest[half].max(index);
                }
            }
            leaders.store(chosen[0].narrow(chosen[1]), first);
        }
    }
}

impl LanePolicy for MossLanes {
    fn start_days(&mut self, streams: Vec<Stream>) {
        self.party = Party::of(streams.len());
        self.indices.fill(ByDay::all(UNTRIED_INDEX));
        self.takings = vec![Takings::default(); streams.len() * self.indices.len()];
    }

    fn choose(&mut self, _: usize, machines: &mut ByDay<i32>) {
        vectorize!(self.backend, simd => self.find_leaders(simd, machines));
    }

    fn observe(&mut self, machines: &ByDay<i32>, payouts: &Payouts) {
        let takings = self.takings.chunks_exact_mut(self.indices.len());
        for (day, takings) in self.party.days().zip(takings) {
            let machine = machines[day] as usize;
            let takings = takings[machine].add(payouts.units[day].into());
            self.indices[machine][day] = self.rule.index(takings);
        }
    }
}

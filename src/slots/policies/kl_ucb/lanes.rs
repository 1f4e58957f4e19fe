//! `kl-ucb` in lanes.
//!
//! ```text
//!   in vectors     find each day's highest ceiling, and see whether its lead is clear
//!   one by one     where it is not, choose as the plain policy does
//!   in vectors     after the pull, move the tangents of the pulled machines
//! ```

use super::tangent::{Logs, Tangent};
use super::{Bounds, nearness};
use crate::engine::Stream;
use crate::engine::simd::{Backend, MAX_LANES, vectorize};
use crate::slots::lanes::{ByDay, LanePolicy, Party, Payouts, Sixteen};
use crate::slots::policies::ranking::Takings;
use crate::slots::policies::tabled::Tabled;
use crate::slots::policy::Setting;
use fearless_simd::prelude::*;

/// More days than this would not fit the first-level cache.
const PARTY_DAYS: usize = MAX_LANES;

pub(crate) struct KlUcbLanes {
    backend: Backend,
    /// `ln t`.
    logs: Tabled,
    /// By outcome.
    shares: Vec<f64>,
    party: Party,
    days: Vec<Bounds>,
    /// For each machine, a copy of its ceilings.
    ceilings: Vec<Ceilings>,
    podiums: Podiums,
    pulled: Pulled,
    /// So far today.
    pulls: usize,
}

/// One machine's ceiling, on each of the days.
#[derive(Clone, Default)]
struct Ceilings {
    intercepts: Sixteen<f64>,
    rises: Sixteen<f64>,
}

impl Ceilings {
    #[inline(always)]
    fn set(&mut self, day: usize, tangent: &Tangent) {
        self.intercepts[day] = tangent.intercept;
        self.rises[day] = tangent.rise;
    }
}

/// Each day's pulled machine, field by field, so that the compiler puts a loop over them in vectors.
#[derive(Default)]
struct Pulled {
    pulls: Sixteen<f64>,
    paid: Sixteen<f64>,
    intercepts: Sixteen<f64>,
    rises: Sixteen<f64>,
    curvatures: Sixteen<f64>,
    anchors: Sixteen<f64>,
    anchor_logs: [Sixteen<f64>; 2],
    negentropies: Sixteen<f64>,
}

impl Pulled {
    #[inline(always)]
    fn move_tangents(&mut self, ln_t: f64) {
        for day in 0..PARTY_DAYS {
            let takings = self.takings(day);
            self.set(day, takings, self.tangent(day).after_pull(takings, ln_t));
        }
    }

    #[inline(always)]
    fn takings(&self, day: usize) -> Takings {
        Takings { pulls: self.pulls[day], paid: self.paid[day] }
    }

    #[inline(always)]
    fn tangent(&self, day: usize) -> Tangent {
        let [of_it, of_rest] = &self.anchor_logs;
        Tangent {
            intercept: self.intercepts[day],
            rise: self.rises[day],
            curvature: self.curvatures[day],
            anchor: self.anchors[day],
            anchor_logs: Logs { of_it: of_it[day], of_rest: of_rest[day] },
            negentropy: self.negentropies[day],
        }
    }

    #[inline(always)]
    fn set(&mut self, day: usize, takings: Takings, tangent: Tangent) {
        self.pulls[day] = takings.pulls;
        self.paid[day] = takings.paid;
        self.intercepts[day] = tangent.intercept;
        self.rises[day] = tangent.rise;
        self.curvatures[day] = tangent.curvature;
        self.anchors[day] = tangent.anchor;
        self.anchor_logs[0][day] = tangent.anchor_logs.of_it;
        self.anchor_logs[1][day] = tangent.anchor_logs.of_rest;
        self.negentropies[day] = tangent.negentropy;
    }
}

/// On each day, the first machine with the highest ceiling, that ceiling and the next.
#[derive(Default)]
struct Podiums {
    leaders: Sixteen<i64>,
    highest: Sixteen<f64>,
    second: Sixteen<f64>,
}

impl KlUcbLanes {
    pub fn new(setting: &Setting, backend: Backend) -> Self {
        Self {
            backend,
            logs: Tabled::new(setting.pulls(), libm::log),
            shares: setting.all_prizes().map(|prize| prize.share).collect(),
            party: Party::default(),
            days: Vec::new(),
            ceilings: vec![Ceilings::default(); setting.machines()],
            podiums: Podiums::default(),
            pulled: Pulled::default(),
            pulls: 0,
        }
    }

    #[inline(always)]
    fn find_podiums<S: Simd>(&mut self, simd: S, ln_t: f64) {
        for first in self.party.vectors(S::f64s::LEN) {
            let mut highest = S::f64s::splat(simd, f64::NEG_INFINITY);
            let mut second = highest;
            let mut leaders = S::i64s::splat(simd, 0);
            for (machine, ceilings) in (0..).zip(&self.ceilings) {
                let intercept: S::f64s = ceilings.intercepts.load(simd, first);
                let rise: S::f64s = ceilings.rises.load(simd, first);
                let ceiling = intercept + rise * ln_t;
                leaders = ceiling.simd_gt(highest).select(S::i64s::splat(simd, machine), leaders);
                second = second.max(ceiling.min(highest));
                highest = highest.max(ceiling);
            }
            self.podiums.leaders.store(leaders, first);
            self.podiums.highest.store(highest, first);
            self.podiums.second.store(second, first);
        }
    }

    fn choose_highest(&mut self, ln_t: f64, machines: &mut ByDay<i32>) {
        vectorize!(self.backend, simd => self.find_podiums(simd, ln_t));
        let near = nearness(self.ceilings.len());
        let mut in_doubt = 0;
        for (day, bounds) in (0..PARTY_DAYS).zip(&self.days) {
            let leader = self.podiums.leaders[day] as usize;
            let highest = self.podiums.highest[day];
            let needed = highest - bounds.tangents[leader].slack(highest) - near;
            in_doubt |= u64::from(self.podiums.second[day] >= needed) << day;
            machines[day] = leader as i32;
        }
        for day in self.party.among(in_doubt) {
            let bounds = &mut self.days[day];
            machines[day] = bounds.highest(ln_t) as i32;
            for (ceilings, tangent) in self.ceilings.iter_mut().zip(&bounds.tangents) {
                ceilings.set(day, tangent);
            }
        }
    }
}

impl LanePolicy for KlUcbLanes {
    fn most_days(&self) -> usize {
        PARTY_DAYS
    }

    fn start_days(&mut self, streams: Vec<Stream>) {
        self.party = Party::of(streams.len());
        self.days = vec![Bounds::new(self.ceilings.len()); streams.len()];
    }

    fn choose(&mut self, pulls: usize, machines: &mut ByDay<i32>) {
        self.pulls = pulls;
        if pulls < self.ceilings.len() {
            machines.fill(pulls as i32);
        } else {
            self.choose_highest(self.logs.at(pulls), machines);
        }
    }

    fn observe(&mut self, machines: &ByDay<i32>, Payouts { outcomes, .. }: &Payouts) {
        let pulled = &mut self.pulled;
        for (day, bounds) in (0..PARTY_DAYS).zip(&mut self.days) {
            bounds.last = machines[day] as usize;
            let takings = bounds.takings[bounds.last].add(self.shares[outcomes[day] as usize]);
            pulled.set(day, takings, bounds.tangents[bounds.last]);
        }
        let ln_t = self.logs.at(self.pulls + 1);
        vectorize!(self.backend, _ => pulled.move_tangents(ln_t));
        for (day, bounds) in (0..PARTY_DAYS).zip(&mut self.days) {
            let tangent = pulled.tangent(day);
            bounds.tangents[bounds.last] = tangent;
            self.ceilings[bounds.last].set(day, &tangent);
        }
    }
}

//! `kl-ucb` in lanes.
//!
//! ```text
//!   in vectors     find each day's highest ceiling, and see whether its lead is clear
//!   one by one     where it is not, choose as the plain policy does
//!   in vectors     after the pull, move the tangents of the pulled machines
//! ```

use super::choices::Choices;
use super::driver::Lanes;
use crate::engine::combinations::members;
use crate::engine::simd::{MAX_LANES, load, store};
use crate::slots::day::Day;
use crate::slots::policies::Takings;
use crate::slots::policies::kl_ucb::{Bounds, Logs, Tangent, nearness};
use crate::slots::policy::Setting;
use fearless_simd::prelude::*;

/// A number for each day.
type Column = [f64; MAX_LANES];

pub(super) struct KlUcbShared {
    /// `ln t`, for each number of pulls so far, and for the whole day's.
    logs: Vec<f64>,
    /// By outcome.
    shares: Vec<f64>,
}

impl KlUcbShared {
    pub fn new(setting: &Setting) -> Self {
        Self {
            logs: (0..=setting.pulls()).map(|pulls| libm::log(pulls.into())).collect(),
            shares: setting.all_prizes().map(|prize| prize.share).collect(),
        }
    }
}

pub(super) struct KlUcbLanes<S: Simd> {
    simd: S,
    choices: Choices<S>,
    days: Vec<Bounds>,
    /// For each machine, a copy of its ceilings.
    ceilings: Vec<Ceilings>,
    /// The machines that are about to be pulled.
    chosen: [u32; MAX_LANES],
    pulled: Pulled,
    /// So far today.
    pulls: usize,
}

/// One machine's ceiling, on each of the days.
#[derive(Clone)]
#[repr(align(64))]
struct Ceilings {
    intercepts: Column,
    rises: Column,
}

impl Ceilings {
    #[inline(always)]
    fn set(&mut self, lane: usize, tangent: &Tangent) {
        self.intercepts[lane] = tangent.intercept;
        self.rises[lane] = tangent.rise;
    }
}

/// Each day's pulled machine, field by field, so that the compiler puts a loop over them in vectors.
#[derive(Default)]
#[repr(align(64))]
struct Pulled {
    pulls: Column,
    paid: Column,
    intercepts: Column,
    rises: Column,
    curvatures: Column,
    anchors: Column,
    anchor_logs: [Column; 2],
    negentropies: Column,
}

impl Pulled {
    #[inline(always)]
    fn takings(&self, lane: usize) -> Takings {
        Takings { pulls: self.pulls[lane], paid: self.paid[lane] }
    }

    #[inline(always)]
    fn tangent(&self, lane: usize) -> Tangent {
        let [of_it, of_rest] = &self.anchor_logs;
        Tangent {
            intercept: self.intercepts[lane],
            rise: self.rises[lane],
            curvature: self.curvatures[lane],
            anchor: self.anchors[lane],
            anchor_logs: Logs { of_it: of_it[lane], of_rest: of_rest[lane] },
            negentropy: self.negentropies[lane],
        }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, takings: Takings, tangent: Tangent) {
        self.pulls[lane] = takings.pulls;
        self.paid[lane] = takings.paid;
        self.intercepts[lane] = tangent.intercept;
        self.rises[lane] = tangent.rise;
        self.curvatures[lane] = tangent.curvature;
        self.anchors[lane] = tangent.anchor;
        self.anchor_logs[0][lane] = tangent.anchor_logs.of_it;
        self.anchor_logs[1][lane] = tangent.anchor_logs.of_rest;
        self.negentropies[lane] = tangent.negentropy;
    }
}

/// On each day, the first machine with the highest ceiling, that ceiling and the next.
#[derive(Default)]
#[repr(align(64))]
struct Podiums {
    leaders: [i64; MAX_LANES],
    highest: Column,
    second: Column,
}

impl<S: Simd> KlUcbLanes<S> {
    #[inline(always)]
    fn podiums(&self, ln_t: f64) -> Podiums {
        let mut podiums = Podiums::default();
        // Doubles fill two vectors.
        for first_lane in [0, S::f64s::LEN] {
            let mut highest = S::f64s::splat(self.simd, f64::NEG_INFINITY);
            let mut second = highest;
            let mut leaders = S::i64s::splat(self.simd, 0);
            for (number, machine) in (0..).zip(&self.ceilings) {
                let intercept: S::f64s = load(self.simd, &machine.intercepts, first_lane);
                let rise: S::f64s = load(self.simd, &machine.rises, first_lane);
                let ceiling = intercept + rise * ln_t;
                let number = S::i64s::splat(self.simd, number);
                leaders = ceiling.simd_gt(highest).select(number, leaders);
                second = second.max(ceiling.min(highest));
                highest = highest.max(ceiling);
            }
            store(leaders, &mut podiums.leaders, first_lane);
            store(highest, &mut podiums.highest, first_lane);
            store(second, &mut podiums.second, first_lane);
        }
        podiums
    }

    #[inline(always)]
    fn choose_highest(&mut self, ln_t: f64) {
        let podiums = self.podiums(ln_t);
        let near = nearness(self.ceilings.len());
        let mut in_doubt = 0;
        for (lane, day) in (0..S::i32s::LEN).zip(&self.days) {
            let leader = podiums.leaders[lane] as usize;
            let highest = podiums.highest[lane];
            let needed = highest - day.tangents[leader].slack(highest) - near;
            in_doubt |= u64::from(podiums.second[lane] >= needed) << lane;
            self.chosen[lane] = leader as u32;
        }
        for lane in members(in_doubt) {
            let day = &mut self.days[lane];
            self.chosen[lane] = day.highest(ln_t) as u32;
            for (ceilings, tangent) in self.ceilings.iter_mut().zip(&day.tangents) {
                ceilings.set(lane, tangent);
            }
        }
    }
}

impl<S: Simd> Lanes<S> for KlUcbLanes<S> {
    type Shared = KlUcbShared;

    #[inline(always)]
    fn new(simd: S, _: &KlUcbShared, machines: usize, days: &[&Day]) -> Self {
        let Tangent { intercept, rise, .. } = Tangent::NONE;
        let unknown = Ceilings { intercepts: [intercept; MAX_LANES], rises: [rise; MAX_LANES] };
        Self {
            simd,
            choices: Choices::new(simd, machines, days),
            days: vec![Bounds::new(machines); days.len()],
            ceilings: vec![unknown; machines],
            chosen: [0; MAX_LANES],
            pulled: Pulled::default(),
            pulls: 0,
        }
    }

    #[inline(always)]
    fn choose(&mut self, shared: &KlUcbShared, pulls: usize) -> S::i32s {
        self.pulls = pulls;
        if pulls < self.ceilings.len() {
            self.chosen.fill(pulls as u32);
        } else {
            self.choose_highest(shared.logs[pulls]);
        }
        self.choices.rows_of(load(self.simd, &self.chosen, 0))
    }

    #[inline(always)]
    fn observe(&mut self, shared: &KlUcbShared, outcomes: S::i32s) {
        let pulled = &mut self.pulled;
        for (lane, day) in (0..S::i32s::LEN).zip(&mut self.days) {
            day.last = self.chosen[lane] as usize;
            let takings = day.takings[day.last].add(shared.shares[outcomes[lane] as usize]);
            pulled.set(lane, takings, day.tangents[day.last]);
        }
        let ln_t = shared.logs[self.pulls + 1];
        for lane in 0..S::i32s::LEN {
            let takings = pulled.takings(lane);
            pulled.set(lane, takings, pulled.tangent(lane).after_pull(takings, ln_t));
        }
        for (lane, day) in (0..S::i32s::LEN).zip(&mut self.days) {
            let tangent = pulled.tangent(lane);
            day.tangents[day.last] = tangent;
            self.ceilings[day.last].set(lane, &tangent);
        }
    }
}

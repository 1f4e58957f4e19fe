//! `ucb1` in lanes: a vector for each machine.

use super::driver::{Lanes, Lookup, OUTCOMES, bits, lookup};
use crate::engine::simd::look_up;
use crate::slots::day::Day;
use crate::slots::policies::Ucb1Rule;
use crate::slots::policy::Setting;
use fearless_simd::prelude::*;

/// A machine's *tag* is its row above this many bits of its pulls. It tells a day's machines apart.
const PULL_BITS: u32 = 24;

pub(super) struct Ucb1Shared {
    rule: Ucb1Rule,
    /// By the number of pulls so far.
    spreads: Vec<f32>,
    worths: Lookup,
}

impl Ucb1Shared {
    pub fn new(setting: &Setting, exploration: f64) -> Self {
        let rule = Ucb1Rule::new(setting, exploration);
        Self {
            spreads: (0..setting.pulls() as usize).map(|pulls| rule.spread(pulls)).collect(),
            worths: lookup(setting.all_prizes().map(|prize| bits(prize.worth as f32))),
            rule,
        }
    }
}

#[derive(Clone, Copy)]
struct Machine<S: Simd> {
    tag: S::i32s,
    coins: S::f32s,
    /// The bits of `-1 / √pulls`. As an integer it is negative too, and every pull lessens it.
    minus_shrink: S::i32s,
}

/// A pull changes one machine, and a different one in each lane. So the change waits, and the next
/// search for the highest index applies it on its way.
pub(super) struct Ucb1Lanes<S: Simd> {
    machines: Vec<Machine<S>>,
    banks: Vec<S::f32s>,
    /// The pulled machine's tag, the coins that it paid and its new shrink.
    change: Machine<S>,
}

impl<S: Simd> Lanes<S> for Ucb1Lanes<S> {
    type Shared = Ucb1Shared;

    #[inline(always)]
    fn new(simd: S, _: &Ucb1Shared, machines: usize, days: &[&Day]) -> Self {
        let coins = S::f32s::splat(simd, 0.0);
        let minus_shrink = S::i32s::splat(simd, bits(-Ucb1Rule::UNTRIED));
        let untried = |machine: usize| {
            let rows = S::i32s::from_fn(simd, |lane| days[lane].rows[machine].into());
            Machine { tag: rows << PULL_BITS, coins, minus_shrink }
        };
        Self {
            machines: (0..machines).map(untried).collect(),
            banks: vec![coins; machines],
            change: Machine { tag: S::i32s::splat(simd, -1), coins, minus_shrink },
        }
    }

    #[inline(always)]
    fn choose(&mut self, shared: &Ucb1Shared, pulls: usize) -> S::i32s {
        let spread = shared.spreads[pulls];
        if shared.rule.has_bank {
            self.search::<true>(spread);
            if shared.rule.banks_after(pulls) {
                self.bank();
            }
        } else {
            self.search::<false>(spread);
        }
        self.change.tag >> PULL_BITS
    }

    #[inline(always)]
    fn observe(&mut self, shared: &Ucb1Shared, outcomes: S::i32s) {
        let pulls: S::f32s = ((self.change.tag & ((1 << PULL_BITS) - 1)) + 1).to_float();
        self.change.coins = look_up::<S, OUTCOMES>(&shared.worths, outcomes).bitcast();
        self.change.minus_shrink = (S::f32s::splat(pulls.token(), -1.0) / pulls.sqrt()).bitcast();
    }
}

impl<S: Simd> Ucb1Lanes<S> {
    /// Applies the waiting change, and starts the next with the tag of the highest index.
    #[inline(always)]
    fn search<const HAS_BANK: bool>(&mut self, spread: f32) {
        let change = self.change;
        let paid: S::i32s = change.coins.bitcast();
        let mut highest = S::i32s::splat(paid.token(), -1);
        let mut chosen = change.tag;
        for (nth, machine) in self.machines.iter_mut().enumerate() {
            // if was_pulled { pulls += 1; coins += paid; shrink = the new one }
            let was_pulled = machine.tag.simd_eq(change.tag).to_vector();
            machine.tag -= was_pulled;
            machine.coins += (paid & was_pulled).bitcast::<S::f32s>();
            machine.minus_shrink = machine.minus_shrink.min(change.minus_shrink & was_pulled);

            // index = (coins × shrink + spread) × shrink
            let coins = if HAS_BANK { self.banks[nth] + machine.coins } else { machine.coins };
            let minus_shrink: S::f32s = machine.minus_shrink.bitcast();
            let index = (coins * minus_shrink - spread) * minus_shrink;

            // Indices are positive, so they compare as their bits do, and integers compare faster.
            let index: S::i32s = index.bitcast();
            chosen = index.simd_gt(highest).select(machine.tag, chosen);
            highest = highest.max(index);
        }
        self.change.tag = chosen;
    }

    #[inline(always)]
    fn bank(&mut self) {
        for (machine, bank) in self.machines.iter_mut().zip(&mut self.banks) {
            let banked = *bank + machine.coins;
            machine.coins -= banked - *bank;
            *bank = banked;
        }
    }
}

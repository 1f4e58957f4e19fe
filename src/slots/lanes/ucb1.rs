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

struct Machine<S: Simd> {
    tag: S::i32s,
    coins: S::f32s,
    /// The bits of `-1 / √pulls`. As an integer it is negative too, and every pull lessens it.
    minus_shrink: S::i32s,
    bank: S::f32s,
}

/// The pulled machine's tag, the bits of the coins that it paid, and its new shrink.
#[derive(Clone, Copy)]
struct Change<S: Simd> {
    tag: S::i32s,
    paid: S::i32s,
    minus_shrink: S::i32s,
}

impl<S: Simd> Machine<S> {
    /// Takes the change where it is this machine's, and works out the index.
    #[inline(always)]
    fn enter<const HAS_BANK: bool>(&mut self, change: Change<S>, spread: f32) -> Entrant<S> {
        // if was_pulled { pulls += 1; coins += paid; shrink = the new one }
        let was_pulled = self.tag.simd_eq(change.tag).to_vector();
        self.tag -= was_pulled;
        self.coins += (change.paid & was_pulled).bitcast::<S::f32s>();
        self.minus_shrink = self.minus_shrink.min(change.minus_shrink & was_pulled);

        // index = (coins × shrink + spread) × shrink
        let coins = if HAS_BANK { self.bank + self.coins } else { self.coins };
        let minus_shrink: S::f32s = self.minus_shrink.bitcast();
        let index = (coins * minus_shrink - spread) * minus_shrink;
        Entrant { index: index.bitcast(), tag: self.tag }
    }
}

/// A machine in the search for the highest index.
#[derive(Clone, Copy)]
struct Entrant<S: Simd> {
    /// Indices are positive, so they compare as their bits do, and integers compare faster.
    index: S::i32s,
    tag: S::i32s,
}

impl<S: Simd> Entrant<S> {
    #[inline(always)]
    fn or_higher(self, later: Self) -> Self {
        let tag = later.index.simd_gt(self.index).select(later.tag, self.tag);
        Self { index: self.index.max(later.index), tag }
    }
}

/// A pull changes one machine, and a different one in each lane. So the change waits, and the next
/// search for the highest index applies it on its way.
pub(super) struct Ucb1Lanes<S: Simd> {
    machines: Vec<Machine<S>>,
    change: Change<S>,
}

impl<S: Simd> Lanes<S> for Ucb1Lanes<S> {
    type Shared = Ucb1Shared;

    #[inline(always)]
    fn new(simd: S, _: &Ucb1Shared, machines: usize, days: &[&Day]) -> Self {
        let coins = S::f32s::splat(simd, 0.0);
        let minus_shrink = S::i32s::splat(simd, bits(-Ucb1Rule::UNTRIED));
        let untried = |machine: usize| {
            let rows = S::i32s::from_fn(simd, |lane| days[lane].rows[machine].into());
            Machine { tag: rows << PULL_BITS, coins, minus_shrink, bank: coins }
        };
        Self {
            machines: (0..machines).map(untried).collect(),
            change: Change { tag: S::i32s::splat(simd, -1), paid: coins.bitcast(), minus_shrink },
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
        self.change.paid = look_up::<S, OUTCOMES>(&shared.worths, outcomes);
        self.change.minus_shrink = (S::f32s::splat(pulls.token(), -1.0) / pulls.sqrt()).bitcast();
    }
}

impl<S: Simd> Ucb1Lanes<S> {
    /// Applies the waiting change, and starts the next with the tag of the highest index.
    #[inline(always)]
    fn search<const HAS_BANK: bool>(&mut self, spread: f32) {
        let change = self.change;
        let mut best =
            Entrant::<S> { index: S::i32s::splat(change.tag.token(), -1), tag: change.tag };
        // Two at a time, which halves the loop's own cost and the chain of comparisons.
        let (pairs, odd_one) = self.machines.as_chunks_mut::<2>();
        for [first, second] in pairs {
            let first = first.enter::<HAS_BANK>(change, spread);
            let second = second.enter::<HAS_BANK>(change, spread);
            best = best.or_higher(first.or_higher(second));
        }
        if let [last] = odd_one {
            best = best.or_higher(last.enter::<HAS_BANK>(change, spread));
        }
        self.change.tag = best.tag;
    }

    #[inline(always)]
    fn bank(&mut self) {
        for machine in &mut self.machines {
            let banked = machine.bank + machine.coins;
            machine.coins -= banked - machine.bank;
            machine.bank = banked;
        }
    }
}

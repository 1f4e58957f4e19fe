//! `ucb1` in lanes: a vector for each machine, with a day in each lane.

use super::{Lanes, OUTCOMES, Table, bits, table};
use crate::engine::simd::look_up;
use crate::slots::policies::Ucb1;
use crate::slots::{Day, Setting};
use fearless_simd::prelude::*;

pub(super) struct Ucb1Shared {
    /// By the number of pulls so far.
    spreads: Vec<f32>,
    prizes: Table,
}

impl Ucb1Shared {
    pub fn new(setting: &Setting, exploration: f64) -> Self {
        let twin = Ucb1::new(setting, exploration);
        Self {
            spreads: (0..setting.pulls()).map(|pulls| twin.spread(pulls)).collect(),
            prizes: table(setting.prizes().iter().map(|&prize| bits(prize as f32))),
        }
    }
}

struct Ucb1Machine<S: Simd> {
    /// `row << 24 | pulls`, which tells the day's machines apart.
    tag: S::i32s,
    coins: S::f32s,
    /// The bits of a negative float. As an integer it is negative too, and every pull lessens it.
    minus_shrink: S::i32s,
}

/// A pull changes one machine, and a different one in each lane. So the change waits, and the next
/// search for the highest index applies it on its way.
pub(super) struct Ucb1Lanes<S: Simd> {
    machines: Vec<Ucb1Machine<S>>,
    pulled: Ucb1Machine<S>,
}

impl<S: Simd> Lanes<S> for Ucb1Lanes<S> {
    type Shared = Ucb1Shared;

    #[inline(always)]
    fn new(simd: S, _: &Ucb1Shared, days: &[&Day]) -> Self {
        let (coins, minus_shrink) =
            (S::f32s::splat(simd, 0.0), S::i32s::splat(simd, bits(-Ucb1::UNTRIED)));
        let machine = |machine| Ucb1Machine {
            tag: S::i32s::from_fn(simd, |lane| (days[lane].rows[machine] as i32) << 24),
            coins,
            minus_shrink,
        };
        Self {
            machines: (0..days[0].rows.len()).map(machine).collect(),
            pulled: Ucb1Machine { tag: S::i32s::splat(simd, -1), coins, minus_shrink },
        }
    }

    #[inline(always)]
    fn choose(&mut self, shared: &Ucb1Shared, pulls: usize) -> S::i32s {
        let (spread, Ucb1Machine { tag, coins, minus_shrink }) =
            (shared.spreads[pulls], &self.pulled);
        let (tag, coins, minus_shrink) = (*tag, coins.bitcast::<S::i32s>(), *minus_shrink);
        // Indices are positive, so they compare as their bits do, and integers compare faster.
        let (mut highest, mut chosen) = (S::i32s::splat(tag.token(), -1), tag);
        for machine in &mut self.machines {
            let was_pulled = machine.tag.simd_eq(tag).to_vector();
            machine.tag -= was_pulled;
            machine.coins += (coins & was_pulled).bitcast::<S::f32s>();
            machine.minus_shrink = machine.minus_shrink.min(minus_shrink & was_pulled);
            let minus_shrink: S::f32s = machine.minus_shrink.bitcast();
            let index: S::i32s = ((machine.coins * minus_shrink - spread) * minus_shrink).bitcast();
            chosen = index.simd_gt(highest).select(machine.tag, chosen);
            highest = highest.max(index);
        }
        self.pulled.tag = chosen;
        chosen >> 24
    }

    #[inline(always)]
    fn observe(&mut self, shared: &Ucb1Shared, prizes: S::i32s) {
        let pulls: S::f32s = ((self.pulled.tag & 0xff_ffff) + 1).to_float();
        self.pulled.coins = look_up::<S, OUTCOMES>(&shared.prizes, prizes).bitcast();
        self.pulled.minus_shrink = (S::f32s::splat(pulls.token(), -1.0) / pulls.sqrt()).bitcast();
    }
}

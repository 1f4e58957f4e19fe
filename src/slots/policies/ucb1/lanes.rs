//! `ucb1` in lanes: a vector for each machine.
//!
//! A pull changes one machine, and a different one on each day. So the change waits, and the next
//! search for the highest index applies it on its way.

use super::Ucb1Rule;
use crate::engine::Stream;
use crate::engine::simd::{Backend, MAX_LANES, vectorize};
use crate::slots::lanes::{ByDay, DAYS, LanePolicy, Party, Payouts, Sixteen};
use crate::slots::policy::Setting;
use fearless_simd::prelude::*;

const SIXTEENS: usize = DAYS / MAX_LANES;

pub(crate) struct Ucb1Lanes {
    backend: Backend,
    rule: Ucb1Rule,
    /// A machine's *tag* is its number above this many bits of its pulls.
    pull_bits: u32,
    party: Party,
    /// For every sixteen days, each machine.
    machines: Vec<Ucb1Days>,
    /// Each day's [`LastPull`].
    pulled: ByDay<i32>,
    paid: ByDay<i32>,
    minus_shrinks: ByDay<i32>,
}

/// One machine, on each of sixteen days.
#[derive(Clone, Default)]
struct Ucb1Days {
    tags: Sixteen<i32>,
    coins: Sixteen<f32>,
    /// The bits of `-1 / √pulls`. As an integer it is negative too, and every pull lessens it.
    minus_shrinks: Sixteen<i32>,
    banked: Sixteen<f32>,
}

/// The pulled machine's tag, the bits of the coins that it paid, and its new shrink.
#[derive(Clone, Copy)]
struct LastPull<S: Simd> {
    tag: S::i32s,
    paid: S::i32s,
    minus_shrink: S::i32s,
}

/// A machine in the search for the highest index.
#[derive(Clone, Copy)]
struct TaggedIndex<S: Simd> {
    /// Indices are positive, so they compare as their bits do, and integers compare faster.
    index: S::i32s,
    tag: S::i32s,
}

impl<S: Simd> TaggedIndex<S> {
    #[inline(always)]
    fn or_higher(self, later: Self) -> Self {
        let tag = later.index.simd_gt(self.index).select(later.tag, self.tag);
        Self { index: self.index.max(later.index), tag }
    }
}

impl Ucb1Days {
    /// Takes in the last pull where it was of this machine, and works out the index.
    #[inline(always)]
    fn enter<S: Simd, const HAS_BANK: bool>(
        &mut self,
        last: LastPull<S>,
        spread: f32,
        first: usize,
    ) -> TaggedIndex<S> {
        let simd = last.tag.token();
        let mut tag: S::i32s = self.tags.load(simd, first);
        let mut coins: S::f32s = self.coins.load(simd, first);
        let mut minus_shrink: S::i32s = self.minus_shrinks.load(simd, first);

        // if was_pulled { pulls += 1; coins += paid; shrink = the new one }
        let was_pulled = tag.simd_eq(last.tag).to_vector();
        tag -= was_pulled;
        coins += (last.paid & was_pulled).bitcast::<S::f32s>();
        minus_shrink = minus_shrink.min(last.minus_shrink & was_pulled);
        self.tags.store(tag, first);
        self.coins.store(coins, first);
        self.minus_shrinks.store(minus_shrink, first);

        // index = (coins × shrink + spread) × shrink
        if HAS_BANK {
            coins += self.banked.load::<S, S::f32s>(simd, first);
        }
        let minus_shrink: S::f32s = minus_shrink.bitcast();
        let index = (coins * minus_shrink - spread) * minus_shrink;
        TaggedIndex { index: index.bitcast(), tag }
    }

    fn bank(&mut self) {
        for (banked, coins) in self.banked.iter_mut().zip(self.coins.iter_mut()) {
            super::bank(banked, coins);
        }
    }
}

impl Ucb1Lanes {
    /// Whether a tag has room for both numbers. At 10^8 pulls it has for 32 machines.
    pub fn suits(setting: &Setting) -> bool {
        u64::from(setting.pulls()) < 1 << Self::pull_bits(setting)
    }

    fn pull_bits(setting: &Setting) -> u32 {
        (setting.machines() as u32 - 1).leading_zeros()
    }

    pub fn new(setting: &Setting, exploration: f64, backend: Backend) -> Self {
        Self {
            backend,
            rule: Ucb1Rule::new(setting, exploration),
            pull_bits: Self::pull_bits(setting),
            party: Party::default(),
            machines: vec![Ucb1Days::default(); SIXTEENS * setting.machines()],
            pulled: ByDay::default(),
            paid: ByDay::default(),
            minus_shrinks: ByDay::default(),
        }
    }

    #[inline(always)]
    fn note_pulls<S: Simd>(&mut self, simd: S, units: &ByDay<i32>) {
        let of_pulls = ((1u32 << self.pull_bits) - 1) as i32;
        for first in self.party.vectors(S::i32s::LEN) {
            let tag: S::i32s = self.pulled.load(simd, first);
            let pulls: S::f32s = ((tag & of_pulls) + 1).to_float();
            let minus_shrink = S::f32s::splat(simd, -1.0) / pulls.sqrt();
            self.minus_shrinks.store(minus_shrink.bitcast::<S::i32s>(), first);
            let paid: S::f32s = units.load::<S, S::i32s>(simd, first).to_float();
            self.paid.store(paid.bitcast::<S::i32s>(), first);
        }
    }

    #[inline(always)]
    fn search<S: Simd, const HAS_BANK: bool>(
        &mut self,
        simd: S,
        spread: f32,
        chosen: &mut ByDay<i32>,
    ) {
        let len = self.machines.len() / SIXTEENS;
        for first in self.party.vectors(S::i32s::LEN) {
            let last = LastPull::<S> {
                tag: self.pulled.load(simd, first),
                paid: self.paid.load(simd, first),
                minus_shrink: self.minus_shrinks.load(simd, first),
            };
            let mut best = TaggedIndex::<S> { index: S::i32s::splat(simd, -1), tag: last.tag };
            // Two at a time, which halves the loop's own cost and the chain of comparisons.
            let (pairs, odd_one) = self.machines[first / MAX_LANES * len..][..len].as_chunks_mut();
            for [one, next] in pairs {
                let one = one.enter::<S, HAS_BANK>(last, spread, first);
                let next = next.enter::<S, HAS_BANK>(last, spread, first);
                best = best.or_higher(one.or_higher(next));
            }
            if let [machine] = odd_one {
                best = best.or_higher(machine.enter::<S, HAS_BANK>(last, spread, first));
            }
            self.pulled.store(best.tag, first);
            chosen.store((best.tag.cast_unsigned() >> self.pull_bits).cast_signed(), first);
        }
    }
}

impl LanePolicy for Ucb1Lanes {
    fn start_days(&mut self, streams: Vec<Stream>) {
        self.party = Party::of(streams.len());
        let minus_shrinks = ByDay::all((-Ucb1Rule::UNTRIED).to_bits() as i32);
        let numbers = 0..(self.machines.len() / SIXTEENS) as i32;
        for (number, machine) in numbers.cycle().zip(&mut self.machines) {
            let tags = ByDay::all(number << self.pull_bits);
            *machine = Ucb1Days { tags, minus_shrinks, ..Ucb1Days::default() };
        }
        // No machine has this tag before it is pulled.
        self.pulled.fill(-1);
    }

    fn choose(&mut self, pulls: usize, machines: &mut ByDay<i32>) {
        let spread = self.rule.spread(pulls);
        vectorize!(self.backend, simd => if self.rule.has_bank {
            self.search::<_, true>(simd, spread, machines);
        } else {
            self.search::<_, false>(simd, spread, machines);
        });
        if self.rule.banks_after(pulls) {
            self.machines.iter_mut().for_each(Ucb1Days::bank);
        }
    }

    fn observe(&mut self, _: &ByDay<i32>, payouts: &Payouts) {
        vectorize!(self.backend, simd => self.note_pulls(simd, &payouts.units));
    }
}

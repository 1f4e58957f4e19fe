//! UCB1, after Auer, Cesa-Bianchi and Fischer.
//!
//! The index `mean + scale × √(exploration × ln t / n)`, whose scale is the largest prize or the sd, is
//! computed as `(coins / √n + spread) / √n`, in the single precision of the lane form.
//!
//! Coins are counted in units, whose sums are exact in single precision up to 2^24. Beyond that a
//! sum drifts, since every addition rounds the same way. So such sums are *banked*: now and then the
//! recent coins move to a second float, and each prize is added to a small number.

mod lanes;

pub(crate) use lanes::Ucb1Lanes;

use super::ranking::first_greatest;
use super::tabled::Tabled;
use crate::engine::Stream;
use crate::slots::policy::{Policy, Prize, Setting};

/// The most pulls between bankings. A sum of so many prizes is right to four digits at worst.
const BANKING_PULLS: usize = 1 << 12;
/// The most standard deviations in a sum of Gaussian rewards between bankings. It then rounds by
/// less than their noise, and so does not drift.
const MOST_SDS_UNBANKED: f64 = (1 << 20) as f64;
/// Single precision holds every whole number up to this.
const EXACT_SUMS: f64 = (1 << f32::MANTISSA_DIGITS) as f64;

/// What the two forms have in common.
struct Ucb1Rule {
    spreads: Tabled,
    /// A power of two.
    banking_pulls: usize,
    has_bank: bool,
}

impl Ucb1Rule {
    /// The `shrink` of an untried machine: so large that it is pulled first, yet finite.
    const UNTRIED: f32 = 1e20;

    fn new(setting: &Setting, exploration: f64) -> Self {
        let (most_units, scale) = (f64::from(setting.most_units()), setting.scale_units());
        let safe_pulls = (MOST_SDS_UNBANKED * scale / most_units) as usize;
        let banking_pulls = BANKING_PULLS.min(1 << safe_pulls.ilog2());
        let may_drift = most_units * f64::from(setting.pulls()) > EXACT_SUMS;
        let spread = move |pulls: f64| scale * (exploration * libm::log(pulls.max(2.0))).sqrt();
        Self {
            spreads: Tabled::new(setting.pulls(), spread),
            banking_pulls,
            has_bank: may_drift && setting.pulls() as usize > banking_pulls,
        }
    }

    #[inline]
    fn spread(&self, pulls: usize) -> f32 {
        self.spreads.at(pulls) as f32
    }

    /// Whether coins are banked before the prize that follows so many pulls is added.
    #[inline]
    fn banks_after(&self, pulls: usize) -> bool {
        self.has_bank && pulls & (self.banking_pulls - 1) == 0
    }
}

pub(crate) struct Ucb1 {
    rule: Ucb1Rule,
    pulls: usize,
    machines: Vec<Ucb1Machine>,
}

#[derive(Clone, Copy)]
struct Ucb1Machine {
    pulls: i32,
    banked: f32,
    /// The coins that are not yet banked.
    coins: f32,
    /// `1 / √pulls`.
    shrink: f32,
}

impl Ucb1Machine {
    const UNTRIED: Self = Self { pulls: 0, banked: 0.0, coins: 0.0, shrink: Ucb1Rule::UNTRIED };

    fn index(&self, spread: f32) -> f32 {
        ((self.banked + self.coins) * self.shrink + spread) * self.shrink
    }
}

/// Moves `coins` to those that are `banked`. What the bank loses to rounding stays behind.
fn bank(banked: &mut f32, coins: &mut f32) {
    let total = *banked + *coins;
    *coins -= total - *banked;
    *banked = total;
}

impl Ucb1 {
    pub fn new(setting: &Setting, exploration: f64) -> Self {
        Self {
            rule: Ucb1Rule::new(setting, exploration),
            pulls: 0,
            machines: vec![Ucb1Machine::UNTRIED; setting.machines()],
        }
    }
}

impl Policy for Ucb1 {
    fn start_day(&mut self) {
        self.pulls = 0;
        self.machines.fill(Ucb1Machine::UNTRIED);
    }

    fn choose(&mut self, _: &mut Stream) -> usize {
        let spread = self.rule.spread(self.pulls);
        first_greatest(self.machines.iter().map(|machine| machine.index(spread)))
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        if self.rule.banks_after(self.pulls) {
            for machine in &mut self.machines {
                bank(&mut machine.banked, &mut machine.coins);
            }
        }
        let machine = &mut self.machines[machine];
        machine.pulls += 1;
        machine.coins += prize.units as f32;
        machine.shrink = 1.0 / (machine.pulls as f32).sqrt();
        self.pulls += 1;
    }
}

//! UCB1, after Auer, Cesa-Bianchi and Fischer.
//!
//! The index `mean + top prize × √(exploration × ln t / n)` is computed as
//! `(coins / √n + spread) / √n`, in the single precision of the lane kernel.
//!
//! A long sum of prizes such as 0.7 drifts in single precision, since every addition rounds the
//! same way. So such sums are *banked*: now and then the recent coins move to a second float, and
//! each prize is added to a small number.

use super::ranking::first_greatest;
use crate::engine::Stream;
use crate::slots::policy::{Policy, Prize, Setting};

/// The pulls between bankings. A sum of so many prizes is right to four digits at worst.
const BANKING_PULLS: usize = 1 << 12;
/// Single precision holds every whole number up to this.
const EXACT_SUMS: f64 = (1 << f32::MANTISSA_DIGITS) as f64;

/// What the plain policy and the lane kernel have in common.
pub(crate) struct Ucb1Rule {
    exploration: f64,
    top_worth: f64,
    pub has_bank: bool,
}

impl Ucb1Rule {
    /// The `shrink` of an untried machine: so large that it is pulled first, yet finite.
    pub const UNTRIED: f32 = 1e20;

    pub fn new(setting: &Setting, exploration: f64) -> Self {
        let may_drift = match &setting.worths()[..] {
            [_, lone] => lone * f64::from(setting.pulls()) > EXACT_SUMS,
            worths => worths.iter().any(|worth| worth.fract() != 0.0),
        };
        let has_bank = may_drift && setting.pulls() as usize > BANKING_PULLS;
        Self { exploration, top_worth: setting.top_worth(), has_bank }
    }

    pub fn spread(&self, pulls: usize) -> f32 {
        (self.top_worth * (self.exploration * libm::log(pulls.max(2) as f64)).sqrt()) as f32
    }

    /// Whether coins are banked before the prize that follows so many pulls is added.
    #[inline]
    pub fn banks_after(&self, pulls: usize) -> bool {
        self.has_bank && pulls.is_multiple_of(BANKING_PULLS)
    }
}

pub(crate) struct Ucb1 {
    rule: Ucb1Rule,
    pulls: usize,
    machines: Vec<Machine>,
}

#[derive(Clone, Copy)]
struct Machine {
    pulls: f32,
    banked: f32,
    /// The coins that are not yet banked.
    coins: f32,
    /// `1 / √pulls`.
    shrink: f32,
}

impl Machine {
    const UNTRIED: Self = Self { pulls: 0.0, banked: 0.0, coins: 0.0, shrink: Ucb1Rule::UNTRIED };

    fn index(&self, spread: f32) -> f32 {
        ((self.banked + self.coins) * self.shrink + spread) * self.shrink
    }

    /// What the bank loses to rounding stays behind.
    fn bank(&mut self) {
        let banked = self.banked + self.coins;
        self.coins -= banked - self.banked;
        self.banked = banked;
    }
}

impl Ucb1 {
    pub fn new(setting: &Setting, exploration: f64) -> Self {
        Self {
            rule: Ucb1Rule::new(setting, exploration),
            pulls: 0,
            machines: vec![Machine::UNTRIED; setting.machines()],
        }
    }
}

impl Policy for Ucb1 {
    fn start_day(&mut self) {
        self.pulls = 0;
        self.machines.fill(Machine::UNTRIED);
    }

    fn choose(&mut self, _: &mut Stream) -> usize {
        let spread = self.rule.spread(self.pulls);
        first_greatest(self.machines.iter().map(|machine| machine.index(spread)))
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        if self.rule.banks_after(self.pulls) {
            self.machines.iter_mut().for_each(Machine::bank);
        }
        let machine = &mut self.machines[machine];
        machine.pulls += 1.0;
        machine.coins += prize.worth as f32;
        machine.shrink = 1.0 / machine.pulls.sqrt();
        self.pulls += 1;
    }
}

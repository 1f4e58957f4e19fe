//! A day in the arcade, pull by pull: the plain twin of the lane kernels.
//!
//! Each day has a stream of its own. It first shuffles the machines, and then gives one number, the
//! *luck*, to each pull. So every policy meets the same order and the same luck, whichever machines
//! it pulls, and however days are grouped.

use super::machines::PARTS_OF_A_COIN;
use super::{Machines, Policy, Setting};
use crate::engine::Stream;

/// The most points on a regret curve.
const MARKS: u32 = 50;

/// A table in whole numbers.
#[derive(Debug)]
pub(super) struct Arcade {
    pub setting: Setting,
    /// By row: [`Machines::thresholds`].
    pub thresholds: Vec<Vec<i32>>,
    /// By prize, in units of `coin_unit` coins.
    pub coins: Vec<i64>,
    pub coin_unit: f64,
    /// By row: the best mean less its own, in units of `regret_unit` coins, and below 2^24.
    pub regrets: Vec<i32>,
    pub regret_unit: f64,
    /// The pulls after which the regret is recorded. The last is the day's last.
    pub marks: Vec<u32>,
}

impl Arcade {
    pub fn new(machines: &Machines, setting: Setting) -> Self {
        let parts: Vec<_> = machines
            .prizes()
            .iter()
            .map(|prize| (prize * PARTS_OF_A_COIN).round() as i64)
            .collect();
        let unit = parts.iter().copied().fold(0, num_integer::gcd);
        let gaps: Vec<_> =
            machines.means().iter().map(|mean| machines.best_mean() - mean).collect();
        let widest = gaps.iter().copied().fold(1e-4 * machines.best_mean(), f64::max).max(1e-9);
        let regret_unit = libm::exp10(libm::log10(widest / 1.6e7).ceil());
        let (pulls, marks) = (setting.pulls(), MARKS.min(setting.pulls()));
        Self {
            thresholds: (0..machines.len()).map(|row| machines.thresholds(row).collect()).collect(),
            coins: parts.iter().map(|parts| parts / unit).collect(),
            coin_unit: unit as f64 / PARTS_OF_A_COIN,
            regrets: gaps.iter().map(|gap| (gap / regret_unit).round() as i32).collect(),
            regret_unit,
            marks: (1..=marks).map(|mark| pulls * mark / marks).collect(),
            setting,
        }
    }

    /// Plays a day, and adds it to `results`.
    pub fn play(&self, policy: &mut dyn Policy, mut day: Day, results: &mut Results) {
        let (mut coins, mut best_pulls, mut regret, mut pulls) = (0, 0, 0, 0);
        policy.start_day();
        for (mark, &end) in self.marks.iter().enumerate() {
            for _ in pulls..end {
                let machine = policy.choose(&mut day.chance);
                let row =
                    *day.rows.get(machine).expect("the policy chose a machine that does not exist");
                let prize = outcome(&self.thresholds[row], day.next_luck());
                policy.observe(machine, self.setting.prize_at(prize));
                coins += self.coins[prize];
                best_pulls += i64::from(self.regrets[row] == 0);
                regret += i64::from(self.regrets[row]);
            }
            results.add_regrets(mark, &[regret]);
            pulls = end;
        }
        results.coins.push(coins);
        results.best_pulls.push(best_pulls);
        results.regrets.push(regret);
    }
}

#[inline]
fn outcome(thresholds: &[i32], luck: i32) -> usize {
    thresholds.iter().filter(|&&threshold| luck > threshold).count()
}

/// The order of the machines on one day, and the luck of its pulls.
///
/// A luck has 31 bits. The top 16 come from the stream, and decide all but one pull in thousands.
/// The rest are those of a counter with a random start and step, which makes them uniform too, and
/// independent pair by pair, at no cost in random numbers.
#[derive(Clone, Debug)]
pub struct Day {
    /// The row of the table that each machine is.
    pub(super) rows: Vec<usize>,
    pub(super) stream: Stream,
    pub(super) counter: u32,
    pub(super) step: u32,
    /// The stream for the policy's own choices.
    pub(super) chance: Stream,
    pulls: u32,
    word: u64,
}

impl Day {
    /// The day of this number, from 0, in a run with this seed.
    pub fn new(machines: usize, seed: u64, number: u64) -> Self {
        let (mut rows, mut stream) = (Vec::from_iter(0..machines), Stream::keyed(seed, number, 1));
        stream.shuffle(&mut rows);
        let (word, chance) = (stream.next_u64(), Stream::keyed(seed, number, 2));
        Self {
            rows,
            stream,
            counter: word as u32,
            step: (word >> 32) as u32,
            chance,
            pulls: 0,
            word,
        }
    }

    #[inline]
    fn next_luck(&mut self) -> i32 {
        self.word =
            if self.pulls.is_multiple_of(4) { self.stream.next_u64() } else { self.word >> 16 };
        (self.pulls, self.counter) = (self.pulls + 1, self.counter.wrapping_add(self.step));
        i32::from(self.word as u16) << 15 | (self.counter >> 17) as i32
    }

    /// Pulls a machine. Returns the coins won, and whether no machine is better.
    pub fn pull(&mut self, machines: &Machines, machine: usize) -> (f64, bool) {
        let (row, luck) = (self.rows[machine], self.next_luck());
        let prize = outcome(&Vec::from_iter(machines.thresholds(row)), luck);
        (machines.prizes()[prize], machines.means()[row] >= machines.best_mean() * (1.0 - 1e-12))
    }
}

/// What one policy made of some consecutive days, in the units of the [`Arcade`].
#[derive(Debug, Default, PartialEq)]
pub(super) struct Results {
    /// By day.
    pub coins: Vec<i64>,
    pub best_pulls: Vec<i64>,
    pub regrets: Vec<i64>,
    /// By mark: the sum over the days of the regret so far, and of its square.
    pub curve: Vec<(i128, i128)>,
}

impl Results {
    #[inline(always)]
    pub fn add_regrets(&mut self, mark: usize, regrets: &[i64]) {
        if mark == self.curve.len() {
            self.curve.push((0, 0));
        }
        let (mut sum, mut squares) = (0, 0);
        for &regret in regrets {
            sum += regret;
            squares += i128::from(regret) * i128::from(regret);
        }
        self.curve[mark].0 += i128::from(sum);
        self.curve[mark].1 += squares;
    }
}

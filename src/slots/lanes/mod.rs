//! Days in vector lanes, for the policies that are run most.
//!
//! Sixty-four days advance together, a pull at a time, in as many vectors as that takes:
//!
//! ```text
//!   policy.choose  →  rows  →  thresholds of those rows  →  luck > threshold?  →  policy.observe
//! ```
//!
//! A policy names its machine by its row of the table, so that thresholds and regrets come from
//! tables in registers. Each kernel does the arithmetic of its scalar twin, operation for operation.

mod likelihood;
mod random;
mod thompson;
mod ucb1;

use super::day::{Arcade, Day, Results};
use super::policies::Thompson;
use super::strategy::Kind;
use crate::engine::simd::{Backend, load, look_up, vectorize};
use fearless_simd::prelude::*;
use likelihood::{Factors, LikelihoodLanes};
use random::RandomLanes;
use thompson::ThompsonLanes;
use ucb1::{Ucb1Lanes, Ucb1Shared};

/// The days that advance together.
pub(super) const DAYS: usize = 64;
/// The most machines, and the most outcomes of a pull, that the tables in registers hold.
const MACHINES: usize = 16;
const OUTCOMES: usize = 8;
/// The pulls whose luck is drawn at once. Their regret fits a lane.
const STRETCH: usize = 64;

/// Whether a policy has a kernel for this table.
pub(super) fn has_kernel(kind: Kind, arcade: &Arcade) -> bool {
    matches!(kind, Kind::Random | Kind::Ucb1 { .. } | Kind::Thompson | Kind::Likelihood)
        && arcade.regrets.len() <= MACHINES
        && arcade.coins.len() <= OUTCOMES
}

/// Plays `days` with the kernel of a policy that [has one](has_kernel).
pub(super) fn play(
    backend: Backend,
    kind: Kind,
    arcade: &Arcade,
    days: &mut [Day],
    results: &mut Results,
) {
    macro_rules! play_with {
        ($policy:ident, $shared:expr) => {{
            let shared = $shared;
            vectorize!(backend, simd => for days in days.chunks_mut(DAYS) {
                play_days::<_, $policy<_>>(simd, arcade, &shared, days, results);
            })
        }};
    }
    match (kind, arcade.setting.table()) {
        (Kind::Ucb1 { exploration }, _) => {
            play_with!(Ucb1Lanes, Ucb1Shared::new(&arcade.setting, exploration))
        }
        (Kind::Thompson, _) => play_with!(ThompsonLanes, Thompson::new(&arcade.setting).prizes),
        (Kind::Likelihood, Some(machines)) => {
            play_with!(LikelihoodLanes, Factors::new(machines))
        }
        _ => play_with!(RandomLanes, ()),
    }
}

type Table = [i32; MACHINES];

fn table(entries: impl IntoIterator<Item = i32>) -> Table {
    let mut entries = entries.into_iter();
    std::array::from_fn(|_| entries.next().unwrap_or(0))
}

fn bits(float: f32) -> i32 {
    float.to_bits() as i32
}

/// A policy for one vector of days.
trait Lanes<S: Simd> {
    /// What all the days have in common.
    type Shared;

    /// `days` has a day for each lane.
    fn new(simd: S, shared: &Self::Shared, days: &[&Day]) -> Self;

    /// The row of each day's machine, after `pulls` pulls.
    fn choose(&mut self, shared: &Self::Shared, pulls: usize) -> S::i32s;

    fn observe(&mut self, shared: &Self::Shared, prizes: S::i32s);
}

/// One vector of days: its policy, and its counts.
struct Vector<S: Simd, P> {
    policy: P,
    rows: S::i32s,
    counter: S::u32s,
    step: S::u32s,
    /// The pulls that paid at least each prize.
    paid: [S::i32s; OUTCOMES],
    best_pulls: S::i32s,
    /// Since it was last added up.
    regret: S::i32s,
}

#[inline(always)]
fn play_days<S: Simd, P: Lanes<S>>(
    simd: S,
    arcade: &Arcade,
    shared: &P::Shared,
    days: &mut [Day],
    results: &mut Results,
) {
    let (width, zero) = (S::i32s::LEN, S::i32s::splat(simd, 0));
    let thresholds: Vec<_> = (0..arcade.coins.len() - 1)
        .map(|prize| table(arcade.thresholds.iter().map(|row| row[prize])))
        .collect();
    let row_regrets = table(arcade.regrets.iter().copied());
    let mut vectors = Vec::new();
    for days in days.chunks(width) {
        // Spare lanes play the days before them again, and are not counted.
        let days = Vec::from_iter(days.iter().cycle().take(width));
        let (policy, counter, step) = (
            P::new(simd, shared, &days),
            S::u32s::from_fn(simd, |lane| days[lane].counter),
            S::u32s::from_fn(simd, |lane| days[lane].step),
        );
        vectors.push(Vector::<S, P> {
            policy,
            rows: zero,
            counter,
            step,
            paid: [zero; OUTCOMES],
            best_pulls: zero,
            regret: zero,
        });
    }
    let (mut luck, mut regrets, mut mark) = ([[0; DAYS]; STRETCH / 2], [0i64; DAYS], 0);
    for pull in 0..arcade.setting.pulls() as usize {
        if pull % STRETCH == 0 {
            draw_luck(days, &mut luck);
        }
        for vector in &mut vectors {
            vector.rows = vector.policy.choose(shared, pull);
        }
        for (index, vector) in vectors.iter_mut().enumerate() {
            let two_pulls = load::<S, S::u32s>(simd, &luck[pull % STRETCH / 2], index * width);
            vector.counter += vector.step;
            let luck = ((two_pulls >> (pull as u32 % 2 * 16) & 0xffff) << 15
                | vector.counter >> 17)
                .cast_signed();
            let mut prizes = zero;
            for (thresholds, paid) in thresholds.iter().zip(&mut vector.paid) {
                let pays =
                    luck.simd_gt(look_up::<S, MACHINES>(thresholds, vector.rows)).to_vector();
                *paid -= pays;
                prizes -= pays;
            }
            let regret = look_up::<S, MACHINES>(&row_regrets, vector.rows);
            vector.regret += regret;
            vector.best_pulls -= regret.simd_eq(0).to_vector();
            vector.policy.observe(shared, prizes);
        }
        let is_mark = pull + 1 == arcade.marks[mark] as usize;
        if is_mark || pull % STRETCH == 0 {
            for (vector, totals) in vectors.iter_mut().zip(regrets.chunks_exact_mut(width)) {
                let regret = std::mem::replace(&mut vector.regret, zero);
                totals
                    .iter_mut()
                    .zip(regret.as_slice())
                    .for_each(|(total, &regret)| *total += i64::from(regret));
            }
        }
        if is_mark {
            results.add_regrets(mark, &regrets[..days.len()]);
            mark += 1;
        }
    }
    for day in 0..days.len() {
        let (vector, lane) = (&vectors[day / width], day % width);
        let steps = arcade
            .coins
            .windows(2)
            .zip(&vector.paid)
            .map(|(coins, paid)| (coins[1] - coins[0]) * i64::from(paid[lane]));
        results.coins.push(steps.sum());
        results.best_pulls.push(vector.best_pulls[lane].into());
        results.regrets.push(regrets[day]);
    }
}

/// Draws the top bits of the next lucks, two pulls to a number.
#[inline(never)]
fn draw_luck(days: &mut [Day], luck: &mut [[u32; DAYS]; STRETCH / 2]) {
    for (lane, day) in (0..DAYS).zip(days) {
        let mut stream = day.stream.clone();
        for [first, second] in luck.as_chunks_mut::<2>().0 {
            let word = stream.next_u64();
            (first[lane], second[lane]) = (word as u32, (word >> 32) as u32);
        }
        day.stream = stream;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Stream;
    use crate::slots::{Machines, Setting, Strategy};
    use proptest::prelude::*;

    fn any_machines() -> impl proptest::strategy::Strategy<Value = Machines> {
        use proptest::strategy::Strategy as _;
        (1..OUTCOMES, 2..=MACHINES, any::<u64>()).prop_map(|(prizes, machines, seed)| {
            let mut stream = Stream::new(seed);
            let rows = Vec::from_iter((0..machines).map(|_| {
                Vec::from_iter((0..prizes).map(|_| stream.below(5) as f64 / 4.0 / prizes as f64))
            }));
            Machines::new(&[1.0, 0.5, 2.0, 5.0, 1000.0, 3.0, 7.25][..prizes], rows).unwrap()
        })
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(60))]

        #[test]
        fn each_kernel_equals_its_scalar_twin(
            machines in any_machines(),
            pulls in 1..700u32,
            count in 1..150u64,
            seed: u64,
        ) {
            let arcade = Arcade::new(&machines, Setting::known(machines.clone(), pulls).unwrap());
            let days: Vec<_> =
                (0..count).map(|number| Day::new(machines.len(), seed, number)).collect();
            for strategy in ["random", "ucb1", "ucb1:0.1", "thompson", "likelihood"]
                .map(|name| name.parse::<Strategy>().unwrap())
            {
                let (mut policy, mut expected) =
                    (strategy.policy(&arcade.setting).unwrap(), Results::default());
                days.iter().for_each(|day| arcade.play(&mut *policy, day.clone(), &mut expected));
                for backend in Backend::available() {
                    let mut results = Results::default();
                    play(backend, strategy.kind, &arcade, &mut days.clone(), &mut results);
                    prop_assert_eq!(&results, &expected, "{} on {}", strategy, backend.name());
                }
            }
        }
    }
}

//! Every quick way to play a policy against the plain one.

use super::arcade::Arcade;
use super::machines::Machines;
use super::strategy::Strategy;
use crate::engine::simd::Backend;
use crate::engine::{Block, Stream};
use proptest::prelude::{ProptestConfig, any, proptest};

/// A table whose chances are quarters of a fair share, so that rows tie and prizes are missing.
fn table(prizes: usize, machines: usize, seed: u64) -> Machines {
    let mut stream = Stream::new(seed);
    let mut chance = || stream.below(5) as f64 / 4.0 / prizes as f64;
    let rows: Vec<Vec<f64>> =
        (0..machines).map(|_| (0..prizes).map(|_| chance()).collect()).collect();
    Machines::new(&[1.0, 0.7, 2.0, 5.0, 1000.0, 3.0, 7.25][..prizes], rows).unwrap()
}

/// On every back end, each strategy makes of the days what it does pull by pull on the baseline.
#[track_caller]
fn assert_as_plain(names: &[&str], machines: &Machines, pulls: u32, days: u64, seed: u64) {
    let arcade = Arcade::new(machines, pulls);
    let backends = Backend::available();
    for name in names {
        let strategy: Strategy = name.parse().unwrap();
        let mut player = strategy.player(&arcade.setting, backends[0]);
        let plain = player.play(&arcade, &Block::first(seed, days, backends[0]), 0..days).unwrap();
        for &backend in &backends {
            let quick = strategy.play(&arcade, &Block::first(seed, days, backend), 0..days);
            assert_eq!(quick.unwrap(), plain, "{name} on {}", backend.name());
        }
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    crate::engine::seeded(cases)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn each_kernel_equals_its_plain_twin(
        prizes in 1..8usize,
        machines in 2..=16usize,
        pulls in 1..300u32,
        days in 1..90u64,
        seed in any::<u64>(),
    ) {
        let names = ["random", "ucb1", "ucb1:0.1", "moss", "thompson", "likelihood"];
        assert_as_plain(&names, &table(prizes, machines, seed), pulls, days, seed);
        let names = ["epsilon-greedy", "epsilon-greedy:0", "epsilon-decay:2", "explore-commit:7"];
        assert_as_plain(&names, &table(prizes, machines, seed), pulls, days, seed);
        assert_as_plain(&["kl-ucb"], &table(prizes, machines, seed), pulls, days, seed);
    }

    #[test]
    fn days_abreast_equal_days_in_turn(
        prizes in 1..8usize,
        machines in 2..=20usize,
        pulls in 1..100u32,
        days in 1..20u64,
        seed in any::<u64>(),
    ) {
        let names = ["kl-ucb", "softmax:0.05", "exp3:0.1"];
        assert_as_plain(&names, &table(prizes, machines, seed), pulls, days, seed);
    }

    #[test]
    fn the_posteriors_are_alike_on_every_back_end(
        prizes in 1..8usize,
        machines in 2..=10usize,
        seed in any::<u64>(),
    ) {
        assert_as_plain(&["posterior", "learner"], &table(prizes, machines, seed), 40, 15, seed);
    }
}

#[test]
fn the_kernel_banks_coins_as_its_twin_does() {
    let machines = Machines::new(&[0.1, 0.7], [[0.1, 0.8], [0.2, 0.78], [0.1, 0.79]]).unwrap();
    assert_as_plain(&["ucb1"], &machines, 50_000, 5, 1);
}

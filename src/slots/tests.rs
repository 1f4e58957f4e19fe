//! Every quick way to play a policy against the plain one.

use super::arcade::Arcade;
use super::bandit::Bandit;
use super::machines::Machines;
use super::marks::Spacing;
use super::strategy::Strategy;
use super::totals::PlayedDays;
use crate::engine::simd::Backend;
use crate::engine::{Block, Stream};
use proptest::prelude::{ProptestConfig, any, proptest};

/// A table whose chances are quarters of a fair share, so that rows tie and prizes are missing.
fn table(prizes: usize, machines: usize, seed: u64) -> Bandit {
    let mut stream = Stream::new(seed);
    let mut chance = || stream.below(5) as f64 / 4.0 / prizes as f64;
    let rows: Vec<Vec<f64>> =
        (0..machines).map(|_| (0..prizes).map(|_| chance()).collect()).collect();
    let prizes = &[1.0, 0.7, 2.0, 5.0, 1000.0, 3.0, 7.25, 4.0, 6.0][..prizes];
    Bandit::Table(Machines::new(prizes, rows).unwrap())
}

fn arms(text: &str) -> Bandit {
    Bandit::of(text.parse().unwrap()).unwrap()
}

/// On every back end, each strategy makes of the days what it does pull by pull on the baseline.
#[track_caller]
fn assert_as_plain(names: &[&str], bandit: &Bandit, pulls: u32, days: u64, seed: u64) {
    let arcade = Arcade::new(bandit, pulls, Spacing::Linear);
    let backends = Backend::available();
    for name in names {
        let strategy: Strategy = name.parse().unwrap();
        let algorithm = strategy.algorithm;
        let mut plain = PlayedDays::new(&arcade);
        let block = Block::first(seed, days, backends[0]);
        algorithm
            .plain(&arcade.setting, backends[0])
            .play(&arcade, &block, 0..days, &mut plain)
            .unwrap();
        for &backend in &backends {
            let quick = algorithm.play(&arcade, &Block::first(seed, days, backend), 0..days);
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
    fn each_lane_form_equals_its_plain_form(
        prizes in 1..10usize,
        machines in 2..=20usize,
        pulls in 1..200u32,
        days in 1..90u64,
        seed in any::<u64>(),
    ) {
        let table = table(prizes, machines, seed);
        let names = ["random", "ucb1", "ucb1:0.1", "moss", "likelihood", "explore-commit:7"];
        assert_as_plain(&names, &table, pulls, days, seed);
        let names = ["epsilon-greedy", "epsilon-greedy:0", "epsilon-decay:2"];
        assert_as_plain(&names, &table, pulls, days, seed);
        let names = ["thompson", "kl-ucb", "softmax:0.05", "exp3:0.1", "ucb-tuned", "gradient:0.4"];
        assert_as_plain(&names, &table, pulls, days.div_ceil(4), seed);
    }

    #[test]
    fn so_it_does_on_arms(
        kind in 0..4usize,
        others in 1..20usize,
        pulls in 1..150u32,
        days in 1..80u64,
        seed in any::<u64>(),
    ) {
        let (first, other) = [
            ("bernoulli:uniform", "uniform"),
            ("gaussian:normal", "normal"),
            ("gaussian:-0.5", "-1"),
            ("gaussian:-9000", "uniform"),
        ][kind];
        let arms = arms(&format!("{first},{others}x{other}"));
        let names = ["ucb1", "epsilon-greedy", "explore-commit:2", "moss"];
        assert_as_plain(&names, &arms, pulls, days, seed);
        let names = ["thompson", "kl-ucb", "softmax:0.3", "gradient:0.1", "gradient:1e6"];
        assert_as_plain(&names, &arms, pulls, days.div_ceil(4), seed);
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
fn the_lanes_bank_coins_and_move_out_regret_as_the_plain_form_does() {
    let machines = Machines::new(&[0.1, 700.7], [[0.1, 0.8], [0.2, 0.78], [0.1, 0.79]]).unwrap();
    assert_as_plain(&["ucb1"], &Bandit::Table(machines), 20_000, 5, 1);
}

#[test]
fn the_lanes_hold_the_most_machines() {
    assert_as_plain(&["ucb1", "epsilon-greedy"], &arms("gaussian:1024xnormal"), 1100, 4, 1);
    assert_as_plain(&["kl-ucb", "ucb-tuned"], &arms("bernoulli:99x0.2,0.9,30x0.3"), 300, 4, 1);
}

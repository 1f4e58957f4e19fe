//! How fast each slots policy plays, in pulls a second. It is also an example of timing an
//! experiment with criterion.
//!
//! ```sh
//! cargo bench --bench slots -- kl-ucb
//! TAHUR_SIMD=avx2 cargo bench --bench slots
//! ```

mod common;

use common::{pool_of, settings};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use tahur::engine::{Experiment, Run, Stream};
use tahur::slots::{Machines, Policy, Prize, Stats, Strategy};

const PULLS: u32 = 1000;
const SEASON: u64 = 50;

/// A built-in policy in the guise of a user's, which is played a day at a time and never in lanes.
struct Plain(Box<dyn Policy>);

impl Policy for Plain {
    fn start_day(&mut self) {
        self.0.start_day();
    }

    fn choose(&mut self, stream: &mut Stream) -> usize {
        self.0.choose(stream)
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        self.0.observe(machine, prize);
    }
}

/// Makes a comparison of no policy.
type Empty<'a> = &'a dyn Fn() -> Stats;

fn plain(empty: Empty, strategy: &Strategy) -> Stats {
    let strategy = strategy.clone();
    empty().policy("plain", move |setting| Plain(strategy.policy(setting).unwrap())).unwrap()
}

fn pulls_of(days: u64) -> Throughput {
    Throughput::Elements(days * u64::from(PULLS))
}

/// Times a block of each strategy on one thread, beside a season of its plain twin.
fn compare(criterion: &mut Criterion, machines: &str, empty: Empty, strategies: &[Strategy]) {
    let pool = pool_of(1);
    let run = Run::new(1).on_current_pool();
    let mut group = criterion.benchmark_group(format!("slots/{machines}"));
    for strategy in strategies {
        let ours = empty().strategy(strategy.clone()).unwrap();
        let days = ours.block_size();
        group.throughput(pulls_of(days));
        group.bench_function(BenchmarkId::new(strategy.to_string(), "tahur"), |bencher| {
            bencher.iter(|| pool.install(|| run.trials(&ours, days)));
        });

        let twin = plain(empty, strategy);
        group.throughput(pulls_of(SEASON));
        group.bench_function(BenchmarkId::new(strategy.to_string(), "plain"), |bencher| {
            bencher.iter(|| pool.install(|| run.trials(&twin, SEASON)));
        });
    }
}

fn strategies(names: &str) -> Vec<Strategy> {
    names.split(',').map(|name| name.parse().unwrap()).collect()
}

fn every_policy(criterion: &mut Criterion) {
    let others = strategies("ucb-tuned,gradient:0.1,softmax:0.05,epsilon-decay:5,exp3:0.1");
    let empty = || Stats::new(Machines::stand_in(), PULLS, SEASON).unwrap();
    compare(criterion, "stand-in", &empty, &Vec::from_iter(Strategy::all().chain(others)));
}

/// Ten arms are the textbook's case. Forty are too many for tables in registers.
fn arms(criterion: &mut Criterion) {
    for (name, arms, names) in [
        ("10-arms", "bernoulli:0.9,9x0.6", "ucb1,kl-ucb,thompson"),
        ("40-arms", "bernoulli:0.9,39x0.6", "ucb1,kl-ucb,thompson"),
        ("uniform", "bernoulli:10xuniform", "ucb1,ucb-tuned"),
        ("testbed", "gaussian:10xnormal", "epsilon-greedy,ucb1,thompson,gradient:0.1"),
    ] {
        let empty = || Stats::on_arms(arms.parse().unwrap(), PULLS, SEASON).unwrap();
        compare(criterion, name, &empty, &strategies(names));
    }
}

criterion_group! {
    name = slots;
    config = settings();
    targets = every_policy, arms
}
criterion_main!(slots);

//! What the runner costs: more threads, short runs, and sweeps.
//!
//! ```sh
//! cargo bench --bench engine
//! ```

mod common;

use common::{pool_of, settings};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use tahur::camicia::{Deck, Stats};
use tahur::engine::{Experiment, Goal, Run};
use tahur::poker::{Holdem, Range};
use tahur::slots::{self, Machines, Strategy};
use tahur::store::Sweep;

/// 1, 2, 4 and so on, and every core.
fn thread_counts() -> impl Iterator<Item = usize> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    (0..).map(|power| 1 << power).take_while(move |&threads| threads < cores).chain([cores])
}

/// Times `blocks` blocks a thread, on more and more threads.
fn scale(criterion: &mut Criterion, game: &str, blocks: u64, experiment: &impl Experiment) {
    let run = Run::new(1).on_current_pool();
    let mut group = criterion.benchmark_group("engine/threads");
    for threads in thread_counts() {
        let pool = pool_of(threads);
        let trials = blocks * experiment.block_size() * threads as u64;
        group.throughput(Throughput::Elements(trials));
        group.bench_function(BenchmarkId::new(game, threads), |bencher| {
            bencher.iter(|| pool.install(|| run.trials(experiment, trials)));
        });
    }
}

/// In deals, showdowns and days a second.
fn threads(criterion: &mut Criterion) {
    const PULLS: u32 = 1000;
    const SEASON: u64 = 50;

    scale(criterion, "camicia", 8, &Stats::random(Deck::STANDARD));

    let ranges = ["QQ+,AK", "TT+,AQs+", "22+,A2s+"].map(|text| text.parse::<Range>().unwrap());
    scale(criterion, "poker", 16, &Holdem::new(ranges).sampled().unwrap());

    let days = slots::Stats::new(Machines::stand_in(), PULLS, SEASON).unwrap();
    scale(criterion, "slots", 64, &days.strategy(Strategy::MOSS).unwrap());
}

/// The same deals as a few large cases and as many small ones.
fn sweeps(criterion: &mut Criterion) {
    const DEALS: u64 = 1 << 19;

    let stats = Stats::random(Deck::STANDARD);
    let run = Run::new(1).on_current_pool();
    let pool = pool_of(1);
    let mut group = criterion.benchmark_group("engine/sweep");
    group.throughput(Throughput::Elements(DEALS));
    for cases in [1, 16, 256] {
        let mut sweep = Sweep::new(["case"]).unwrap();
        for case in 0..cases {
            sweep.add_case([case], &stats, Goal::Trials(DEALS / cases)).unwrap();
        }
        group.bench_function(BenchmarkId::new("cases", cases), |bencher| {
            bencher.iter(|| pool.install(|| sweep.job().run(&run).unwrap().trials()));
        });
    }
}

criterion_group! {
    name = engine;
    config = settings();
    targets = threads, sweeps
}
criterion_main!(engine);

//! What the runner costs: more threads, short runs, and sweeps.
//!
//! ```sh
//! cargo bench --bench engine
//! ```

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tahur::camicia::{Deck, Stats};
use tahur::engine::{Goal, Run};
use tahur::store::Sweep;

/// Built once, so that what is timed is the work.
fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// 1, 2, 4 and so on, and every core.
fn thread_counts() -> impl Iterator<Item = usize> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    (0..).map(|power| 1 << power).take_while(move |&threads| threads < cores).chain([cores])
}

fn threads(criterion: &mut Criterion) {
    const DEALS_PER_THREAD: u64 = 1 << 19;

    let stats = Stats::random(Deck::STANDARD);
    let run = Run::new(1).on_current_pool();
    let mut group = criterion.benchmark_group("engine/threads");
    for threads in thread_counts() {
        let pool = pool(threads);
        let deals = DEALS_PER_THREAD * threads as u64;
        group.throughput(Throughput::Elements(deals));
        group.bench_function(BenchmarkId::from_parameter(threads), |bencher| {
            bencher.iter(|| pool.install(|| run.trials(&stats, deals)));
        });
    }
}

/// The same deals as a few large cases and as many small ones.
fn sweeps(criterion: &mut Criterion) {
    const DEALS: u64 = 1 << 19;

    let stats = Stats::random(Deck::STANDARD);
    let run = Run::new(1).on_current_pool();
    let pool = pool(1);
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

criterion_group!(benches, threads, sweeps);
criterion_main!(benches);

//! Every kernel on every back end of this CPU, beside its plain twin, on one thread and with dealing
//! included. Throughput is in deals, hands, trials or days a second.

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};
use rs_poker::core::Rankable;
use std::hint::black_box;
use std::time::Duration;
use tahur::engine::{Block, Experiment, Run, Stream};
use tahur::internal::Backend;
use tahur::poker;

type Group<'a> = BenchmarkGroup<'a, WallTime>;

fn bench<T>(group: &mut Group, name: &str, units: u64, mut work: impl FnMut() -> T) {
    group
        .throughput(Throughput::Elements(units))
        .bench_function(name, |bencher| bencher.iter(&mut work));
}

/// Times `trials` trials on each back end.
fn on_every_backend<E: Experiment>(group: &mut Group, experiment: &E, trials: u64) {
    for backend in Backend::available() {
        bench(group, backend.name(), trials, || {
            tahur::internal::on_backend(Run::new(1).threads(1), backend).trials(experiment, trials)
        });
    }
}

/// Times a plain twin on one block of `trials` trials.
fn plain_twin<T: Default>(group: &mut Group, trials: u64, twin: impl Fn(&Block, &mut T)) {
    bench(group, "plain", trials, || {
        let mut tally = T::default();
        twin(&tahur::internal::first_block(1, trials, Backend::chosen()), &mut tally);
        tally
    });
}

fn evaluation<const N: usize>(criterion: &mut Criterion) {
    let (mut deck, mut stream) = (Vec::from_iter(poker::CardSet::DECK.iter()), Stream::new(1));
    let deal = |_| {
        stream.shuffle(&mut deck);
        std::array::from_fn(|index| deck[index])
    };
    let hands: Vec<[poker::Card; N]> = (0..1 << 16).map(deal).collect();
    let theirs: Vec<_> = hands
        .iter()
        .map(|hand| hand.map(|card| rs_poker::core::Card::try_from(&card.to_string()[..]).unwrap()))
        .collect();
    let mut group = criterion.benchmark_group(format!("poker/evaluate-{N}"));
    bench(&mut group, "tahur", 1 << 16, || {
        black_box(&hands).iter().map(|hand| poker::evaluate(hand, poker::Rules::Standard)).max()
    });
    bench(&mut group, "rs_poker", 1 << 16, || {
        black_box(&theirs).iter().map(|hand| hand[..].rank()).max()
    });
}

fn poker(criterion: &mut Criterion) {
    use poker::{Count, Holdem, Rules, Stats};
    let (mut group, stats) =
        (criterion.benchmark_group("poker/deals"), Stats::new(10, Rules::Standard).unwrap());
    on_every_backend(&mut group, &stats, 1 << 19);
    plain_twin(&mut group, 1 << 14, |block, tally| stats.run_plain(block, tally));
    group.finish();
    let count = Count::new(6, Rules::Standard).unwrap();
    bench(
        &mut criterion.benchmark_group("poker/count"),
        "6-cards",
        count.population().unwrap(),
        || Run::new(0).threads(1).all(&count),
    );

    let holdem = |ranges: &[&str]| Holdem::new(ranges.iter().map(|range| range.parse().unwrap()));
    let narrow = ["QQ+,AK", "TT+,AQs+"];
    for (name, ranges) in
        [("2-random", &["random"; 2][..]), ("6-random", &["random"; 6]), ("ranges", &narrow)]
    {
        on_every_backend(
            &mut criterion.benchmark_group(format!("equity/sampled-{name}")),
            &holdem(ranges).sampled().unwrap(),
            1 << 20,
        );
    }
    let wide = holdem(&["random", "random"]).board("Td9d4c".parse().unwrap());
    for (name, holdem) in [
        ("hands", holdem(&["AhKh", "QsQc"])),
        ("ranges", holdem(&narrow)),
        ("wide-on-a-flop", wide),
    ] {
        let mut group = criterion.benchmark_group(format!("equity/exact-{name}"));
        for backend in Backend::available() {
            bench(&mut group, backend.name(), 1, || {
                tahur::internal::on_backend(Run::new(0).threads(1), backend)
                    .all(&holdem.exact().unwrap())
            });
        }
    }
}

criterion_group! {
    name = kernels;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800));
    targets = evaluation::<5>, evaluation::<7>, poker
}
criterion_main!(kernels);

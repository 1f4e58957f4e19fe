//! How fast poker's hands are evaluated, dealt and enumerated. It is also an example of timing an
//! experiment with criterion.
//!
//! ```sh
//! cargo bench --bench poker -- exact
//! TAHUR_SIMD=avx2 cargo bench --bench poker
//! ```

mod common;

use common::{pool_of, settings};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use rs_poker::core::{Card as TheirCard, Rankable};
use std::hint::black_box;
use tahur::engine::{Experiment, Run, Stream};
use tahur::poker::{
    Breakdown, Card, CardSet, Count, Hits, Holdem, Range, Rules, Stats, evaluate, strengths,
};

const THREE_RANGES: [&str; 3] = ["QQ+,AK", "TT+,AQs+", "22+,A2s+"];
const A_FIFTH: &str = "55+,A4s+,K9s+,Q9s+,J9s+,T9s,A9o+,KTo+,QTo+,JTo";
const WEIGHTED: [&str; 2] = ["22+,A2s+:0.5,KQo:0.35", "TT+,AQ:0.827,76s:0.1234"];

fn holdem(ranges: &[&str]) -> Holdem {
    Holdem::new(ranges.iter().map(|text| text.parse::<Range>().unwrap()))
}

/// One hand at a time, beside `rs_poker`, and all in one call that checks them too.
fn evaluation<const N: usize>(criterion: &mut Criterion) {
    const HANDS: u64 = 1 << 16;

    let mut deck: Vec<_> = CardSet::DECK.iter().collect();
    let mut stream = Stream::new(1);
    let deal = |_| {
        stream.shuffle(&mut deck);
        std::array::from_fn(|nth| deck[nth])
    };
    let ours: Vec<[Card; N]> = (0..HANDS).map(deal).collect();
    let translate = |card: Card| TheirCard::try_from(&card.to_string()[..]).unwrap();
    let theirs: Vec<_> = ours.iter().map(|hand| hand.map(translate)).collect();

    let mut group = criterion.benchmark_group(format!("poker/evaluate-{N}"));
    group.throughput(Throughput::Elements(HANDS));
    group.bench_function("tahur", |bencher| {
        bencher.iter(|| black_box(&ours).iter().map(|hand| evaluate(hand, Rules::Standard)).max());
    });
    let byte = |card: &Card| 4 * card.rank() as u8 + card.suit() as u8;
    let bytes: Vec<_> = ours.as_flattened().iter().map(byte).collect();
    let mut found = vec![0; ours.len()];
    group.bench_function("tahur-in-bulk", |bencher| {
        bencher.iter(|| strengths(black_box(&bytes), N, &mut found).unwrap());
    });
    group.bench_function("rs_poker", |bencher| {
        bencher.iter(|| black_box(&theirs).iter().map(|hand| hand[..].rank()).max());
    });
}

/// Five cards each to ten players, dealing included.
fn deals(criterion: &mut Criterion) {
    let pool = pool_of(1);
    let stats = Stats::new(10, Rules::Standard).unwrap();
    let deals = stats.block_size();
    let mut group = criterion.benchmark_group("poker/deals");
    group.throughput(Throughput::Elements(deals));
    group.bench_function("tahur", |bencher| {
        bencher.iter(|| pool.install(|| Run::new(1).on_current_pool().trials(&stats, deals)));
    });
}

fn counts(criterion: &mut Criterion) {
    let pool = pool_of(1);
    let count = Count::new(5, Rules::Standard).unwrap();
    let mut group = criterion.benchmark_group("poker/count");
    group.throughput(Throughput::Elements(count.population().unwrap()));
    group.bench_function("5-cards", |bencher| {
        bencher.iter(|| pool.install(|| Run::new(0).on_current_pool().all(&count)));
    });
}

/// In trials a second.
fn sampled_equity(criterion: &mut Criterion) {
    const TRIALS: u64 = 1 << 18;

    let tables = [
        ("2-random", holdem(&["random"; 2])),
        ("6-random", holdem(&["random"; 6])),
        ("3-ranges", holdem(&THREE_RANGES)),
        ("4-ranges", holdem(&[A_FIFTH; 4])),
        ("6-ranges", holdem(&[A_FIFTH; 6])),
        ("6-tight-ranges", holdem(&["10%"; 6])),
        ("weighted-on-a-flop", holdem(&WEIGHTED).board("Td9d4c".parse().unwrap())),
        ("by-hand", holdem(&["random"; 2]).by(Breakdown::Hand)),
        ("by-flop", holdem(&["random"; 2]).by(Breakdown::Flop)),
        ("by-flop-with-suits", holdem(&["AhKd", "QsTs"]).by(Breakdown::Flop)),
    ];
    let pool = pool_of(1);
    let mut group = criterion.benchmark_group("poker/sampled");
    group.throughput(Throughput::Elements(TRIALS));
    for (name, table) in tables {
        let equity = table.sampled().unwrap();
        group.bench_function(name, |bencher| {
            bencher.iter(|| pool.install(|| Run::new(1).on_current_pool().trials(&equity, TRIALS)));
        });
    }
}

/// From the question to its answer, so choosing the method is timed too.
fn exact_equity(criterion: &mut Criterion) {
    let flop = "Td9d4c".parse().unwrap();
    let tables = [
        ("2-hands-on-a-flop", holdem(&["AhKh", "QsQc"]).board(flop)),
        ("3-hands", holdem(&["AhKh", "QsQc", "7d6d"])),
        ("2-ranges", holdem(&THREE_RANGES[..2])),
        ("3-ranges-on-a-flop", holdem(&THREE_RANGES).board(flop)),
        ("2-random-on-a-flop", holdem(&["random"; 2]).board(flop)),
        ("2-random-by-next", holdem(&["random"; 2]).board(flop).by(Breakdown::Next)),
        ("2-ranges-by-flop", holdem(&THREE_RANGES[..2]).by(Breakdown::Flop)),
    ];
    let pool = pool_of(1);
    let run = Run::new(0).on_current_pool();
    let mut group = criterion.benchmark_group("poker/exact");
    for (name, table) in tables {
        group.bench_function(name, |bencher| {
            bencher.iter(|| pool.install(|| run.all(&table.exact().unwrap())));
        });
    }
}

/// Over every flop: once with the suits alike, and once with dead cards that tell them apart.
fn hits(criterion: &mut Criterion) {
    let pool = pool_of(1);
    let run = Run::new(0).on_current_pool();
    let mut group = criterion.benchmark_group("poker/hits");
    for (name, dead) in [("random", ""), ("random-with-suits", "AsKhQd")] {
        let hits =
            Hits::new("random".parse().unwrap(), CardSet::EMPTY, dead.parse().unwrap()).unwrap();
        group.bench_function(name, |bencher| bencher.iter(|| pool.install(|| run.all(&hits))));
    }
}

criterion_group! {
    name = poker;
    config = settings();
    targets = evaluation::<5>, evaluation::<7>, deals, counts, sampled_equity, exact_equity, hits
}
criterion_main!(poker);

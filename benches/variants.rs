//! How fast Omaha and short deck are sampled and enumerated, on one thread. It is also an example
//! of asking for their equities.
//!
//! ```sh
//! cargo bench --bench variants -- omaha8
//! TAHUR_SIMD=avx2 cargo bench --bench variants
//! ```

mod common;

use common::{pool_of, settings};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use tahur::engine::{Experiment, Run};
use tahur::poker::{Game, Holdem, Range};

fn situation(game: Game, ranges: &[&str], board: &str) -> Holdem {
    let ranges = ranges.iter().map(|text| Range::for_game(text, game).unwrap());
    Holdem::new(ranges).game(game).board(board.parse().unwrap())
}

/// Times a block of random deals.
fn sample(criterion: &mut Criterion, game: Game, name: &str, ranges: &[&str]) {
    let pool = pool_of(1);
    let run = Run::new(1).on_current_pool();
    let equity = situation(game, ranges, "").sampled().unwrap();
    let deals = equity.block_size();
    let mut group = criterion.benchmark_group("variants/sampled");
    group.throughput(Throughput::Elements(deals));
    group.bench_function(BenchmarkId::new(game.to_string(), name), |bencher| {
        bencher.iter(|| pool.install(|| run.trials(&equity, deals)));
    });
}

fn random_hands(criterion: &mut Criterion) {
    for game in [Game::Omaha, Game::Omaha5, Game::Omaha6, Game::Omaha8, Game::BigO, Game::ShortDeck]
    {
        sample(criterion, game, "2 random", &["random"; 2]);
        sample(criterion, game, "6 random", &["random"; 6]);
    }
}

/// The more often whole hands would share a card, the more it costs to deal them without bias.
fn ranges(criterion: &mut Criterion) {
    sample(criterion, Game::Omaha, "aces and double-suited", &["AA", "$ds"]);
    sample(criterion, Game::Omaha, "aces twice", &["AA", "AA"]);
    sample(criterion, Game::Omaha, "six pairs", &["AA", "KK", "QQ", "JJ", "TT", "99"]);
    for game in [Game::Omaha5, Game::Omaha6, Game::BigO] {
        sample(criterion, game, "aces and kings", &["AA", "KK"]);
        sample(criterion, game, "two wide ranges", &["A", "!AA"]);
    }
}

/// Times whole answers, from the situation to the tally.
fn enumerations(criterion: &mut Criterion) {
    let pool = pool_of(1);
    let run = Run::new(0).on_current_pool();
    let mut group = criterion.benchmark_group("variants/exact");
    for (game, name, ranges, board) in [
        (Game::Omaha, "two hands", ["AsAhKsKh", "JdTd9c8c"], ""),
        (Game::Omaha8, "two hands", ["AsAh2s3h", "KdKcQdJc"], ""),
        (Game::Omaha, "a hand and a range on the flop", ["AsAhKsKh", "QQ"], "Ts7h2d"),
        (Game::ShortDeck, "two hands", ["AsKs", "QhQd"], ""),
    ] {
        let holdem = situation(game, &ranges, board);
        group.bench_function(BenchmarkId::new(game.to_string(), name), |bencher| {
            bencher.iter(|| pool.install(|| run.all(&holdem.exact().unwrap())));
        });
    }
}

criterion_group! {
    name = variants;
    config = settings();
    targets = random_hands, ranges, enumerations
}
criterion_main!(variants);

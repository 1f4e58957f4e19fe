//! Camicia deals of one's own, on the vector kernel and on every core.
//!
//! A shuffled deck can be cut in 52 places, and each cut gives another deal. How long a game does
//! the best cut give?
//!
//! ```sh
//! cargo run --release --example own_deals
//! ```

use std::time::Instant;
use tahur::camicia::{Card, hand, play_many};
use tahur::engine::{Block, Experiment, Histogram, Run};

const CARDS: usize = 52;
const SHUFFLES: u64 = 400_000;

/// A trial is a shuffle. The tally counts the cards of the longest game among its cuts.
struct BestCut;

impl Experiment for BestCut {
    type Tally = Histogram;

    fn run(&self, block: &Block, longest: &mut Histogram) {
        let mut deck = hand::<16>("JJJJQQQQKKKKAAAA").to_vec();
        deck.resize(CARDS, Card::Number);

        // With the deck laid out twice, each cut is a window, and no card needs copying.
        let mut stream = block.stream();
        let mut shuffles = Vec::new();
        for _ in block.trials() {
            stream.shuffle(&mut deck);
            shuffles.push(deck.repeat(2));
        }
        let cuts = shuffles.iter().flat_map(|twice| twice.windows(CARDS).take(CARDS));

        let mut outcomes = play_many(cuts.map(|cut| cut.split_at(CARDS / 2)));
        for _ in block.trials() {
            let finished = outcomes.by_ref().take(CARDS).filter(|game| game.winner().is_some());
            longest.add(finished.map(|game| game.cards).max().unwrap_or(0), 1);
        }
    }

    fn merge(&self, total: &mut Histogram, part: Histogram) {
        total.merge(&part);
    }

    /// Some 30,000 deals, which keep the lanes full.
    fn block_size(&self) -> u64 {
        600
    }
}

fn main() {
    let start = Instant::now();
    let longest = Run::new(1).trials(&BestCut, SHUFFLES);
    let deals = SHUFFLES * CARDS as u64;
    let rate = deals as f64 / start.elapsed().as_secs_f64();

    println!("{deals} deals, {:.1} million a second", rate / 1e6);
    if let (Some(mean), Some(most)) = (longest.mean(), longest.max()) {
        println!("The best cut gives a game of {mean} cards, and once of {most}.");
    }
}

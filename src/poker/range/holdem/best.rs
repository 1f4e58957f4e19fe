//! `15%`: the starting hands with the most equity against three random hands.

use crate::poker::range::best::BestFirst;
use crate::poker::range::combo::{StartingHand, all_pairs};
use crate::poker::{Card, Game};
use std::ops::Range;
use std::sync::LazyLock;

/// The rows `game,hand,equity`, with each game's best hand first.
const TABLE: &str = include_str!("../../../../data/starting-hands.csv");

/// The combinations of each starting hand.
type StartingHands = BestFirst<Vec<[Card; 2]>>;

/// The hands among the best `percents.end` percent, but not among the best `percents.start`.
pub(super) fn best_hands(percents: Range<f64>, game: Game) -> impl Iterator<Item = [Card; 2]> {
    static HOLDEM: LazyLock<StartingHands> = LazyLock::new(|| best_first(Game::Holdem));
    static SHORT_DECK: LazyLock<StartingHands> = LazyLock::new(|| best_first(Game::ShortDeck));
    static SHORT_DECK_TRIPS: LazyLock<StartingHands> =
        LazyLock::new(|| best_first(Game::ShortDeckTrips));

    let order: &StartingHands = match game {
        Game::ShortDeck => &SHORT_DECK,
        Game::ShortDeckTrips => &SHORT_DECK_TRIPS,
        _ => &HOLDEM,
    };
    order.between(percents).iter().flatten().copied()
}

fn best_first(game: Game) -> StartingHands {
    let mut pairs_by_hand = vec![Vec::new(); StartingHand::COUNT];
    for cards in all_pairs() {
        pairs_by_hand[StartingHand::of(cards).index()].push(cards);
    }
    let names: Vec<_> = StartingHand::all().map(|hand| hand.to_string()).collect();
    let prefix = format!("{game},");
    BestFirst::new(TABLE.lines().filter_map(|row| row.strip_prefix(&prefix)).map(|row| {
        let hand = row.split(',').next();
        let index = names.iter().position(|name| Some(&name[..]) == hand);
        let pairs = pairs_by_hand[index.expect("the table names starting hands")].clone();
        let count = pairs.len();
        (pairs, count)
    }))
}

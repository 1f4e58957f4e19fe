//! Every game's showdown, played the obvious way: by trying each five cards that the rules allow.
//! The tests hold the tables and the lanes to it.

use super::ranking::{FIVE, Ranking, rank_five};
use crate::engine::combinations::{binomial, members, subsets};
use crate::poker::{Card, CardSet, Category, EquityTally, Game, Range};

const NINE: u8 = 7;

/// Every set of `size` of `cards`.
pub fn choose(cards: CardSet, size: usize) -> Vec<CardSet> {
    let cards: Vec<Card> = cards.iter().collect();
    let sets = subsets(size, 0).take(binomial(cards.len(), size) as usize);
    sets.map(|set| members(set).map(|nth| cards[nth]).collect()).collect()
}

fn allowed_fives(game: Game, hand: CardSet, board: CardSet) -> Vec<CardSet> {
    if game.hole_cards() == 2 {
        return choose(hand | board, 5);
    }
    let with_three = |two| choose(board, 3).into_iter().map(move |three| two | three);
    choose(hand, 2).into_iter().flat_map(with_three).collect()
}

/// The categories of `game`, the weakest first.
fn order(game: Game) -> [Category; 9] {
    use Category::*;
    let [a, b, c, d] = match game {
        Game::ShortDeck => [Trips, Straight, FullHouse, Flush],
        Game::ShortDeckTrips => [Straight, Trips, FullHouse, Flush],
        _ => [Trips, Straight, Flush, FullHouse],
    };
    [HighCard, Pair, TwoPair, a, b, c, d, Quads, StraightFlush]
}

/// The best high hand, with its category's place in the game's order. The greater wins.
pub(super) fn high(game: Game, hand: CardSet, board: CardSet) -> Ranking {
    let ranking = |five: CardSet| {
        let ranks: Vec<_> = five.iter().map(Card::rank_index).collect();
        let is_flush = five.suits().iter().any(|suit| suit.count_ones() == 5);
        let wheel = if game.is_short_deck() { NINE } else { FIVE };
        let (category, ranks) = rank_five(&ranks, is_flush, Some(wheel));
        let place = order(game).iter().position(|&other| other as u8 == category).unwrap();
        (place as u8, ranks)
    };
    allowed_fives(game, hand, board).into_iter().map(ranking).max().unwrap()
}

/// The pips of the best low, the highest first. The smaller wins.
pub(super) fn low(game: Game, hand: CardSet, board: CardSet) -> Option<Vec<u8>> {
    let low = |five: CardSet| {
        let mut pips: Vec<_> = five.iter().map(|card| (card.rank_index() + 1) % 13 + 1).collect();
        pips.sort_by(|a, b| b.cmp(a));
        pips.dedup();
        (game.has_low() && pips.len() == 5 && pips[0] <= 8).then_some(pips)
    };
    allowed_fives(game, hand, board).into_iter().filter_map(low).min()
}

/// What a player ends a deal with.
struct SeatResult {
    category: Category,
    share_of_pot: f64,
    /// The part of that which its low won.
    won_by_low: f64,
}

fn showdown(game: Game, hands: &[CardSet], board: CardSet) -> Vec<SeatResult> {
    let highs: Vec<_> = hands.iter().map(|&hand| high(game, hand, board)).collect();
    let lows: Vec<_> = hands.iter().map(|&hand| low(game, hand, board)).collect();
    let best_high = highs.iter().max().unwrap();
    let best_low = lows.iter().flatten().min();
    let outcome = |seat: usize| {
        let high_share = share(&highs, seat, best_high);
        let low_share = best_low.map_or(high_share, |best| share(&lows, seat, &Some(best.clone())));
        let category = order(game)[usize::from(highs[seat].0)];
        let won_by_low = if best_low.is_some() { low_share / 2.0 } else { 0.0 };
        SeatResult { category, share_of_pot: (high_share + low_share) / 2.0, won_by_low }
    };
    (0..hands.len()).map(outcome).collect()
}

pub fn shares_of_pot(game: Game, hands: &[CardSet], board: CardSet) -> Vec<f64> {
    showdown(game, hands, board).iter().map(|seat| seat.share_of_pot).collect()
}

fn share<T: PartialEq>(hands: &[T], seat: usize, best: &T) -> f64 {
    f64::from(hands[seat] == *best) / hands.iter().filter(|&hand| hand == best).count() as f64
}

/// What an exact run must find.
pub struct Expected {
    weight: f64,
    players: Vec<Totals>,
}

#[derive(Clone, Default)]
struct Totals {
    equity: f64,
    win: f64,
    tie: f64,
    categories: [f64; 9],
    /// In hi/lo.
    low_equity: Option<f64>,
}

impl Expected {
    pub fn new(players: usize) -> Self {
        Self { weight: 0.0, players: vec![Totals::default(); players] }
    }

    pub fn add(&mut self, game: Game, hands: &[CardSet], board: CardSet, weight: f64) {
        self.weight += weight;
        for (totals, outcome) in self.players.iter_mut().zip(showdown(game, hands, board)) {
            let share = outcome.share_of_pot;
            totals.equity += weight * share;
            totals.win += weight * f64::from(share == 1.0);
            totals.tie += weight * f64::from(share > 0.0 && share < 1.0);
            totals.categories[outcome.category as usize] += weight;
            if game.has_low() {
                *totals.low_equity.get_or_insert(0.0) += weight * outcome.won_by_low;
            }
        }
    }

    #[track_caller]
    pub fn assert_is(&self, tally: &EquityTally) {
        assert_eq!(tally.players().len(), self.players.len());
        for (found, totals) in tally.players().iter().zip(&self.players) {
            let categories = Category::ALL.map(|category| totals.categories[category as usize]);
            let expected = [totals.equity, totals.win, totals.tie].into_iter().chain(categories);
            let halves = totals.low_equity.into_iter().flat_map(|low| [totals.equity - low, low]);
            assert_eq!(found.halves().count(), halves.clone().count());
            let found = found.metrics().chain(found.halves());
            for ((name, found), total) in found.zip(expected.chain(halves)) {
                let expected = total / self.weight;
                assert!(
                    (found.value - expected).abs() < 1e-12,
                    "{name}: {found:?}, not {expected}"
                );
            }
        }
    }
}

/// Every way to deal the hands and then the board, with its weight.
pub fn deals(
    game: Game,
    ranges: &[Range],
    board: CardSet,
    dead: CardSet,
) -> impl Iterator<Item = (Vec<CardSet>, CardSet, f64)> {
    let mut matchups = vec![(Vec::new(), game.deck() - board - dead, 1.0)];
    for range in ranges {
        let mut longer = Vec::new();
        for (hands, deck, weight) in matchups {
            for (hand, own_weight) in range.hands().filter(|&(hand, _)| (hand - deck).is_empty()) {
                longer.push(([&hands[..], &[hand]].concat(), deck - hand, weight * own_weight));
            }
        }
        matchups = longer;
    }
    matchups.into_iter().flat_map(move |(hands, deck, weight)| {
        let to_come = choose(deck, 5 - board.len()).into_iter();
        to_come.map(move |to_come| (hands.clone(), board | to_come, weight))
    })
}

/// Plays all the [`deals`].
pub fn equity(game: Game, ranges: &[Range], board: CardSet, dead: CardSet) -> Expected {
    let mut expected = Expected::new(ranges.len());
    for (hands, board, weight) in deals(game, ranges, board, dead) {
        expected.add(game, &hands, board, weight);
    }
    expected
}

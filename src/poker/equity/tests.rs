//! Every method against brute force.

use super::method::Enumeration;
use super::*;
use crate::engine::combinations::{binomial, members, subsets};
use crate::engine::simd::Backend;
use crate::engine::{Block, Experiment, Run, Stream};
use crate::poker::{Card, CardSet, Category, Error, Game, Hand, Range, Rules, Strength};
use proptest::prelude::*;
use std::collections::BTreeMap;

/// Figures by their subject and metric.
type Rows = BTreeMap<(String, &'static str), f64>;

/// The plain twin: every hand of every range, on every board.
struct BruteForce<'a> {
    holdem: &'a Holdem,
    hands: Vec<CardSet>,
    sums: Rows,
    deals: f64,
}

impl BruteForce<'_> {
    fn rows(holdem: &Holdem) -> Rows {
        let mut force = BruteForce { holdem, hands: Vec::new(), sums: Rows::new(), deals: 0.0 };
        force.deal(holdem.board | holdem.dead, 1.0);
        for sum in force.sums.values_mut() {
            *sum /= force.deals;
        }
        force.sums
    }

    fn deal(&mut self, taken: CardSet, weight: f64) {
        let Some(range) = self.holdem.ranges.get(self.hands.len()) else {
            return self.play_boards(taken, weight);
        };
        for (hand, share) in range.hands().filter(|(hand, _)| !hand.overlaps(taken)) {
            self.hands.push(hand);
            self.deal(taken | hand, weight * share);
            self.hands.pop();
        }
    }

    fn play_boards(&mut self, taken: CardSet, weight: f64) {
        let deck: Vec<_> = (CardSet::DECK - taken).iter().collect();
        let to_come = 5 - self.holdem.board.len();
        let mut showdowns: BTreeMap<Vec<(bool, Category)>, f64> = BTreeMap::new();
        for subset in subsets(to_come, 0).take(binomial(deck.len(), to_come) as usize) {
            let board = self.holdem.board | members(subset).map(|index| deck[index]).collect();
            let strengths: Vec<_> = self.hands.iter().map(|&hand| strength(hand | board)).collect();
            let best = strengths.iter().max();
            let seats = strengths.iter().map(|own| (Some(own) == best, own.category()));
            *showdowns.entry(seats.collect()).or_default() += weight;
        }
        for (seats, weight) in showdowns {
            self.add(&seats, weight);
        }
    }

    /// Each seat has whether it wins, and its category.
    fn add(&mut self, seats: &[(bool, Category)], weight: f64) {
        let ways = seats.iter().filter(|&&(wins, _)| wins).count();
        for (player, &(wins, own)) in (1..).zip(seats) {
            let pot = [
                ("equity", f64::from(wins) / ways as f64),
                ("win", f64::from(wins && ways == 1)),
                ("tie", f64::from(wins && ways > 1)),
            ];
            let categories = Category::ALL.map(|any| (any.name(), f64::from(any == own)));
            for (metric, value) in pot.into_iter().chain(categories) {
                *self.sums.entry((player.to_string(), metric)).or_default() += value * weight;
            }
        }
        self.deals += weight;
    }
}

fn strength(cards: CardSet) -> Strength {
    Hand::new(&Vec::from_iter(cards.iter())).unwrap().strength(Rules::Standard)
}

fn rows(tally: &EquityTally) -> Rows {
    let mut rows = Rows::new();
    for (number, player) in (1..).zip(tally.players()) {
        rows.extend(
            player.metrics().map(|(name, share)| ((number.to_string(), name), share.value)),
        );
    }
    for hand in tally.hands() {
        rows.extend(hand.metrics().map(|(name, share)| ((hand.hand.clone(), name), share.value)));
    }
    rows
}

#[track_caller]
fn assert_exact(tally: &EquityTally, truth: &Rows) {
    let rows = rows(tally);
    assert!(rows.keys().eq(truth.keys()), "{rows:?} is not {truth:?}");
    for (row, value) in rows {
        assert!((value - truth[&row]).abs() < 1e-11, "{row:?} is {value}, not {}", truth[&row]);
    }
}

/// Each row is within five standard errors.
#[track_caller]
fn assert_sampled(tally: &EquityTally, truth: &Rows) {
    let rows = rows(tally);
    assert!(rows.keys().all(|row| truth.contains_key(row)), "{rows:?} is not {truth:?}");
    for (row @ (subject, metric), expected) in truth {
        let share = truth.get(&(subject.clone(), "share")).filter(|_| *metric != "share");
        let deals = tally.weight() * share.unwrap_or(&1.0);
        let value = rows.get(row).unwrap_or(&0.0);
        assert!((value - expected).abs() < 2.5 / deals.sqrt() || deals < 50.0, "{row:?}: {value}");
    }
}

pub(super) fn situation(game: Game, ranges: &[&str], board: &str, dead: &str) -> Holdem {
    let ranges = ranges.iter().map(|text| Range::for_game(text, game).unwrap());
    Holdem::new(ranges).game(game).board(board.parse().unwrap()).dead(dead.parse().unwrap())
}

fn holdem(ranges: &[&str], board: &str) -> Holdem {
    situation(Game::Holdem, ranges, board, "")
}

/// All the cards of these ranks.
pub(super) fn all_of(ranks: &str) -> String {
    ranks.chars().flat_map(|rank| "cdhs".chars().flat_map(move |suit| [rank, suit])).collect()
}

pub(super) fn exactly(situation: &Holdem) -> EquityTally {
    Run::new(0).threads(1).all(&situation.exact().unwrap())
}

fn enumerated(holdem: &Holdem, enumeration: Enumeration) -> Equity {
    holdem.enumerated_by(Some(enumeration)).unwrap()
}

/// Enumerates in blocks of 1, 3, 9 … trials.
pub(super) fn in_uneven_blocks(exact: &Equity) -> EquityTally {
    let population = exact.population().unwrap();
    let mut tally = EquityTally::default();
    let mut block = Block::first(0, 0, Backend::chosen());
    while block.trials.end < population {
        block.trials = block.trials.end..population.min(3 * block.trials.end + 1);
        exact.run(&block, &mut tally);
    }
    tally
}

fn on_every_backend() -> impl Iterator<Item = Run> {
    Backend::available().into_iter().map(|backend| Run::new(1).threads(1).backend(backend))
}

fn any_range(most_items: usize) -> impl Strategy<Value = String> {
    let hands = &["AA", "KK+", "AKs", "AKo", "A5s", "KQ", "55", "AhKh", "QsQc", "Q5s", "JhTh"][..];
    let weights = &["1", "1", "0.35", "0.01", "0.312345678901"][..];
    let item = (prop::sample::select(hands), prop::sample::select(weights));
    let spell = |(hands, weight): &(&str, &str)| format!("{hands}:{weight} ");
    prop::collection::vec(item, 1..=most_items)
        .prop_map(move |items| items.iter().map(spell).collect())
}

/// A situation with a few live ranks, so that brute force is quick and conflicts are common. They
/// make every category. In some the suits stay alike, and in others a further card is dead.
fn any_holdem() -> impl Strategy<Value = Holdem> {
    let ranges = prop_oneof![
        prop::collection::vec(any_range(2), 2..=3),
        prop::collection::vec(any_range(1), 3..=5)
    ];
    (ranges, 0..=5usize, 0..=1usize, any::<u64>()).prop_map(|(ranges, shown, dead, seed)| {
        let lowest = if shown < 2 { 9 } else { 10 - shown as u8 };
        let is_live = |card: &Card| card.rank_index() == 3 || card.rank_index() >= lowest;
        let mut live: Vec<_> = CardSet::DECK.iter().filter(is_live).collect();
        Stream::new(seed).shuffle(&mut live);
        let holdem = Holdem::new(ranges.iter().map(|range| range.parse().unwrap()))
            .board(live.drain(..shown).collect());
        let dead = CardSet::DECK - holdem.board - live.drain(dead..).collect();
        holdem.dead(dead)
    })
}

proptest! {
    #![proptest_config(crate::engine::seeded(50))]

    #[test]
    fn every_method_agrees_with_brute_force(holdem in any_holdem()) {
        let truth = BruteForce::rows(&holdem);
        prop_assert_eq!(holdem.sampled().is_err(), truth.is_empty());
        prop_assert_eq!(holdem.exact().is_err(), truth.is_empty());
        let Ok(sampled) = holdem.sampled() else { return Ok(()) };
        let samples: Vec<_> = on_every_backend().map(|run| run.trials(&sampled, 20_001)).collect();
        prop_assert!(samples.iter().all(|sample| *sample == samples[0]));
        assert_sampled(&samples[0], &truth);
        for enumeration in [Enumeration::Boards, Enumeration::Ranks] {
            let exact = enumerated(&holdem, enumeration);
            on_every_backend().for_each(|run| assert_exact(&run.all(&exact), &truth));
            assert_exact(&in_uneven_blocks(&exact), &truth);
        }
    }
}

#[test]
fn enumerations_agree_on_the_whole_deck() {
    for holdem in [
        holdem(&["AhKh", "QsQc", "7d6d"], ""),
        holdem(&["AKs,55", "QQ:0.5,AhQh"], "").by(Breakdown::Hand),
        holdem(&["AKs,55", "QQ:0.5,AhQh", "T9s"], "Ah8h7d").by(Breakdown::Class).player(3),
        holdem(&["random", "random:0.312345678901,22+"], "Ks8d5c2h").by(Breakdown::Combo),
        holdem(&["random", "random", "AKs"], "4hAd3c4c7c"),
        holdem(&["TT+", "AQs+", "KQs,QJs,JTs", "55-77"], "Th8h5c"),
    ] {
        let run = Run::new(1).threads(1);
        let truth = rows(&run.all(&enumerated(&holdem, Enumeration::Boards)));
        assert_exact(&run.all(&enumerated(&holdem, Enumeration::Ranks)), &truth);
        assert_sampled(&run.trials(&holdem.sampled().unwrap(), 300_000), &truth);
    }
}

#[test]
fn a_breakdown_changes_no_draw_and_adds_up_to_the_range() {
    let whole = holdem(&["22+,AJs+:0.4,KQo", "TT+,AQ", "random"], "Td9d4c");
    let sample = |holdem: &Holdem| Run::new(1).trials(&holdem.sampled().unwrap(), 100_001);
    for breakdown in [Breakdown::Hand, Breakdown::Combo, Breakdown::Next] {
        let tally = sample(&whole.clone().by(breakdown));
        assert_eq!(tally.players(), sample(&whole).players());
        let sum: f64 = tally.hands().iter().map(|hand| hand.equity.value * hand.share.value).sum();
        assert!((sum - tally.players()[0].equity.value).abs() < 1e-12);
    }
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    let holdem = holdem(&["AA,KK:0.3,AQs", "KK,QQ,AK:0.5", "random"], "Td9d4c2s");
    let truth = Run::new(0).all(&holdem.exact().unwrap()).players()[0].equity.value;
    let sampled = holdem.sampled().unwrap();
    let equity = |seed| Run::new(seed).threads(1).trials(&sampled, 2000).players()[0].equity;
    let covered = (0..1000).filter(|&seed| equity(seed).covers(truth)).count();
    assert!((930..=970).contains(&covered), "{covered}");
}

/// Rare wins, ties and categories, parts that get a few deals, and quarters of the pot.
#[test]
fn every_interval_of_a_skewed_sample_holds_nine_times_in_ten() {
    const SEEDS: u64 = 600;

    let figures = |tally: &EquityTally| {
        let mut figures = Vec::new();
        for (number, player) in (1..).zip(tally.players()) {
            figures
                .extend(player.metrics().map(|(name, share)| ((number.to_string(), name), share)));
        }
        for hand in tally.hands() {
            figures.extend(hand.metrics().map(|(name, share)| ((hand.hand.clone(), name), share)));
        }
        figures
    };
    for (skewed, counts) in [
        (holdem(&["AsAh", "KsKh,7c2d:0.05"], "AdKd5c"), &[1, 4, 30, 200][..]),
        (holdem(&["AA,KK:0.2,76s:0.02", "AK", "QQ"], "Ts9s8d2c").by(Breakdown::Hand), &[10, 100]),
        (holdem(&["AKs,55:0.1", "AQ"], "Js9s5d").by(Breakdown::Combo), &[20]),
        (holdem(&["AKs,55:0.1", "AQ"], "Js9s5h2h").by(Breakdown::Next), &[60]),
        (situation(Game::Omaha8, &["As2dKhKc", "Ah2cQsJd"], "3c6d8h", ""), &[2, 10, 60]),
    ] {
        let truth = rows(&exactly(&skewed));
        let sampled = skewed.sampled().unwrap();
        for &trials in counts {
            let mut held = BTreeMap::<_, Vec<bool>>::new();
            for seed in 0..SEEDS {
                let mut tally = EquityTally::default();
                sampled.run(&Block::first(seed, trials, Backend::chosen()), &mut tally);
                for (row, figure) in figures(&tally) {
                    let holds = figure.covers(truth[&row]);
                    held.entry(row).or_default().push(holds);
                }
            }
            for (row, held) in held {
                let (misses, given) = (held.iter().filter(|&&holds| !holds).count(), held.len());
                assert!(10 * misses <= given, "{row:?}, {trials} trials: {misses} of {given}");
            }
        }
    }
}

#[test]
fn ranges_that_rarely_fit_are_sampled_without_bias() {
    let ranges = ["AA,22:0.0001", "AA,KK:0.001,33:0.0001", "AA,KK:0.0002", "AA,KK:0.001,QQ:0.0001"];
    let rare = holdem(&ranges, "Qh7s3d");
    let truth = rows(&Run::new(0).all(&rare.exact().unwrap()));
    assert_sampled(&Run::new(1).trials(&rare.sampled().unwrap(), 200_000), &truth);

    let crowded = Run::new(1).trials(&holdem(&["TT+"; 10], "").sampled().unwrap(), 20_000);
    assert!(crowded.players().iter().all(|player| (player.equity.value - 0.1).abs() < 0.006));
}

#[test]
fn a_deal_is_found_however_little_it_weighs() {
    let ranges = [
        "3s5s5cTcQs@50%,3s7d8hTcAs@0.1%,2c8hTsQhAd@0.1%",
        "6s9sQhQdKs@0.0001%,3h5h6h8hAs,2c3sQsQhAs@37%",
        "2c3h5h6h9d@0.1%,2d3h8dTsAs@0.0001%,2d3s8dQhQd@37%,2d3h8dTsAd@0.1%,3h6dTcQsQh,\
         6h8d9h9dAd@0.0001%",
    ];
    let dead = "4hJd8cKc7s7c3d3cTh4c7hJh4dAhTdKd8s9c2sJcQcAcKh6c4s2h";
    let rare = situation(Game::Omaha5, &ranges, "Js5d", dead);
    let exact = exactly(&rare);
    for (player, equity) in exact.players().iter().zip([0.683437184, 0.203025482, 0.113537334]) {
        assert!((player.equity.value - equity).abs() < 1e-9, "{player}");
    }
    assert_sampled(&Run::new(1).trials(&rare.sampled().unwrap(), 50_000), &rows(&exact));
}

#[test]
fn a_crowded_short_deck_is_dealt() {
    let crowded = situation(Game::ShortDeck, &["30%"; 10], "", "").sampled().unwrap();
    assert_eq!(Run::new(1).threads(1).trials(&crowded, 10).weight(), 10.0);
}

#[test]
fn ranges_that_cannot_be_dealt_are_refused() {
    for ranges in [
        &["AA"; 3][..],
        &["AK"; 5],
        &["QQ+"; 7],
        &["A2+,K2+"; 9],
        &["AhKh", "AhAs"],
        &["AhAs", "AcKc", "AA"],
    ] {
        let refusal = holdem(ranges, "").sampled();
        assert!(matches!(refusal, Err(Error::Conflict(_) | Error::Duplicate(_))), "{ranges:?}");
    }
}

//! Every method against brute force.

use super::exact::{boards::Boards, matchups::Matchups};
use super::sums::Sums;
use super::*;
use crate::engine::combinations::{binomial, members, subsets};
use crate::engine::simd::Backend;
use crate::engine::{Run, Stream};
use crate::poker::{Card, Hand, Rules};
use crate::poker::{CardSet, Error};
use proptest::prelude::*;

/// The plain twin: every hand of every range, on every board.
fn brute_force(holdem: &Holdem, hands: &mut Vec<CardSet>, weight: f64, sums: &mut Sums) {
    let taken = hands.iter().fold(holdem.board | holdem.dead, |taken, &hand| taken | hand);
    if let Some(range) = holdem.ranges.get(hands.len()) {
        for (hand, share) in range.hands().filter(|(hand, _)| !hand.overlaps(taken)) {
            hands.push(hand);
            brute_force(holdem, hands, weight * (share * 100.0).round(), sums);
            hands.pop();
        }
        return;
    }
    let (deck, to_come) = (Vec::from_iter((CardSet::DECK - taken).iter()), 5 - holdem.board.len());
    for subset in subsets(to_come, 0).take(binomial(deck.len(), to_come) as usize) {
        let board = holdem.board | members(subset).map(|index| deck[index]).collect();
        let strength = |&hand: &CardSet| {
            Hand::new(&Vec::from_iter((hand | board).iter())).unwrap().strength(Rules::Standard).0
        };
        sums.add_deal(&hands.iter().map(strength).collect::<Vec<_>>(), weight);
    }
}

fn holdem(ranges: &[&str], board: &str) -> Holdem {
    Holdem::new(ranges.iter().map(|range| range.parse().unwrap())).board(board.parse().unwrap())
}

/// A situation with a few live ranks, so that brute force is quick and conflicts are common.
fn any_holdem() -> impl Strategy<Value = Holdem> {
    const TOKENS: [&str; 10] =
        ["AA", "KK+", "AKs", "AKo", "A5s", "KQ", "55", "AhKh", "QsQc", "Q5s"];
    let token = (prop::sample::select(&TOKENS[..]), prop::sample::select(&[100, 100, 35, 1][..]));
    let range = prop::collection::vec(token, 1..=2).prop_map(|tokens| {
        tokens.iter().map(|(hands, weight)| format!("{hands}@{weight} ")).collect::<String>()
    });
    (prop::collection::vec(range, 2..=3), 0..=5usize, any::<u64>()).prop_map(
        |(ranges, board, seed)| {
            let (mut live, dead): (Vec<Card>, Vec<Card>) = CardSet::DECK.iter().partition(|card| {
                card.rank_index() == 3 || card.rank_index() >= 12 - board.max(2) as u8
            });
            Stream::new(seed).shuffle(&mut live);
            Holdem::new(ranges.iter().map(|range| range.parse().unwrap()))
                .board(live[..board].iter().copied().collect())
                .dead(dead.into_iter().collect())
        },
    )
}

fn values(tally: &EquityTally) -> Vec<f64> {
    tally.players().iter().flat_map(PlayerEquity::metrics).map(|(_, share)| share.value).collect()
}

fn assert_near(tally: &EquityTally, truth: &[f64], tolerance: f64) {
    let values = values(tally);
    assert!(
        values.len() == truth.len()
            && values.iter().zip(truth).all(|(a, b)| (a - b).abs() <= tolerance),
        "{values:?} is not {truth:?}"
    );
}

proptest! {
    #![proptest_config(crate::engine::seeded(100))]

    #[test]
    fn every_method_agrees_with_brute_force(holdem in any_holdem()) {
        let mut sums = Sums::new(holdem.ranges.len(), crate::poker::eval::scoring::Scoring::Holdem.categories(), None);
        brute_force(&holdem, &mut Vec::new(), 1.0, &mut sums);
        let mut truth = EquityTally::default();
        truth.add(&sums, true);
        let truth = values(&truth);
        prop_assert_eq!(holdem.sampled().is_err(), truth.is_empty());
        let Ok(mut equity) = holdem.sampled() else { return Ok(()) };
        let runs = || {
            Backend::available().into_iter().map(|backend| crate::internal::on_backend(Run::new(1).threads(1), backend))
        };
        let samples: Vec<_> = runs().map(|run| run.trials(&equity, 20_001)).collect();
        prop_assert!(samples.iter().all(|sample| *sample == samples[0]));
        assert_near(&samples[0], &truth, 0.016);
        let spot = holdem.spot().unwrap();
        let sweep = |by_pairs: bool| {
            Boards::new(&spot).map(|mut sweep| {
                sweep.pairs = by_pairs.then(|| sweep.pairs.expect("the ranges are narrow"));
                Box::new((spot.clone(), sweep)) as Box<dyn method::Method>
            })
        };
        for method in [Matchups::new(&spot).map(|matchups| Box::new((spot.clone(), matchups)) as _), sweep(false), sweep(true)]
            .into_iter()
            .flatten()
        {
            equity.method = method;
            runs().for_each(|run| assert_near(&run.all(&equity), &truth, 1e-12));
        }
    }
}

#[test]
fn wide_ranges_agree_across_methods() {
    for holdem in [
        holdem(&["random", "random:0.312345678901,22+"], "Ks8d5c2h"),
        holdem(&["random", "random", "AKs"], "4hAd3c4c7c"),
    ] {
        let mut equity = holdem.exact().unwrap();
        let truth = values(&Run::new(0).all(&equity));
        assert_near(&Run::new(1).trials(&holdem.sampled().unwrap(), 1_000_000), &truth, 0.002);
        equity.method =
            Box::new((holdem.spot().unwrap(), Matchups::new(&holdem.spot().unwrap()).unwrap()));
        assert_near(&Run::new(0).all(&equity), &truth, 1e-12);
    }
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    let holdem = holdem(&["AA,KK:0.3,AQs", "KK,QQ,AK:0.5", "random"], "Td9d4c2s");
    let (truth, sampled) = (
        Run::new(0).all(&holdem.exact().unwrap()).players()[0].equity.value,
        holdem.sampled().unwrap(),
    );
    let covered = (0..1000)
        .filter(|&seed| {
            Run::new(seed).threads(1).trials(&sampled, 2000).players()[0].equity.covers(truth)
        })
        .count();
    assert!((930..=970).contains(&covered), "{covered}");
}

#[test]
fn ranges_that_rarely_fit_are_sampled_without_bias() {
    let holdem = holdem(
        &["AA,22:0.0001", "AA,KK:0.001,33:0.0001", "AA,KK:0.0002", "AA,KK:0.001,QQ:0.0001"],
        "Qh7s3d",
    );
    assert_near(
        &Run::new(1).trials(&holdem.sampled().unwrap(), 200_000),
        &values(&Run::new(0).all(&holdem.exact().unwrap())),
        0.005,
    );
    let crowded = Run::new(1).trials(&self::holdem(&["TT+"; 10], "").sampled().unwrap(), 20_000);
    assert!(crowded.players().iter().all(|player| (player.equity.value - 0.1).abs() < 0.006));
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
        assert!(
            matches!(holdem(ranges, "").sampled(), Err(Error::Conflict(_) | Error::Duplicate(_))),
            "{ranges:?}"
        );
    }
}

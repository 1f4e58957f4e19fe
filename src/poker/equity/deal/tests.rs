//! Each way to deal against the enumerations, and against the weights of the hands.

use super::cores::{Cores, padded};
use super::hot::{Steered, contested_cards, steer};
use super::lot::{Drum, Lot, WeightedCards};
use super::pads::PadCheck;
use super::plan::whole_hands;
use super::stage::{Listing, MOST_TICKETS, Stage};
use super::{Dealer, DealingPlan};
use crate::engine::combinations::members;
use crate::engine::simd::{Backend, vectorize};
use crate::engine::{Block, Experiment, Stream};
use crate::poker::equity::sampler::Sampler;
use crate::poker::equity::spot::{Holding, Spot};
use crate::poker::equity::tests::{all_of, exactly, situation};
use crate::poker::{Card, CardSet, EquityTally, Game, Holdem};
use fearless_simd::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;

/// A way to deal, which the pilots might not have chosen.
#[derive(Clone, Copy, Debug)]
struct Way {
    has_pads: bool,
    is_joined: bool,
    hot_cards: usize,
}

impl Way {
    fn all(has_pads: bool) -> [Self; 4] {
        [(false, 0), (true, 0), (false, 6), (true, 3)].map(|(is_joined, hot_cards)| Self {
            has_pads,
            is_joined,
            hot_cards,
        })
    }

    fn plan(self, spot: &Spot) -> DealingPlan {
        let (mut listings, paddings) =
            if self.has_pads { padded(spot) } else { (whole_hands(spot), Vec::new()) };
        assert_eq!(paddings.is_empty(), !self.has_pads);
        let hot = contested_cards(&listings).into_iter().take(self.hot_cards).collect();
        if self.is_joined {
            listings = Listing::joined(&listings, MOST_TICKETS).unwrap();
        }
        let mut stages = Stage::all(&listings, hot);
        if self.hot_cards > 0 {
            assert_eq!(steer(&mut stages, usize::MAX), Steered::Done);
        }
        DealingPlan::piloted(spot, stages, Arc::new(paddings))
    }
}

/// Each figure is within twice its margin, and a short sample is the same on every back end.
#[track_caller]
fn assert_ways_agree_with_enumeration(situation: &Holdem, has_pads: bool) {
    let exact = exactly(situation);
    let spot = Spot::of(situation).unwrap();
    for way in Way::all(has_pads) {
        let sampler = Sampler { plan: way.plan(&spot), spot: spot.clone() };
        let equity = situation.answered_by(Box::new(sampler), None);
        let sample = |trials, backend| {
            let mut tally = EquityTally::default();
            equity.run(&Block::first(1, trials, backend), &mut tally);
            equity.check(&tally, trials).unwrap();
            tally
        };
        let sampled = sample(50_001, Backend::chosen());
        for (exact, sampled) in exact.players().iter().zip(sampled.players()) {
            for ((name, exact), (_, sampled)) in exact.metrics().zip(sampled.metrics()) {
                let error = (sampled.value - exact.value).abs();
                assert!(error <= 2.0 * sampled.margin(), "{way:?}, {name}: {sampled}, not {exact}");
            }
        }
        let short = sample(1001, Backend::chosen());
        assert!(Backend::available().into_iter().all(|backend| sample(1001, backend) == short));
    }
}

#[test]
fn hands_of_two_cards_are_dealt_without_bias() {
    for (game, ranges, board) in [
        (Game::Holdem, &["QQ+,AK", "TT+:0.5,AQs+", "AhKd", "KQs,A5s,JJ"][..], "Qh7s3d"),
        (Game::Holdem, &["AA:0.912345678901,KK:0.01,AKs", "AK:0.377,QQ", "random"], "Kh7s3d2d"),
        (Game::ShortDeck, &["AK,JJ", "AK,JJ", "AK,JJ", "AK,JJ"], "Th9h6s"),
    ] {
        assert_ways_agree_with_enumeration(&situation(game, ranges, board, ""), false);
    }
}

#[test]
fn whole_omaha_hands_are_dealt_without_bias() {
    let dead = all_of("3456789");
    for (game, ranges, board) in [
        (Game::Omaha, &["AAK", "AK:$ds", "random"][..], "2c2d2hTsTh"),
        (Game::Omaha8, &["A2:$ds@20,AK2:$ds", "AAK,2QJT@50"], "2sThJdKcQc"),
        (Game::Omaha5, &["AxKxyy@30,AA", "AQQ,KJJ@12.345"], "2c2d2hTsTh"),
    ] {
        assert_ways_agree_with_enumeration(&situation(game, ranges, board, &dead), false);
    }
}

#[test]
fn cores_and_pads_are_dealt_without_bias() {
    for (game, ranges, dead) in [
        (Game::Omaha, &["AA@40,AAK", "AA", "KK,QQJ@10"][..], all_of("3456789")),
        (Game::Omaha5, &["!AA", "A@25,$ds:KK"], all_of("3456789") + "JcJd"),
    ] {
        assert_ways_agree_with_enumeration(&situation(game, ranges, "2c2d2hTsTh", &dead), true);
    }
}

/// Pearson's sum is within five standard deviations of its mean.
#[track_caller]
fn assert_in_proportion<K: std::hash::Hash + Eq>(
    counts: &HashMap<K, u32>,
    weights: &HashMap<K, f64>,
) {
    assert!(counts.keys().all(|key| weights.contains_key(key)));
    let scale = f64::from(counts.values().sum::<u32>()) / weights.values().sum::<f64>();
    let term = |(key, weight): (&K, &f64)| {
        (f64::from(counts.get(key).copied().unwrap_or(0)) - scale * weight).powi(2)
            / (scale * weight)
    };
    let (sum, freedom) = (weights.iter().map(term).sum::<f64>(), weights.len() as f64 - 1.0);
    assert!((sum - freedom).abs() < 5.0 * (2.0 * freedom).sqrt(), "{sum} for {freedom}");
}

#[test]
fn each_deal_comes_as_often_as_its_hands_weigh() {
    let ranges = ["AA,AKs:0.5", "AKs,KK:0.25", "AA:0.377,AQs,KK"];
    let situation = situation(Game::Holdem, &ranges, "2c3c4c5d", &all_of("6789TJ"));
    let spot = Spot::of(&situation).unwrap();
    let mut deals = vec![(Vec::new(), spot.deck, 1.0)];
    for player in 0..spot.players() {
        let extended = |(sets, deck, weight): &(Vec<_>, CardSet, f64)| {
            let fitting = spot.hands(player).filter(|&(hand, _)| (hand - *deck).is_empty());
            let with =
                |(hand, own)| ([&sets[..], &[hand]].concat(), *deck - hand, weight * own as f64);
            fitting.map(with).collect::<Vec<_>>()
        };
        deals = deals.iter().flat_map(extended).collect();
    }
    let with_river = |(hands, deck, weight): (Vec<_>, CardSet, f64)| {
        deck.iter().map(move |river| ((hands.clone(), river), weight))
    };
    let weights = deals.into_iter().flat_map(with_river).collect();

    for way in Way::all(false) {
        let plan = way.plan(&spot);
        let mut dealer = Dealer::new(&spot, &plan, Backend::chosen(), Stream::new(1));
        let mut counts = HashMap::new();
        for _ in 0..1500 {
            let dealt = dealer.deal();
            for lane in members(dealt.live) {
                let card = |row: &[i8; _]| Card(row[lane] as u8);
                let hands = dealt.hands.chunks(2).map(|rows| rows.iter().map(card).collect());
                *counts.entry((hands.collect(), card(&dealt.board[4]))).or_default() += 1;
            }
        }
        assert_in_proportion(&counts, &weights);
    }
}

#[test]
fn cores_and_their_pads_give_each_hand_of_a_range_as_often_as_it_weighs() {
    let dead = all_of("3456789T");
    for (game, range, pads, has_check) in [
        (Game::Omaha, "AA", 2, false),
        (Game::Omaha, "!AA", 4, true),
        (Game::Omaha, "A@40,KK", 1, false),
        (Game::Omaha, "A@40,KKQ", 2, true),
        (Game::Omaha5, "KK+", 2, false),
        (Game::Omaha6, "AKK,QQJ", 2, true),
        (Game::Omaha5, "AAK@30,AQQ:$ds", 3, true),
    ] {
        let spot = Spot::of(&situation(game, &[range, "random"], "2c2d2hJsJh", &dead)).unwrap();
        let Holding::Weighted(weights) = &spot.holdings[0] else { panic!("{range} has no list") };
        let cores = Cores::of(weights, spot.deck);
        let (listing, padding) = cores.with_pads(0, pads);
        assert_eq!(!matches!(padding.check, PadCheck::Nothing), has_check, "{range}");
        let stages = Stage::all(listing.as_slice(), CardSet::EMPTY);
        let plan = DealingPlan::piloted(&spot, stages, Arc::new(vec![padding]));

        let mut dealer = Dealer::new(&spot, &plan, Backend::chosen(), Stream::new(1));
        let mut counts = HashMap::new();
        for _ in 0..1500 {
            let dealt = dealer.deal();
            for lane in members(dealt.live) {
                let rows = dealt.hands[..game.hole_cards()].iter();
                *counts.entry(rows.map(|row| Card(row[lane] as u8)).collect()).or_default() += 1;
            }
        }
        let weights = spot.hands(0).map(|(hand, weight)| (hand, weight as f64)).collect();
        assert_in_proportion(&counts, &weights);
    }
}

#[test]
fn partial_tickets_and_unfair_bits_leave_the_weights_as_they_are() {
    let weights = [1_000_000, 1001, 377_000, 999_999, 20_000];
    let entry = |(card, weight)| WeightedCards::new(Card(card).into(), weight);
    let lot = Lot::new(&Vec::from_iter((0..).zip(weights).map(entry)), 1, 2);
    let mut stream = Stream::new(1);
    let mut counts = HashMap::new();
    for draw in 0..100_000 {
        // Bits of 0 are unfair, unless the tickets are a power of two.
        let bits = if draw % 2 == 0 { 0 } else { stream.next_u64() as u32 };
        let [word] = lot.redeemer()(lot.drum().draw(bits), &mut stream);
        *counts.entry(word as u8).or_default() += 1;
    }
    assert_in_proportion(&counts, &(0..).zip(weights.map(|weight| weight as f64)).collect());
}

#[test]
fn lanes_draw_the_tickets_that_words_do() {
    let entries =
        [WeightedCards::new(Card(0).into(), 99_999), WeightedCards::new(Card(1).into(), 1)];
    let drum = Lot::new(&entries, 1, 50_000).drum();
    let mut stream = Stream::new(1);
    for backend in Backend::available() {
        // A low half of 0 is unfair.
        for bits in (0..1000).map(|_| stream.next_u64()).flat_map(|bits| [bits, bits << 32]) {
            let drawn = vectorize!(backend, simd => drawn_in_lanes(simd, drum, bits));
            assert_eq!(drawn, [bits as u32, (bits >> 32) as u32].map(|bits| drum.draw(bits)));
        }
    }
}

#[inline(always)]
fn drawn_in_lanes<S: Simd>(simd: S, drum: Drum, bits: u64) -> [u32; 2] {
    let drawn = drum.draw_in_lanes::<S>(S::u64s::splat(simd, bits));
    [drawn[0], drawn[1]]
}

#[test]
fn the_pilots_choose_a_way_that_suits_the_ranges() {
    let plan = |game, ranges: &[&str]| {
        DealingPlan::best(&Spot::of(&situation(game, ranges, "", "")).unwrap()).unwrap()
    };
    let is_steered = |plan: &DealingPlan| plan.stages[0].steering.is_some();

    let loose = plan(Game::Holdem, &["20%"; 4]);
    assert!(loose.stages.len() == 2 && !is_steered(&loose));
    assert!(is_steered(&plan(Game::Holdem, &["QQ+,AK"; 6])));
    assert_eq!(plan(Game::Omaha, &["AA", "KK", "QQ", "JJ", "TT", "99"]).paddings.len(), 6);

    let aces = plan(Game::Omaha, &["AA", "AA,KK@1%", "AA,QQ@1%", "AA,JJ@1%", "AA,TT@1%"]);
    assert!(is_steered(&aces) && aces.work_each() < 1000.0);
}

//! Every breakdown, in every game and by every method, against a brute force.

use super::Breakdown;
use crate::engine::simd::Backend;
use crate::engine::{Experiment, Run, TallyError};
use crate::poker::class::plain_classes;
use crate::poker::equity::method::Enumeration;
use crate::poker::equity::tests::{all_of, exactly, in_uneven_blocks, situation};
use crate::poker::eval::plain;
use crate::poker::{Card, CardSet, EquityTally, Game, HandClass, Holdem};
use std::collections::BTreeMap;

/// Equity, win, tie and share, by the name of the part.
type Figures = BTreeMap<String, [f64; 4]>;

/// A whole deal, and each player's share of its pot.
struct PlayedDeal {
    hands: Vec<CardSet>,
    board: CardSet,
    weight: f64,
    shares: Vec<f64>,
}

fn play_all(holdem: &Holdem) -> Vec<PlayedDeal> {
    let deals = plain::deals(holdem.game, &holdem.ranges, holdem.board, holdem.dead);
    let play = |(hands, board, weight): (Vec<_>, _, _)| {
        let shares = plain::shares_of_pot(holdem.game, &hands, board);
        PlayedDeal { hands, board, weight, shares }
    };
    deals.map(play).collect()
}

fn name(cards: CardSet) -> String {
    cards.to_string().replace(' ', "")
}

/// The parts that a deal is in, and the chance that it is in each.
fn parts_of(holdem: &Holdem, deal: &PlayedDeal) -> (Vec<String>, f64) {
    let hand = deal.hands[holdem.player - 1];
    let first = |size| {
        let sets = plain::choose(deal.board - holdem.board, size);
        (sets.iter().copied().map(name).collect(), 1.0 / sets.len() as f64)
    };
    match holdem.by.unwrap() {
        Breakdown::Next => first(1),
        Breakdown::Flop => first(3),
        Breakdown::Combo => (vec![name(hand)], 1.0),
        Breakdown::Class => {
            (plain_classes(hand, holdem.board).iter().map(ToString::to_string).collect(), 1.0)
        }
        Breakdown::Hand => {
            let [high, suit, low, other] = Vec::from_iter(name(hand).chars())[..] else { panic!() };
            let suits = [("", high == low), ("s", suit == other), ("o", true)];
            let (suits, _) = suits.into_iter().find(|&(_, fits)| fits).unwrap();
            (vec![format!("{high}{low}{suits}")], 1.0)
        }
    }
}

/// The highest flop that differs from this one only in suits.
fn leading_flop(flop: &str) -> String {
    let cards = Vec::from_iter(flop.parse::<CardSet>().unwrap().iter());
    let suits = (0..256).map(|digits| [0, 2, 4, 6].map(|shift| (digits >> shift & 3) as u8));
    let orders = suits.filter(|suits| (0..4).all(|suit| suits.contains(&suit)));
    let in_order = orders.map(|suits| {
        let moved = |card: &Card| card.0 & !3 | suits[usize::from(card.suit_index())];
        let mut cards = Vec::from_iter(cards.iter().map(moved));
        cards.sort_by(|one, other| other.cmp(one));
        cards
    });
    name(in_order.max().unwrap().into_iter().map(Card).collect())
}

/// The plain twin.
fn brute_force(holdem: &Holdem, deals: &[PlayedDeal], pools_suits: bool) -> Figures {
    let mut sums = Figures::new();
    for deal in deals {
        let share = deal.shares[holdem.player - 1];
        let values = [share, f64::from(share == 1.0), f64::from(0.0 < share && share < 1.0), 1.0];
        let (parts, chance) = parts_of(holdem, deal);
        for part in parts {
            for (sum, value) in sums.entry(part).or_default().iter_mut().zip(values) {
                *sum += value * deal.weight * chance;
            }
        }
    }
    if pools_suits {
        for (flop, own) in std::mem::take(&mut sums) {
            let pooled = sums.entry(leading_flop(&flop)).or_default();
            *pooled = std::array::from_fn(|nth| pooled[nth] + own[nth]);
        }
    }
    let all: f64 = deals.iter().map(|deal| deal.weight).sum();
    for [equity, win, tie, share] in sums.values_mut() {
        [*equity, *win, *tie, *share] =
            [*equity / *share, *win / *share, *tie / *share, *share / all];
    }
    sums
}

fn figures(tally: &EquityTally) -> Figures {
    let values =
        |part: super::HandEquity| (part.hand.clone(), part.metrics().map(|(_, one)| one.value));
    tally.hands().into_iter().map(values).collect()
}

#[track_caller]
fn assert_exact(tally: &EquityTally, truth: &Figures) {
    let found = figures(tally);
    assert_eq!(Vec::from_iter(found.keys()), Vec::from_iter(truth.keys()));
    for (part, values) in &found {
        let is_near = |nth: usize| (values[nth] - truth[part][nth]).abs() < 1e-11;
        assert!((0..4).all(is_near), "{part}: {values:?}, not {:?}", truth[part]);
    }
}

/// Each figure is within five standard errors.
#[track_caller]
fn assert_sampled(tally: &EquityTally, truth: &Figures) {
    let found = figures(tally);
    assert!(found.keys().all(|part| truth.contains_key(part)));
    for (part, expected @ [.., share]) in truth {
        let deals = tally.weight() * share;
        let Some(values) = found.get(part).filter(|_| deals > 30.0) else {
            assert!(deals <= 30.0, "{part} was never dealt");
            continue;
        };
        let errors = [0.5, 0.5, 0.5, *share].map(|deviation| 5.0 * deviation / deals.sqrt());
        let is_near = |nth: usize| (values[nth] - expected[nth]).abs() < errors[nth];
        assert!((0..4).all(is_near), "{part}: {values:?}, not {expected:?}");
    }
}

#[track_caller]
fn assert_adds_up(tally: &EquityTally, player: usize) {
    let is_a_draw = |part: &str| HandClass::DRAWS.iter().any(|draw| draw.name() == part);
    let parts = figures(tally).into_iter().filter(|(part, _)| !is_a_draw(part));
    let sums = parts.fold([0.0; 4], |sums, (_, [equity, win, tie, share])| {
        let values = [equity, win, tie, 1.0];
        std::array::from_fn(|nth| sums[nth] + values[nth] * share)
    });
    let whole = &tally.players()[player - 1];
    let expected = [whole.equity.value, whole.win.value, whole.tie.value, 1.0];
    assert!((0..4).all(|nth| (sums[nth] - expected[nth]).abs() < 1e-11), "{sums:?}: {whole}");
}

/// Holds each of `breakdowns` to the twin, for each player. Only the cards of the `live` ranks are
/// in the deck, and not the `dead` ones of those.
#[track_caller]
fn assert_agrees(
    (game, ranges, board): (Game, &[&str], &str),
    (live, dead): (&str, &str),
    breakdowns: &[Breakdown],
    pools_suits: bool,
) {
    let whole = situation(game, ranges, board, "");
    let live = all_of(live).parse::<CardSet>().unwrap() - dead.parse().unwrap();
    let whole = whole.clone().dead(game.deck() - whole.board - live);
    let deals = play_all(&whole);
    let players = exactly(&whole).players();
    for (&by, player) in breakdowns.iter().flat_map(|by| (1..=ranges.len()).map(move |n| (by, n))) {
        let holdem = whole.clone().by(by).player(player);
        let truth = brute_force(&holdem, &deals, pools_suits);
        let ways = [Enumeration::Boards, Enumeration::Ranks, Enumeration::Widest];
        let exact =
            Vec::from_iter(ways.into_iter().flat_map(|way| holdem.enumerated_by(Some(way))));
        assert_eq!(exact.len(), if by.is_by_board() { 1 } else { 2 });
        for exact in exact {
            let tally = in_uneven_blocks(&exact);
            assert_exact(&tally, &truth);
            assert_adds_up(&tally, player);
            assert_eq!(exact.check(&tally, 0), Ok(()));
            for (found, alone) in tally.players().iter().zip(&players) {
                let mut pairs = found.metrics().zip(alone.metrics());
                assert!(
                    pairs.all(|((_, one), (_, other))| (one.value - other.value).abs() < 1e-12)
                );
            }
        }

        let sampled = holdem.sampled().unwrap();
        let sample = |backend| Run::new(1).threads(1).backend(backend).trials(&sampled, 20_001);
        let tally = sample(Backend::chosen());
        assert_sampled(&tally, &truth);
        assert_adds_up(&tally, player);
        assert_eq!(sampled.check(&tally, 20_001), Ok(()));
        if player == ranges.len() {
            assert!(Backend::available().into_iter().all(|backend| sample(backend) == tally));
        }
    }
}

const AFTER_THE_FLOP: [Breakdown; 4] =
    [Breakdown::Next, Breakdown::Class, Breakdown::Hand, Breakdown::Combo];

#[test]
fn holdem_after_the_flop_agrees_with_the_twin() {
    let weighted = ["AK:0.5,QJs,TT", "KQs,AA:0.25,JTs"];
    assert_agrees((Game::Holdem, &weighted, "KsTs5h"), ("AKQJT", "AcJd"), &AFTER_THE_FLOP, false);
    // Two suits are alike.
    let three = ["AKs,KK:0.3", "AhQh,QQ", "AJo"];
    assert_agrees((Game::Holdem, &three, "Ks9h9s2h"), ("AKQJ", ""), &AFTER_THE_FLOP, false);
    assert_agrees(
        (Game::Holdem, &weighted, "KsTs5h5d2s"),
        ("AKQJT", ""),
        &AFTER_THE_FLOP[1..],
        false,
    );
}

#[test]
fn weights_that_outgrow_a_word_agree_with_the_twin() {
    let fine = ["AKs", "AQs", "KQs", "JJ"].map(|hands| format!("{hands}:0.312345678901,TsTh"));
    let ranges = fine.each_ref().map(String::as_str);
    assert_agrees((Game::Holdem, &ranges, "9s8h2d3s"), ("AKQJT", ""), &AFTER_THE_FLOP[..2], false);
}

#[test]
fn flops_agree_with_the_twin_however_alike_the_suits_are() {
    let flop = [Breakdown::Flop];
    assert_agrees((Game::Holdem, &["AKs,QQ:0.5", "AA"], ""), ("AKQ", ""), &flop, true);
    assert_agrees((Game::Holdem, &["AKs,QQ:0.5", "AA"], ""), ("AKQ", "Qs"), &flop, false);
    assert_agrees((Game::Holdem, &["AhKh", "QsQc", "AdJc"], ""), ("AKQJ", "Kd"), &flop, false);
}

#[test]
fn short_deck_agrees_with_the_twin() {
    let ranges = ["A6s", "77:0.5,AsAh"];
    assert_agrees((Game::ShortDeck, &ranges, ""), ("A67", ""), &[Breakdown::Flop], false);
    let on_a_flop = (Game::ShortDeckTrips, &ranges[..], "9s8s7h");
    assert_agrees(on_a_flop, ("A678", ""), &[Breakdown::Next, Breakdown::Hand], false);
}

#[test]
fn every_omaha_agrees_with_the_twin() {
    let [next, flop] = [[Breakdown::Next], [Breakdown::Flop]];
    assert_agrees(
        (Game::Omaha, &["AsAhKsKh", "QQJsJh@50,AcAdQsQh"], "Ts9h2s"),
        ("AKQJ", ""),
        &next,
        false,
    );
    assert_agrees(
        (Game::Omaha5, &["AsAhKsKh2c", "QsQhJsJh2d"], "Ts9h3s4d"),
        ("AKQJ2", ""),
        &next,
        false,
    );
    assert_agrees(
        (Game::Omaha6, &["AsAhKsKh2c2h", "QsQhJsJh2dAd"], ""),
        ("AKQJ2", ""),
        &flop,
        false,
    );
    let three = ["As2sKhKc", "Ah2cQs3d", "Ad2d3s4s"];
    assert_agrees((Game::Omaha8, &three, "5c6d8h"), ("AKQ234", ""), &next, false);
    assert_agrees(
        (Game::BigO, &["As2sKhKc3c", "Ah2c4s3d5h"], ""),
        ("AK2345", "KdKsAc2d2h"),
        &flop,
        false,
    );
}

#[test]
fn a_whole_deck_has_its_known_classes_of_flops() {
    for (game, classes) in [(Game::Holdem, 1755), (Game::Omaha, 1755), (Game::ShortDeck, 573)] {
        let sampled =
            situation(game, &["random"; 2], "", "").by(Breakdown::Flop).sampled().unwrap();
        let flops = Run::new(1).threads(1).trials(&sampled, 100_000).hands();
        assert_eq!(flops.len(), classes);
        assert_eq!(flops[0].hand, "AsAhAd");
        assert!(flops.iter().any(|flop| flop.hand == "Ks8h7d"));
    }
}

#[test]
fn a_tally_is_not_taken_for_that_of_another_player_or_breakdown() {
    let whole = situation(Game::Holdem, &["AK", "QQ"], "Ks8h7h", "");
    let tally = exactly(&whole.clone().by(Breakdown::Next));
    for other in
        [whole.clone().by(Breakdown::Next).player(2), whole.clone().by(Breakdown::Class), whole]
    {
        assert_eq!(other.exact().unwrap().check(&tally, 0), Err(TallyError::Counts));
    }
}

#[test]
fn what_cannot_be_broken_down_is_refused() {
    for (game, board, by, player, cause) in [
        (Game::Holdem, "", Breakdown::Next, 1, "--by flop"),
        (Game::Holdem, "KsQh", Breakdown::Next, 1, "3 or 4 cards, not 2"),
        (Game::Omaha, "KsQh9d8c7c", Breakdown::Next, 1, "3 or 4 cards, not 5"),
        (Game::Holdem, "Ks", Breakdown::Flop, 1, "an empty board"),
        (Game::Holdem, "", Breakdown::Class, 1, "3 to 5 cards, not 0"),
        (Game::ShortDeck, "KsQh9d", Breakdown::Class, 1, "for holdem, not shortdeck"),
        (Game::BigO, "", Breakdown::Combo, 1, "two hole cards"),
        (Game::Holdem, "", Breakdown::Hand, 3, "1 to 2, not 3"),
        (Game::Holdem, "", Breakdown::Hand, 0, "1 to 2, not 0"),
    ] {
        let holdem = situation(game, &["random"; 2], board, "").by(by).player(player);
        for refusal in [holdem.exact(), holdem.sampled()] {
            let refusal = refusal.unwrap_err().to_string();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}

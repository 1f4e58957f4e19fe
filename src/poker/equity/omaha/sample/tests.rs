//! Each way to deal against the enumerations.

use super::*;
use crate::engine::Run;
use crate::poker::equity::omaha::tests::{all_of, situation};
use crate::poker::{Game, Holdem};

#[track_caller]
fn assert_agrees_with_enumeration(holdem: &Holdem, sampler: Sampler) {
    const TRIALS: u64 = 200_001;

    let exact = Run::new(0).threads(1).all(&holdem.exact().unwrap());
    let sampled = Run::new(1).threads(1).trials(&holdem.answered_by(Box::new(sampler)), TRIALS);
    assert_eq!(sampled.weight(), TRIALS as f64);
    for (exact, sampled) in exact.players().iter().zip(sampled.players()) {
        for ((name, exact), (_, sampled)) in exact.metrics().zip(sampled.metrics()) {
            let error = (sampled.value - exact.value).abs();
            assert!(error <= 2.0 * sampled.margin(), "{name}: {sampled:?}, not {exact:?}");
        }
    }
}

#[test]
fn whole_hands_are_dealt_without_bias() {
    for (game, ranges, board) in [
        (Game::Omaha, &["AsAhKsKh", "random"][..], "Qs7h2d3s"),
        (Game::Omaha8, &["A2:$ds@20,A23:$ds", "AAK,2345@50"], "3s8h9dKc7c"),
        (Game::Omaha5, &["AxKxyy@30,AA", "KsKhQsQh2c"], "As7h2d9c9s"),
    ] {
        let holdem = situation(game, ranges, board, "");
        let sampler = Sampler::new(holdem.omaha_spot().unwrap()).unwrap();
        assert!(sampler.plan.sources.iter().all(|source| source.padding.is_none()));
        assert_agrees_with_enumeration(&holdem, sampler);
    }
}

#[test]
fn cores_and_pads_are_dealt_without_bias() {
    for (game, ranges, dead) in [
        (Game::Omaha, &["AA@40,AAK", "AA", "KK,QQJ@10"][..], all_of("3456789")),
        (Game::Omaha5, &["!AA", "A@25,$ds:KK"], all_of("3456789") + "JcJd"),
    ] {
        let holdem = situation(game, ranges, "2c2d2hTsTh", &dead);
        let spot = holdem.omaha_spot().unwrap();
        let plan = Plan::padded(&spot, &Vec::from_iter(0..ranges.len()));
        assert!(plan.sources.iter().any(|source| source.padding.is_some()));
        assert_agrees_with_enumeration(&holdem, Sampler { spot, plan });
    }
}

#[test]
fn ranges_that_seldom_fit_as_whole_hands_are_padded() {
    let holdem = situation(Game::Omaha, &["AA", "KK", "QQ", "JJ", "TT", "99"], "", "");
    let sampler = Sampler::new(holdem.omaha_spot().unwrap()).unwrap();
    assert!(sampler.plan.sources.iter().all(|source| source.padding.is_some()));
}

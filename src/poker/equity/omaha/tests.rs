//! Every method against the plain twin, and against each other.

use super::lanes::OmahaShowdown;
use crate::engine::simd::Backend;
use crate::engine::simd::draws::WIDTH;
use crate::engine::{Run, seeded};
use crate::poker::card::any_cards;
use crate::poker::equity::method::Enumeration;
use crate::poker::equity::sums::Sums;
use crate::poker::equity::tests::{all_of, in_uneven_blocks, situation};
use crate::poker::eval::plain::{self, Expected};
use crate::poker::eval::rows::rows_of;
use crate::poker::game::MOST_HOLE_CARDS;
use crate::poker::{Card, CardSet, EquityTally, Game, Holdem};
use proptest::prelude::*;

const GAMES: [Game; 5] = [Game::Omaha, Game::Omaha5, Game::Omaha6, Game::Omaha8, Game::BigO];

fn enumerate(holdem: &Holdem, way: Enumeration) -> EquityTally {
    let exact = holdem.enumerated_by(Some(way)).unwrap();
    assert_eq!(exact.method.enumeration(), Some(way));
    in_uneven_blocks(&exact)
}

/// Plays one deal in one lane, among others that do not count.
fn play_in_lane(
    backend: Backend,
    game: Game,
    hands: &[CardSet],
    board: CardSet,
    lane: usize,
) -> EquityTally {
    let mut showdown = OmahaShowdown::new(backend, game, hands.len());
    showdown.lay(&rows_of(board));
    for (seat, &hand) in hands.iter().enumerate() {
        showdown.show(seat, &rows_of::<MOST_HOLE_CARDS>(hand)[..game.hole_cards()]);
    }
    showdown.settle(1 << lane, 1);
    let mut sums = Sums::new(hands.len(), game, None);
    showdown.drain(&mut sums, 1.0);
    let mut tally = EquityTally::default();
    tally.add(&sums, true);
    tally
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn lanes_share_the_pot_as_the_twin_does(
        game in prop::sample::select(&GAMES),
        cards in any_cards(13..=29).prop_shuffle(),
        lane in 0..WIDTH,
    ) {
        let set = |cards: &[Card]| cards.iter().copied().collect::<CardSet>();
        let board = set(&cards[..5]);
        let hands: Vec<_> = cards[5..].chunks_exact(game.hole_cards()).map(set).collect();
        let mut expected = Expected::new(hands.len());
        expected.add(game, &hands, board, 1.0);
        for backend in Backend::available() {
            expected.assert_is(&play_in_lane(backend, game, &hands, board, lane));
        }
    }
}

#[test]
fn both_enumerations_weigh_every_deal_as_the_twin_does() {
    let few_left = all_of("679TJQ") + "8c8d5c5d4c4d3c";
    for (game, ranges, board, dead) in [
        (Game::Omaha8, &["AsAh2s3h", "KsKh2h4s"][..], "", &few_left[..]),
        (Game::Omaha, &["AxAyxy:KK", "3322@30,Ac2c3h4h"], "8h5h", &(few_left.clone() + "Kc2d3dAd")),
        (Game::Omaha5, &["AsAhKs2d3c", "QQJJTh@25,QsQhJsJhT"], "9s8h2h", "7c7d"),
        (Game::Omaha8, &["A2s3sKs", "A2h4hQh@50,AcAd2c2d", "5c6c7d9d"], "4s5s8hKh", ""),
        (Game::Omaha, &["AAKK", "AKQJ:$ds"], "Ts9s2s2h7d", ""),
        (Game::Omaha6, &["AsAhKs2d3c4c", "QsQhJsJhTs9d"], "9s8h2h", "7c7d"),
        (Game::BigO, &["As2s3hKsKd", "Ah2h4hQhQ", "5c6c7d9d9c"], "4s5s8hKh", ""),
        // Three suits are alike in the first of these, and two in the second.
        (Game::Omaha8, &["AA23:$ds", "KKQ2:$ds"], "4s5s8s9s", &all_of("67TJ")),
        (Game::Omaha, &["AsAhKsKh", "QQJJ@50,QsQhJJ"], "TsTh9c", &all_of("23456")),
    ] {
        let holdem = situation(game, ranges, board, dead);
        let expected = plain::equity(game, &holdem.ranges, holdem.board, holdem.dead);
        for way in [Enumeration::Classes, Enumeration::Widest] {
            expected.assert_is(&enumerate(&holdem, way));
        }
    }
}

#[test]
fn classes_of_boards_stand_for_every_board_before_the_flop() {
    let holdem = situation(Game::Omaha8, &["AsAh2s3h", "KdKc4d5c", "9s8s7h6d"], "", "2h");
    assert_eq!(
        enumerate(&holdem, Enumeration::Classes).players(),
        enumerate(&holdem, Enumeration::Widest).players()
    );
}

#[test]
fn a_seed_gives_the_same_tally_on_every_back_end() {
    for (game, ranges) in [
        (Game::Omaha8, &["random"; 11][..]),
        (Game::Omaha, &["AA", "KK", "QQ", "JJ", "$ss", "Ts9s8h7h", "random"]),
    ] {
        let equity = situation(game, ranges, "2c", "").sampled().unwrap();
        let run_on = |backend| Run::new(3).threads(1).backend(backend).trials(&equity, 1001);
        let tallies: Vec<_> = Backend::available().into_iter().map(run_on).collect();
        assert!(
            tallies.iter().all(|tally| *tally == tallies[0] && tally.answers(&equity.question))
        );
    }
}

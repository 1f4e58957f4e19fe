//! `--game`: Omaha and short deck.

use crate::*;

fn equity(arguments: &str) -> Ran {
    Scratch::new().run(&format!("poker equity {arguments} --format csv"))
}

fn randoms(players: usize) -> String {
    "random ".repeat(players)
}

#[test]
fn each_game_settles_a_river_by_its_own_rules() {
    for (game, hands, board, first_players_share) in [
        // One heart in the hand makes no flush, and three hole cards no straight.
        ("omaha", "AhKcQdJs 2c2d7s8s", "Th9h4h3h2s", 0.0),
        ("omaha5", "AhKcQdJs5h 2c2d7s8s8d", "Th9h4h3h2s", 1.0),
        // The low is shared, and the high won.
        ("omaha8", "As2dKhKc Ah2cQsJd", "3c6d8hKd9s", 0.75),
        ("bigo", "As2dKhKcTs Ah2cQs7dTc", "3c6d8hKd9s", 0.25),
        ("omaha6", "AhKcQdJs6c5h 2c2d7s8s8d8c", "Th9h4h3h2s", 1.0),
        // Two low cards on the board make no low.
        ("omaha8", "As2d3h4c KhKcQsJd", "5c6dKdTs9h", 0.0),
        // A-6-7-8-9 against trips.
        ("holdem", "As6h 9h9d", "7s8d9cKhQd", 0.0),
        ("shortdeck", "As6h 9h9d", "7s8d9cKhQd", 1.0),
        ("shortdeck-trips", "As6h 9h9d", "7s8d9cKhQd", 0.0),
        // A flush against a full house.
        ("shortdeck", "AhJh 9c9d", "9h7h7cKhQd", 1.0),
        ("shortdeck-trips", "AhJh 9c9d", "9h7h7cKhQd", 1.0),
    ] {
        for method in ["--exact", "--trials 100"] {
            let summary = equity(&format!("--game {game} {hands} --board {board} {method}")).ok();
            assert_eq!(metric(&summary, "1", "equity"), first_players_share, "{game} {hands}");
        }
    }
}

#[test]
fn in_hi_lo_a_win_is_the_whole_pot_and_a_tie_any_smaller_share() {
    for (hands, wins, ties) in [("As2dKhKc QsQhJdJc", 1.0, 0.0), ("As2dQhQc KhKcJdJc", 0.0, 1.0)] {
        let summary = equity(&format!("--game omaha8 {hands} --board 3c6d8hKd9s")).ok();
        assert_eq!([metric(&summary, "1", "win"), metric(&summary, "1", "tie")], [wins, ties]);
    }
}

#[test]
fn in_hi_lo_the_high_takes_the_whole_pot_unless_there_is_a_low() {
    for (board, high, low) in [("3c6d8hKd9s", 0.5, 0.25), ("3c6dKsKd9s", 1.0, 0.0)] {
        let summary = equity(&format!("--game omaha8 As2dKhKc Ah2cQsJd --board {board}")).ok();
        let halves = ["high_equity", "low_equity"].map(|half| metric(&summary, "1", half));
        assert_eq!(halves, [high, low], "{board}");
    }
    assert!(!equity("--game omaha As2dKhKc Ah2cQsJd --board 3c6d8h").ok().contains("low_equity"));
}

#[test]
fn a_table_seats_as_many_as_the_deck_allows() {
    for (game, most) in [
        ("omaha", 11),
        ("omaha5", 9),
        ("omaha6", 7),
        ("omaha8", 11),
        ("bigo", 9),
        ("shortdeck", 15),
    ] {
        let summary =
            equity(&format!("--game {game} {} --trials 20000 --seed 1", randoms(most))).ok();
        for player in 1..=most {
            let share = metric(&summary, &player.to_string(), "equity");
            assert!((share - 1.0 / most as f64).abs() < 0.01, "{game}: {share}");
        }
        equity(&format!("--game {game} {}", randoms(most + 1)))
            .fails(2, &format!("2 to {most} players, not {}", most + 1));
    }
}

#[test]
fn what_cannot_be_dealt_is_refused_with_its_cause() {
    for (arguments, cause) in [
        ("omaha AsKs random", "4 cards, not 2; write * for each card that may be any"),
        ("omaha8 AsKsQhJh2c random", "4 cards, not 5; for a hand of 5 cards, give --game bigo"),
        ("bigo AsKsQhJh random", "as in AsKs***; for a hand of 4 cards, give --game omaha8"),
        ("omaha AsKsQhJh2c3c random", "4 cards, not 6; for a hand of 6 cards, give --game omaha6"),
        ("bigo AsKsQhJh2c3c random", "give --game omaha6, which has no low"),
        ("holdem AsKsQhJh random", "2 cards, not 4; for a hand of 4 cards, give --game omaha"),
        ("omaha AsKsQhJh2c random", "4 cards, not 5; for a hand of 5 cards, give --game omaha5"),
        ("omaha5 random AsKsQhJh", "player 2: a hand of omaha5 has 5 cards, not 4"),
        ("shortdeck As2s random", "ranks from 6 up"),
        ("shortdeck AA KK --board 2h7c8c", "2h is not in the short deck"),
        ("shortdeck-trips AA KK --dead 5c", "5c is not in the short deck"),
        ("shortdeck AA AA AA", "cannot be dealt together: they need 6 aces"),
        ("shortdeck QQ+ QQ+ QQ+ QQ+ AK AK KQ", "they need 14 queens or higher cards"),
        ("omaha AA AA AA", "they need 6 aces, and the deck has 4 left"),
        ("omaha AA AA AA --exact", "they need 6 aces"),
        ("omaha8 AsK AsQ", "two players always need As"),
        ("omaha AsKsQhJh AsAh2c2d", "As is used twice"),
        ("omaha AAA KK --board AsAh2c", "every hand of player 1 (AAA) needs a card"),
        ("omaha AA KK --by hand", "for the games with two hole cards"),
        ("stud AA KK", "expected one of holdem"),
    ] {
        equity(&format!("--game {arguments}")).fails(2, cause);
    }
}

#[test]
fn an_enumeration_that_takes_days_warns_and_runs() {
    let endless = equity(&format!("--game omaha {} --exact --first 100", randoms(3)));
    assert!(endless.stderr.contains("days of one core"), "{}", endless.stderr);
    let summary = endless.ok();
    assert!(metric(&summary, "run", "share_done") < 1e-9);
    assert!(metric(&summary, "3", "equity") > 0.0);

    let quick = equity("--game omaha AsAhKsKh JdTd9c8c --exact");
    assert!(!quick.stderr.contains("warning"), "{}", quick.stderr);
}

#[test]
fn short_deck_is_broken_down_by_its_own_hands() {
    let summary = equity("--game shortdeck random KK --board 7s8d9c --by hand --exact").ok();
    let of_one_hand = equity("--game shortdeck A6s KK --board 7s8d9c --exact").ok();
    assert_eq!(metric(&summary, "A6s", "equity"), metric(&of_one_hand, "1", "equity"));
    assert_eq!(metric(&summary, "1", "combos"), 33.0 * 32.0 / 2.0);
    assert!(!summary.contains("A5s"));
}

#[test]
fn a_range_is_listed_in_its_game() {
    let scratch = Scratch::new();
    let range = |arguments: &str| scratch.run(&format!("poker range --game {arguments}"));
    assert_eq!(
        range("omaha 'AxAyKxKy@50,AsAhKsKh' --dead Kc --format csv").ok(),
        "combo,weight\nAsAhKsKh,1\nAsAdKsKd,0.5\nAhAdKhKd,0.5\n"
    );
    assert!(range("omaha8 AA").ok().contains("combos: 6,961 of 270,725"));
    assert!(range("omaha5 AAAA --board 2c3c4c").ok().contains("combos: 45 of 1,906,884"));
    assert!(range("shortdeck A* --dead As").ok().contains("combos: 99 of 595"));
    range("shortdeck AA --board 2h").fails(2, "not in the short deck");
    range("omaha QQ,AKs").fails(2, "write AxKx or KsA");
}

#[test]
fn shards_and_extensions_give_the_whole_run() {
    let scratch = Scratch::new();
    let poker = |words: String| scratch.run(&format!("poker equity {words} --seed 7")).ok();
    for (name, run) in [
        ("sampled", "--game omaha8 A2 KK@50,QQ random --trials 300001"),
        ("classes", "--game omaha AAKK QQJJ --board 2c --exact"),
        ("widest", "--game omaha5 AsAhKsKh2c QQJ --board 3c4d9h --exact"),
        ("short", "--game shortdeck-trips TT+ AK random --trials 300001"),
    ] {
        poker(format!("{run} --out {name}"));
        for shard in 0..3 {
            poker(format!("{run} --shard {shard}/3 --out {name}-shards"));
        }
        scratch.run(&format!("merge {name}-shards")).ok();
        assert_eq!(scratch.tables(format!("{name}-shards")), scratch.tables(name), "{name}");

        poker(format!("{run} --first 700 --out {name}-stopped"));
        poker(format!("{run} --out {name}-stopped"));
        assert_eq!(scratch.tables(format!("{name}-stopped")), scratch.tables(name), "{name}");
    }
}

#[test]
fn a_folder_takes_another_spelling_but_not_another_game() {
    let scratch = Scratch::new();
    let poker = |words: &str| scratch.run(&format!("poker equity {words} --seed 7"));
    poker("--game omaha AA@50,AA:$ds,AA K,!K --trials 300000 --out run").ok();
    poker("--game omaha AA random --trials 600000 --out run").ok();
    poker("--game omaha AA random --trials 600000 --out clean").ok();
    assert_eq!(scratch.tables("run"), scratch.tables("clean"));
    assert!(scratch.read("run/report.html").contains("--game omaha"));
    poker("--game omaha8 AA random --trials 600000 --out run").fails(2, "parameters differ");
}

#[test]
fn a_sweep_may_vary_the_game() {
    let scratch = Scratch::new();
    let run = "poker equity --game {game} AA KK --precision 0.01 --seed 7 --format csv";
    let games = ["holdem", "omaha", "omaha5", "omaha8", "shortdeck", "shortdeck-trips"];
    let swept = scratch.run(&format!("sweep --vary game={} -- {run}", games.join(","))).ok();
    for game in games {
        let single = scratch.run(&run.replace("{game}", game)).ok();
        assert!(single.lines().skip(1).all(|row| swept.contains(&format!("\n{game},{row}\n"))));
    }
}

//! Equity broken down, and how a range hits.

use crate::poker::assert_fits_a_terminal;
use crate::*;

#[test]
fn the_rows_by_hand_are_those_of_each_hand_alone_and_add_up() {
    let scratch = Scratch::new();
    let summary = |range: &str, by: &str| {
        let equity = format!("poker equity {range} TT+,AQ 76s --board Ks8h7d --exact");
        scratch.run(&format!("{equity} {by} --format csv")).ok()
    };
    for (by, hands) in [("hand", ["AKs", "AKo", "77"]), ("combo", ["AhKh", "AsKd", "7s7h"])] {
        let whole = summary(&format!("{}:0.3", hands.join(",")), &format!("--by {by}"));
        let mut sum = 0.0;
        for hand in hands {
            let equity = metric(&whole, hand, "equity");
            assert!((equity - metric(&summary(hand, ""), "1", "equity")).abs() < 1e-11);
            sum += equity * metric(&whole, hand, "share");
        }
        assert!((sum - metric(&whole, "1", "equity")).abs() < 1e-11);
    }
}

#[test]
fn a_breakdown_has_a_grid_and_a_heat_map() {
    let scratch = Scratch::new();
    let shown = scratch.run("poker equity random 15% --by hand --trials 1e5 --out run").ok();
    assert_fits_a_terminal(&shown);
    assert!(shown.lines().last().unwrap().split_whitespace().count() == 14, "{shown}");
    assert!(scratch.read("run/hands.svg").contains("72o"));
    assert_eq!(scratch.run("report run").ok(), shown);
}

#[test]
fn the_row_of_a_card_or_a_flop_is_the_equity_on_that_board() {
    let scratch = Scratch::new();
    let omaha = "--game omaha8 As2sKhKc Ah2cQsJd 3c4cTdTh";
    for (table, board, by, cards) in [
        ("AK,77:0.3 TT+,AQ", "Ks8h7h", "next", ["Ah", "7d", "7c"]),
        (omaha, "3d6d8h", "next", ["Ad", "4s", "Kd"]),
        ("--game shortdeck AKs QQ", "", "flop", ["Ks8h7d", "QsJsTs", "AsAh6s"]),
    ] {
        let summary = |options: String| {
            scratch.run(&format!("poker equity {table} {options} --exact --format csv")).ok()
        };
        let whole = summary(format!("--board '{board}' --by {by} --player 2"));
        for cards in cards {
            let alone = summary(format!("--board {board}{cards}"));
            for name in ["equity", "win", "tie"] {
                let error = metric(&whole, cards, name) - metric(&alone, "2", name);
                assert!(error.abs() < 1e-11, "{table}: {name} of {cards}");
            }
        }
    }
}

#[test]
fn each_breakdown_has_its_report_and_opens_again() {
    for (options, heading, (plot, in_plot)) in [
        ("--board Ks8h7h --by next", "equity on each turn", ("next", "2c")),
        ("--board Ks8h7h --by class", "draws", ("classes", "top pair")),
        ("--board Ks8h7h --by combo", "by combo", ("combos", "share of the deals")),
        ("--by flop", "worst flops", ("flops", "share of the deals")),
    ] {
        let scratch = Scratch::new();
        let command = format!("poker equity 15% QQ+,AK {options} --player 2 --trials 5e4");
        let shown = scratch.run(&format!("{command} --out run")).ok();
        assert_fits_a_terminal(&shown);
        assert!(shown.lines().count() < 100, "{shown}");
        assert!(shown.lines().any(|line| line.starts_with("Player 2") && line.contains(heading)));
        assert!(scratch.read(&format!("run/{plot}.svg")).contains(in_plot));
        assert_eq!(scratch.run("report run").ok(), shown);
        let of_another = command.replace("--player 2", "");
        scratch.run(&format!("{of_another} --out run")).fails(2, "parameters differ");
    }
}

#[test]
fn shards_merge_into_the_whole() {
    for command in [
        "poker equity --game shortdeck AKs QQ --by flop --player 2 --exact",
        "poker equity --game omaha8 AA random --board 3c6c8c --by next --trials 3e5 --seed 1",
        "poker hits 22+,AhKh:0.5 --dead 2c",
    ] {
        let scratch = Scratch::new();
        for shard in ["0/2", "1/2"] {
            scratch.run(&format!("{command} --shard {shard} --out run")).ok();
        }
        let whole = scratch.run(&format!("{command} --format csv")).ok();
        assert_eq!(scratch.run("merge run --format csv").ok(), whole);
    }
}

#[test]
fn hits_are_the_shares_of_a_range_that_nobody_blocks() {
    let scratch = Scratch::new();
    let hits = scratch.run("poker hits QQ+,AK,T9s:0.5 --board Ks8h7h --out run --format csv").ok();
    assert_eq!(hits.lines().count(), 17);
    for (class, combos) in [("set", 3.0), ("top_pair", 12.0), ("open_ender", 2.0), ("flush", 0.0)] {
        assert!((metric(&hits, class, "share") - combos / 29.0).abs() < 1e-11, "{class}");
    }
    assert_fits_a_terminal(&scratch.run("report run").ok());
    assert!(scratch.read("run/report.html").contains("tahur poker hits "));

    let against_random =
        "poker equity QQ+,AK,T9s:0.5 random --board Ks8h7h --by class --format csv";
    let classes = scratch.run(against_random).ok();
    assert!((metric(&classes, "open_ender", "share") - 2.0 / 29.0).abs() < 1e-11);
}

#[test]
fn hits_and_players_are_swept() {
    let scratch = Scratch::new();
    let hits = "sweep --vary hand=AhKh,7c7d -- poker hits {hand} --board Ks8h7h";
    assert!(scratch.run(&format!("{hits} --format csv")).ok().contains("7c7d,set,share,1.0"));
    assert!(scratch.run(hits).ok().contains("share: top pair"));
    let equity = "poker equity AhKh 7c7d --board Ks8h7h2c --by next --player {seat} --format csv";
    let swept = scratch.run(&format!("sweep --vary seat=1,2 -- {equity}")).ok();
    assert!(swept.contains("1,Qh,equity,1.0") && swept.contains("2,Qh,equity,0.0"), "{swept}");
}

#[test]
fn a_refusal_names_what_is_missing() {
    let scratch = Scratch::new();
    for (command, cause) in [
        ("equity AK QQ --player 2", "give --by too"),
        ("equity AK QQ --by hand --player 3", "1 to 2, not 3"),
        ("equity AK QQ --by next", "--by flop"),
        ("equity AK QQ --by turn", "next"),
        ("hits AsKsQhJh", "hits are for Hold'em"),
        ("hits AK --board Ks8h", "3 to 5 cards"),
    ] {
        scratch.run(&format!("poker {command}")).fails(2, cause);
    }
}

#[test]
fn flops_that_are_alike_take_one_row_among_the_worst() {
    let shown = Scratch::new().run("poker equity --game shortdeck AhKh 99+ --by flop --exact").ok();
    let (_, worst) = shown.split_once("worst flops").unwrap();
    assert!(worst.contains("Ts9s8s and 2 alike"), "{worst}");
    assert_fits_a_terminal(&shown);
}

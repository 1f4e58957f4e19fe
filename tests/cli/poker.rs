//! Poker's hands, files, ranges and equities.

use crate::*;

const SHOWDOWNS: &str = "2H 2D 9S JC KD 3C 4D 8C TH AC
4H 5H 9H JH KH 6S 6D 6C QS QD
TS TD 4C 4S AH TC TH 4D 4H KS
";

/// The cells of one column, under the header.
fn column(csv: &str, nth: usize) -> Vec<&str> {
    csv.lines().skip(1).map(|line| line.split(',').nth(nth).unwrap()).collect()
}

#[track_caller]
pub fn assert_fits_a_terminal(text: &str) {
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
}

#[test]
fn eval_ranks_hands_that_share_cards() {
    let eval = "poker eval 'ah 2c 3d 4s 5h' 'A♥ 10h 2h 3h 4h Kc' 5c4s3d2cAh";
    let rows = "rank,category,best_five,hand,strength
2,straight,5h 4s 3d 2c Ah,Ah 2c 3d 4s 5h,5854
1,flush,Ah Th 4h 3h 2h,Ah Th 2h 3h 4h Kc,6717
2,straight,5c 4s 3d 2c Ah,5c 4s 3d 2c Ah,5854
";
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&format!("{eval} --format csv")).ok(), rows);
    assert_eq!(scratch.feed("poker eval --file - --format csv", rows).ok(), rows);
    assert!(scratch.run("poker eval 3c4c5c6c7c").ok().contains("straight flush"));
}

#[test]
fn eval_values_a_hand_as_its_game_does() {
    for (arguments, row) in [
        ("AsKsQsJsTs", "straight_flush,As Ks Qs Js Ts,As Ks Qs Js Ts,7462"),
        ("--rules jutge 6c5d4h3s2s", "straight,6c 5d 4h 3s 2s,6c 5d 4h 3s 2s,5855"),
        ("--board 2c3d4h 7s5s", "high_card,7s 5s 4h 3d 2c,7s 5s,1"),
        ("--notation jutge --board 2T3D4C 7P5P", "high_card,7P 5P 4C 3D 2T,7P 5P,1"),
        // One heart in the hand makes no flush.
        ("--game omaha AhKd9c4s2h7hThJhKc", "pair,Kd Kc Ah Jh Th,Ah Kd 9c 4s 2h 7h Th Jh Kc,3907"),
        ("--game omaha8 --board 3c6d8h As2dKhKc", "pair,Kh Kc 8h 6d 3c,As 2d Kh Kc,8632A,1,3725"),
        ("--game bigo --board 3c6d9h As2dKhKcQd", "pair,Kh Kc 9h 6d 3c,As 2d Kh Kc Qd,,,3740"),
        ("--game shortdeck AsKsQsJsTs6c", "straight_flush,As Ks Qs Js Ts,As Ks Qs Js Ts 6c,1404"),
        ("--game shortdeck As6h7d8c9hKdQc", "straight,9h 8c 7d 6h As,As 6h 7d 8c 9h Kd Qc,1129"),
        ("--game shortdeck-trips As6h7d8c9h", "straight,9h 8c 7d 6h As,As 6h 7d 8c 9h,877"),
    ] {
        let rows = Scratch::new().run(&format!("poker eval {arguments} --format csv")).ok();
        assert_eq!(rows.lines().nth(1), Some(&*format!("1,{row}")), "{arguments}");
    }
}

#[test]
fn the_rows_of_every_game_read_back_and_fit_a_terminal() {
    let scratch = Scratch::new();
    for (game, hole) in [("holdem", "As2d"), ("omaha6", "As2dKhKcQdQc"), ("bigo", "As2dKhKcQd")] {
        let board = "3c6d8hKd9s";
        for (board, hand) in [("", format!("{hole}{board}")), (board, hole.into())] {
            for showdown in ["", "--showdown 1"] {
                let eval = format!("poker eval --game {game} --board '{board}' {showdown}");
                assert_fits_a_terminal(&scratch.run(&format!("{eval} {hand}")).ok());
            }
            let eval = format!("poker eval --game {game} --board '{board}' --format csv");
            let rows = scratch.run(&format!("{eval} {hand}")).ok();
            assert_eq!(scratch.feed(&format!("{eval} --file -"), &*rows).ok(), rows);
        }
    }
}

#[test]
fn a_file_of_hands_is_ranked_together() {
    let hands = "2H 2D 9S JC KD\n3C 4C 5C 6C 7C\nAS AD AH 8S 8D\n";
    let ranked = Scratch::new().feed("poker eval --file - --format csv", hands).ok();
    assert_eq!(column(&ranked, 0), ["3", "1", "2"]);
}

#[test]
fn showdowns_are_ranked_line_by_line() {
    let scratch = Scratch::new();
    let eval = "poker eval --file - --showdown 2 --format csv";
    let ranked = scratch.feed(eval, SHOWDOWNS).ok();
    assert!(ranked.starts_with("line,seat,rank,category,best_five,hand,strength\n1,1,1,pair,2h"));
    assert_eq!(column(&ranked, 2), ["1", "2", "2", "1", "1", "2"]);

    let as_cells =
        |number, line: &str| format!("{number};\"{}\";{};x\r\n", &line[..14], &line[15..]);
    let rows: String =
        (1..).zip(SHOWDOWNS.lines()).map(|(nth, line)| as_cells(nth, line)).collect();
    let variants = [
        (format!("Tuesday\n\nhand;left;right;note\n{rows}"), "column \"note\" is passed over"),
        (format!("Tuesday, late\n# a comment\n{SHOWDOWNS}"), "passed over, as a title"),
        (format!("\u{feff}{}", SHOWDOWNS.replace(' ', ",").to_lowercase()), "rules: standard"),
    ];
    for (file, note) in variants {
        let ran = scratch.feed(eval, file);
        assert!(ran.stderr.contains(note), "{}", ran.stderr);
        assert_eq!(column(&ran.ok(), 5), column(&ranked, 5));
    }
}

#[test]
fn the_numbers_of_the_uci_are_read_with_or_without_a_header_and_labels() {
    let header = "S1,C1,S2,C2,S3,C3,S4,C4,S5,C5";
    let [pair, flush] = ["1,2,2,2,3,9,4,11,1,13", "4,1,4,2,4,3,4,4,4,5"];
    for file in [
        format!("{pair}\n{flush}\n"),
        format!("{pair},1\r\n{flush},8\r\n"),
        format!("{header},CLASS\n{pair},1\n{flush},8\n"),
        format!("id,{header}\n1,{pair}\n2,{flush}\n"),
    ] {
        let ranked =
            Scratch::new().feed("poker eval --file - --notation uci --format csv", file).ok();
        assert_eq!(column(&ranked, 1), ["pair", "straight_flush"]);
        assert_eq!(column(&ranked, 3), ["2h 2s 9d Jc Kh", "Ac 2c 3c 4c 5c"]);
    }
}

#[test]
fn a_header_alone_is_an_empty_file() {
    for file in ["", "hand\n", "rank,category,best_five,hand\n", "S1,C1,S2,C2\n"] {
        let ran = Scratch::new().feed("poker eval --file - --format csv", file);
        assert!(ran.stderr.contains("there is no hand in it"), "{}", ran.stderr);
        assert_eq!(ran.ok().lines().count(), 1);
    }
    Scratch::new().feed("poker eval --file -", "nonsense\n").fails(2, "line 1");
}

#[test]
fn a_bad_line_is_refused_with_its_cause() {
    let good = "2H 2D 9S JC KD";
    let cases = [
        ("", SHOWDOWNS.into(), "line 1: a hand has 5, 6 or 7 cards, not 10; for 2 hands together"),
        ("", format!("2H 2D 9S JC KX\n{good}"), "line 1: \"KX\" is not a card"),
        ("", format!("2H2D9SJCKX\n{good}"), "line 1: \"KX\" is not a card"),
        ("", format!("{good}\n\n2H 2H 9S JC KD"), "line 3: 2h is used twice"),
        ("", format!("{good}\n#N/A"), "line 2: \"#N/A\" is a spreadsheet's error"),
        ("", "1,2,2,2,3,9,4,11,1,13".into(), "--notation uci"),
        ("--showdown 2", format!("{good} 3C"), "6 cards do not make 2 equal hands"),
        ("--showdown 2", format!("{good} | {good} 3C 4C"), "not of equal size"),
        ("", "Ah Kd".into(), "not 2; for hole cards alone, give --board"),
        ("", format!("{good} 3C 4C 5C 6C"), "and a board, give --game omaha"),
        ("--game omaha", format!("{good} 3C"), "7, 8 or 9 cards, its 4 hole cards first, not 6"),
        (
            "--game omaha8 --board 3c4c5c",
            good.into(),
            "not 5; for a hand of 5 cards, give --game bigo",
        ),
        ("--board 3c4c5c", "Ah Kd\n4c Kd".into(), "line 2: 4c is on the board"),
        ("--board 3c4c", "Ah Kd".into(), "a board has 3, 4 or 5 cards, not 2"),
        ("--board 3c4c3c", "Ah Kd".into(), "3c is used twice"),
        ("--board 3c4c5x", "Ah Kd".into(), "--board: \"5x\" is not a card"),
        ("--game shortdeck", good.into(), "2h is not in the short deck"),
        ("--game shortdeck --board 5c6c7c", "Ah Kd".into(), "5c is not in the short deck"),
        ("--game shortdeck --rules jutge", good.into(), "are for 52 cards"),
        ("--notation uci", "5,2,2,2,3,9,4,11,1,13".into(), "\"5\" is not a suit"),
        ("--notation uci", "1,2,2,2,3,9,4,11,1,13,1\n1,2,2,2,3,9,4,11,1,1".into(), "line 2"),
    ];
    for (options, file, cause) in cases {
        let ran = Scratch::new().feed(&format!("poker eval --file - --format csv {options}"), file);
        assert_eq!(ran.fails(2, cause), "");
    }
}

#[test]
fn the_showdowns_before_a_bad_line_are_answered() {
    let file = format!("{SHOWDOWNS}2H 2D\n");
    let ran = Scratch::new().feed("poker eval --file - --showdown 2 --format csv", file);
    assert_eq!(ran.fails(2, "line 4").lines().count(), 7);
}

#[test]
fn a_range_shows_its_size_its_grid_and_its_combos() {
    let scratch = Scratch::new();
    let shown = scratch.run("poker range QQ+,AKs:0.5").ok();
    for part in ["combos: 22 of 1,326", "by weight: 20", "share: 1.51%", " AA  50%  . "] {
        assert!(shown.contains(part), "{shown}");
    }
    assert_fits_a_terminal(&scratch.run("poker range random").ok());
    let rows = scratch.run("poker range AKs:0.5,QhQd --board Ks-8h-7d --dead Ac --format csv").ok();
    assert_eq!(rows, "combo,weight\nAhKh,0.5\nAdKd,0.5\nQhQd,1\n");
}

#[test]
fn a_range_that_others_read_otherwise_is_refused() {
    let scratch = Scratch::new();
    for (command, other) in [("range 65s+", "AKs-65s"), ("equity KK,AA@0.25 JJ", "AA:0.25")] {
        scratch.run(&format!("poker {command}")).fails(2, other);
    }
    let cases = "hero;villain\nAhKh;QQ+,AKs:0,75\n";
    let ran = scratch.feed("sweep --cases - -- poker equity {hero} {villain}", cases);
    ran.fails(2, "write AKs:0.75 or AKs:0, 75");
}

#[test]
fn a_refusal_suggests_what_was_meant() {
    let scratch = Scratch::new();
    scratch.run("poker equity AhQh").fails(2, "random");
    scratch.run("poker equity AsKsQhJh AdAc9d8c").fails(2, "--game omaha");
    scratch.run("poker eval Ah Kh Qh Jh Th").fails(2, "in quotes");
}

#[test]
fn equity_says_how_it_was_found_and_meets_its_precision() {
    let scratch = Scratch::new();
    for ranges in ["AhKh random", "AA,KK QQ+,AK TT+"] {
        assert!(scratch.run(&format!("poker equity {ranges}")).ok().contains("method: exact"));
    }
    // The second would be enumerated, were there time.
    for ranges in ["random random random", "15% 20%"] {
        let timed = scratch.run(&format!("poker equity {ranges} --time 5ms")).ok();
        assert!(timed.contains("method: sampling"), "{ranges}");
    }

    let summary = scratch.run("poker equity AK QQ --precision 0.002 --seed 1 --format csv").ok();
    assert_eq!(metric(&summary, "1", "combos"), 16.0);
    let margin = |line: &str| {
        let cells: Vec<f64> = line.split(',').skip(2).flat_map(str::parse).collect();
        let [value, low, high] = cells[..] else { return 0.0 };
        (value - low).max(high - value)
    };
    let widest = summary.lines().map(margin).fold(0.0, f64::max);
    assert!((0.0015..=0.002).contains(&widest), "{widest}");
}

#[test]
fn a_shard_of_a_retired_enumeration_is_not_merged_with_new_ones() {
    let scratch = Scratch::new();
    let released = in_repository("tests/stored/v1/exact-shards");
    scratch.copy_run(released.join("shard-0-of-2"), "run/shard-0-of-2");
    let stored = scratch.stored("run/shard-0-of-2");
    let words = stored["command"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
    let command = shlex::try_join(words).unwrap();
    scratch.run(&format!("{command} --shard 1/2 --out run")).ok();
    scratch.run("merge run").fails(2, "run all its shards again");
}

#[test]
fn a_sample_is_continued_where_no_method_is_given() {
    let scratch = Scratch::new();
    scratch.run("poker equity AhKh random --trials 1000 --out run").ok();
    assert!(
        scratch.run("poker equity AhKh random --time 20ms --out run").ok().contains("sampling")
    );
    scratch.run("poker equity AhKh random --exact --out run").fails(2, "parameters differ");
}

/// Were their blocks not abandoned, these would run for minutes or for ever.
#[test]
fn enumerations_without_end_stop_when_their_time_is_up() {
    let scratch = Scratch::new();
    for table in
        ["random ".repeat(6), "random ".repeat(5) + "--board Ks8h7d2c3c", "20% ".repeat(10)]
    {
        let summary =
            scratch.run(&format!("poker equity {table} --exact --time 50ms --format csv"));
        assert!(metric(&summary.ok(), "run", "share_done") < 0.001);
    }
}

#[test]
fn several_tables_of_final_hands_name_their_players() {
    let report = Scratch::new().run("poker equity AhKh QsQc 7d6d --board Td9d4c").ok();
    let headings: Vec<_> = report.lines().filter(|line| line.starts_with("Final hands")).collect();
    assert_eq!(headings, ["Final hands of players 1 and 2", "Final hands of player 3"]);
}

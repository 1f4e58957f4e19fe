//! The judge formats.

use crate::*;
use tahur::poker::{CardSet, Notation};

/// A deck that gives A and B these hands.
fn deck_with(a: &str, b: &str) -> String {
    let hands = Notation::Jutge.cards(&format!("{a} {b}")).unwrap();
    Notation::Jutge.write(
        hands.iter().copied().chain((CardSet::DECK - hands.iter().copied().collect()).iter()),
    )
}

fn a_beats_b(a: &str, b: &str) -> bool {
    let ranking = Scratch::new().feed("judge poker", format!("1\n{}\n", deck_with(a, b))).ok();
    ranking.find('A') < ranking.find('B')
}

#[test]
fn poker_has_no_wheel_and_gives_a_tie_to_the_earlier_player() {
    assert!(!a_beats_b("AC 2D 3P 4T 5C", "2C 2P 3C 4C 6D"));
    assert!(
        a_beats_b("AC KD 9P 4T 2C", "AD KP 9T 4C 2D")
            && a_beats_b("AD KP 9T 4C 2D", "AC KD 9P 4T 2C")
    );
}

#[test]
fn poker_reads_any_spacing_case_and_encoding() {
    let scratch = Scratch::new();
    let clean = scratch.run("judge generate poker --cases 900 --seed 1").ok();
    let expected = scratch.feed("judge poker", clean.clone()).ok();
    assert_eq!(expected.lines().count(), 900);
    let utf16 = format!("\u{feff}{}", clean.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        clean.replace('\n', " "),
        clean.replace(' ', "\t\r\n\n "),
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', ""),
        format!("\u{feff}{}", clean.to_lowercase().trim_end()),
    ];
    for input in texts.map(Vec::from).into_iter().chain([utf16]) {
        assert_eq!(scratch.feed("judge poker", input).ok(), expected);
    }
}

#[test]
fn poker_names_a_fault_and_keeps_the_earlier_answers() {
    let deck = deck_with("AC KD 9P 4T 2C", "AD KP 9T 4C 2D");
    let faults = [
        (
            format!("2\n{deck}\n\n{}", deck.replace("KD", "AC")),
            "line 4: case 2: \"AC\" comes twice",
        ),
        (
            format!("2\n{deck}\n{}", deck.replace("KD", "KX")),
            "line 3: case 2: \"KX\" is not a card",
        ),
        (format!("2\n{deck}\n{}", &deck[3..]), "case 2: the input ends after 51 cards"),
        (format!("18446744073709551615\n{deck}\n"), "case 2: the input ends here"),
        (format!("1\n{deck}\nAC"), "line 3: expected nothing after case 1"),
    ];
    for (input, cause) in faults {
        assert_eq!(Scratch::new().feed("judge poker", input).fails(2, cause).lines().count(), 1);
    }
}

#[test]
fn camicia_answers_each_game_in_its_own_form() {
    let input = "J--/-J-\n{\"player_a\": [\"J\"],\n \"player_b\": [3, \"J\"]}\n2 / 3\nJ/X\n";
    let answers = Scratch::new().feed("judge camicia", input).fails(2, "line 5: case 4");
    assert_eq!(
        answers,
        "loop 8 3\n{\"status\":\"finished\",\"cards\":5,\"tricks\":2}\nfinished 2 1\n"
    );
}

#[test]
fn generated_camicia_cases_are_seeded_and_rich_in_loops() {
    let scratch = Scratch::new();
    let cases = scratch.run("judge generate camicia --cases 80 --seed 1").ok();
    assert_eq!(cases, scratch.run("judge generate camicia --cases 80 --seed 1").ok());
    assert!(scratch.feed("judge camicia", cases).ok().matches("loop").count() >= 20);
}

#[test]
fn generated_files_hold_the_cases_and_their_answers() {
    for (game, options) in [("poker", ""), ("camicia", ""), ("camicia", "--json")] {
        let scratch = Scratch::new();
        let generate = format!("judge generate {game} --cases 20 --seed 1 {options}");
        assert_eq!(scratch.run(&format!("{generate} --out set")).ok(), "");
        let input = scratch.read("set/input.txt");
        assert_eq!(input, scratch.run(&generate).ok());
        assert_eq!(
            scratch.feed(&format!("judge {game}"), input).ok(),
            scratch.read("set/expected.txt")
        );
    }
}

#[cfg(unix)]
#[test]
fn a_command_replaces_only_its_own_files_and_none_that_it_reads() {
    let wrong = "-- sed 's/.*/loop 1 1/'";
    for (command, rest, file) in [
        ("judge generate camicia --cases 3", "", "expected.txt"),
        ("judge check camicia --cases 1", wrong, "input.txt"),
        ("camicia play J/Q", "", "course.csv"),
    ] {
        let scratch = Scratch::new();
        let run = |more: &str| scratch.run(&format!("{command} --out d {more} {rest}"));
        let (path, code) = (format!("d/{file}"), Some(i32::from(!rest.is_empty())));
        assert_eq!([run("").code, run("").code], [code; 2], "{command}");
        if file == "course.csv" {
            run("--file d/course.csv").fails(2, "is read by");
        }
        fs::write(scratch.path(&path), "mine").unwrap();
        assert_eq!(run("").fails(2, file), "");
        assert_eq!(scratch.read(&path), "mine");
    }

    let scratch = Scratch::new();
    scratch.run("judge generate camicia --cases 3 --out set").ok();
    scratch.run(&format!("judge check camicia --out set {wrong}")).fails(2, "input.txt");
    scratch.run(&format!("judge check camicia --cases 1 --out k {wrong}")).fails(1, "wrong");
    scratch
        .run(&format!("judge check camicia --input k/input.txt --out k {wrong}"))
        .fails(2, "is read by");
    scratch.run("judge check camicia --out k -- cat k/expected.txt").fails(2, "is read by");
}

#[test]
fn many_batches_are_answered_in_order_up_to_a_bad_line() {
    let scratch = Scratch::new();
    scratch.run("judge generate camicia --cases 77 --seed 1 --out set").ok();
    let input = scratch.read("set/input.txt").repeat(300) + "J/X\nJ/Q\n";
    let mut command = scratch.command("judge camicia");
    command.env("RAYON_NUM_THREADS", "3");
    let answers = Ran::of(command, input).fails(2, "line 23101: case 23101");
    assert!(answers == scratch.read("set/expected.txt").repeat(300));
}

#[test]
fn an_answer_comes_before_the_next_line_is_whole() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    for (command, line, end) in [
        ("judge camicia", "J--/-J-", "loop 8 3"),
        ("camicia play --format csv", "J--/-J-", "J../.J."),
        ("poker eval --file - --showdown 1 --format csv", "2c3c4c5c7d", "5c 7d,1"),
    ] {
        let scratch = Scratch::new();
        let mut command = scratch.command(command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut answers = lines.map(Result::unwrap).filter(|answer| answer.ends_with(end));
        // One line, then enough to start the threads, and then one again.
        for count in [1, 300, 1] {
            let typed = format!("\n{}# a comment", format!("{line}\n").repeat(count));
            stdin.write_all(typed.as_bytes()).unwrap();
            assert_eq!(answers.by_ref().take(count).count(), count);
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn the_slots_player_follows_the_protocol() {
    let scratch = Scratch::new();
    for ending in ["x2 FIN\nFINAL 1.1 0.85 1.0\n", "x2\nFIN\n", "X2 fin"] {
        let bets =
            scratch.feed("judge slots", format!("EMPIEZA 3 2 2\r\nx1\n--\nx40\n{ending}")).ok();
        assert!(
            bets.lines().count() == 4 && bets.lines().all(|bet| ["1", "2", "3"].contains(&bet))
        );
    }
    scratch.feed("judge slots", "EMPIEZA 3 2 2\nx1\nyes\n").fails(2, "line 3: day 1, pull 2");
    scratch.feed("judge slots", "EMPIEZA 3 2 2\nx1\n").fails(2, "the input ends");
    scratch.feed("judge slots --policy posterior", "EMPIEZA 3 2 2\n").fails(2, "--machines");
}

#[test]
fn generated_json_holds_the_same_games() {
    let scratch = Scratch::new();
    let played = |options: &str| {
        let cases =
            scratch.run(&format!("judge generate camicia --cases 24 --seed 1 {options}")).ok();
        assert_eq!(cases.starts_with("{\"playerA\":[\""), !options.is_empty());
        scratch.feed("camicia play --format csv", cases).ok()
    };
    assert_eq!(played("--json"), played(""));
    scratch.run("judge generate poker --cases 1 --json").fails(2, "--json is for camicia");
}

//! The referee, with good and bad programs.

use crate::*;

#[test]
fn our_player_plays_a_whole_game() {
    let days = Scratch::new()
        .run(&format!("slots referee --seed 1 --format csv -- '{TAHUR}' judge slots"))
        .ok();
    let coins: Vec<u32> =
        days.lines().skip(1).map(|day| day.split(',').nth(1).unwrap().parse().unwrap()).collect();
    assert!(
        days.starts_with("day,coins,best_machine_pulls\n")
            && coins.len() == 50
            && coins.iter().sum::<u32>() > 50_500
    );
}

#[test]
fn the_referee_and_the_simulator_deal_the_same_days() {
    let scratch = Scratch::new();
    let days = scratch
        .run(&format!(
            "slots referee --seed 5 --days 1 --format csv -- '{TAHUR}' judge slots --policy ucb1"
        ))
        .ok();
    let summary = scratch.run("slots stats --seed 5 --days 1 --policy ucb1 --format csv").ok();
    assert!(days.contains(&format!("\n1,{},", metric(&summary, "ucb1", "coins_per_day"))));
}

#[test]
fn a_program_that_misbehaves_is_stopped_and_told_where() {
    let programs = [
        ("read l; echo 1; read l; echo 11; read l", "day 1, pull 2: \"11\" is not a bet"),
        (
            "read l; for i in 1 2 3; do echo 1; read l; done; exit 3",
            "day 2, pull 1: the program ended before it bet",
        ),
        ("yes 1", "floods"),
        ("yes | tr -d \"\\n\"", "floods"),
        ("sleep 100", "day 1, pull 1: no bet came within 1s; did you flush?"),
        ("read l; for i in 1 2 3 4 5 6; do echo 1; read l; done; sleep 100", "did not exit"),
    ];
    for (script, cause) in programs {
        Scratch::new()
            .run(&format!("slots referee --pulls 3 --days 2 --timeout 1s -- sh -c '{script}'"))
            .fails(1, cause);
    }
    Scratch::new().run("slots referee -- ./absent").fails(2, "cannot run ./absent");
}

#[test]
fn a_person_is_asked_again_after_a_slip() {
    let ran = Scratch::new().feed("slots referee --pulls 2 --days 1", "1\neleven\n2\n");
    assert!(ran.stderr.contains("\"eleven\" is not a bet"));
    let dialogue = ran.ok();
    assert!(
        dialogue.starts_with("EMPIEZA 10 2 1\n") && dialogue.contains(" FIN\nFINAL 1.1 0.765 ")
    );
}

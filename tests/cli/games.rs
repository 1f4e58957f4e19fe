//! Single games, the shape of results, and bad input.

use crate::*;

#[test]
fn a_deal_that_starts_with_hyphens_is_an_argument() {
    let played = Scratch::new().run("camicia play ---J/-J- --format csv -j-/j-- --k- ").ok();
    let rows = ["finished,21,5,B,,,...J/.J.", "finished,7,2,A,,,.J./J..", "finished,3,1,B,,,../K."];
    assert_eq!(Vec::from_iter(played.lines().skip(1)), rows);
    assert!(played.starts_with("status,cards,tricks,winner,period_cards,period_tricks,deal\n"));
}

#[test]
fn a_record_typed_without_quotes_is_one_deal() {
    for separator in [" ", " / "] {
        let played = Scratch::new().run(&format!("camicia play ---AJ--Q---------QAKQJJ-QK{separator}-----A----KJ-K--------A--- --format json")).ok();
        assert_eq!(
            (played.matches("status").count(), played.contains("\"cards\":8344")),
            (1, true)
        );
    }
}

#[test]
fn our_own_files_can_be_replayed_and_hunted_from() {
    let scratch = Scratch::new();
    scratch.run("camicia stats --all --deck 2,1,0,0,8 --out all").ok();
    assert_eq!(
        scratch
            .run("camicia play --file all/loops.csv --format csv")
            .ok()
            .matches("\nloop,")
            .count(),
        16
    );
    assert_eq!(
        scratch.run("camicia play --file all/longest.csv --trace").ok().matches("deal: ").count(),
        10
    );
    let summary = scratch
        .run("camicia loops --deck 2,1,0,0,8 --from all/loops.csv --out hunt --format csv")
        .ok();
    assert_eq!(["cycles_found", "deals"].map(|name| metric(&summary, "all", name)), [0.0, 16.0]);
    assert_eq!(scratch.tables("hunt")["loops.csv"], scratch.tables("all")["loops.csv"]);
    scratch.run("camicia loops --deck 2,1,0,0,8 --from all/longest.csv").fails(2, "does not loop");
    scratch.run("camicia loops --from all/loops.csv").fails(2, "all/loops.csv, line 2");
}

#[test]
fn stdout_holds_the_rows_of_the_summary() {
    let scratch = Scratch::new();
    let summary = scratch.run("camicia stats --deals 1,000 --seed 1 --out run --format csv").ok();
    assert_eq!(summary, scratch.tables("run")["summary.csv"]);
    assert!(
        summary.starts_with(
            "subject,metric,value,ci_low,ci_high\nall,deals,1000,,\nall,loops,0,0,3.8"
        )
    );
    let json: serde_json::Value =
        serde_json::from_str(&scratch.run("report run --format json").ok()).unwrap();
    assert_eq!(
        json[0],
        serde_json::json!({"subject": "all", "metric": "deals", "value": 1000, "ci_low": null, "ci_high": null})
    );
}

#[test]
fn a_report_keeps_users_text_as_text_and_needs_no_network() {
    let scratch = Scratch::new();
    fs::write(scratch.path("a&b.csv"), "machine,x1\n<b>,0.5\n=1+1,0.4\n").unwrap();
    scratch.run("slots stats --days 9 --machines a&b.csv --out run").ok();
    let page = fs::read_to_string(scratch.path("run/report.html")).unwrap();
    assert!(
        page.contains("a&amp;b.csv")
            && !page.contains("<b>")
            && !page.contains("stand-in")
            && page.matches("<svg").count() == 4
    );
    assert!(!page.replace("http://www.w3.org/2000/svg", "").contains("http"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    fs::write(scratch.path("over.csv"), "machine,x1,x2\n1,0.7,0.4\n2,0.1,0.1\n").unwrap();
    fs::write(scratch.path("many.csv"), format!("machine,x1\n{}", "m,0.5\n".repeat(17))).unwrap();
    let cases = [
        ("camicia stats", "--deals"),
        ("camicia stats --deals 1.5", "expected a whole number"),
        ("camicia stats --all", "653,534,134,886,878,245,000 deals"),
        ("camicia stats --deals 1 --deck 0,0,0,0,1", "2 to 1000 cards"),
        ("camicia stats --deals 1e15 --out over.csv/run", "over.csv"),
        ("camicia stats --time 10", "with its unit"),
        ("camicia stats --deals 1 --shard 0/2", "--seed"),
        ("camicia stats --deals 1 --seed 1 --shard 2/2", "from 0 to N-1"),
        ("camicia play --X-/-J--", "\"X\""),
        ("camicia play 234/432", "--notation"),
        ("poker eval 'AC DP 2C 3C 4C'", "jutge notation"),
        ("poker eval AhAh2c3c4c", "Ah is used twice"),
        ("poker stats --deals 1 --players 11", "2 to 10 players"),
        ("poker equity AhKh QQ --board Ah2c3d", "Ah is used twice"),
        ("poker equity AA AA AA", "cannot be dealt together"),
        ("poker equity AA KQx", "player 2: \"KQx\""),
        ("slots stats --days 1 --machines over.csv", "over.csv, line 2"),
        ("slots stats --days 1 --machines many.csv --policy posterior", "at most 16 machines"),
        ("slots stats --days 1 --policy moss:2", "no parameter"),
        ("report nowhere", "no run.json"),
    ];
    for (command, cause) in cases {
        assert_eq!(scratch.run(command).fails(2, cause), "", "{command}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    use std::process::Stdio;
    let scratch = Scratch::new();
    let mut child = scratch
        .command("judge generate poker --cases 1e12 --seed 1")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

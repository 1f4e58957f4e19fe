//! `@FILE` in place of a range, and `poker range --format text`.

use crate::*;

/// A scratch folder with the files of `tests/inputs/ranges`.
fn with_samples() -> Scratch {
    let scratch = Scratch::new();
    for name in ["holdem.rng", "omaha.rng", "omaha.csv"] {
        fs::copy(in_repository("tests/inputs/ranges").join(name), scratch.path(name)).unwrap();
    }
    scratch
}

/// Writes `long.csv`, an Omaha range that has no short notation, and gives that notation.
fn write_long_range(scratch: &Scratch) -> String {
    let listing = scratch.run("poker range --game omaha AsAhK --format csv").ok();
    let weighted = |(nth, row): (usize, &str)| row.replace(",1", &format!(",0.{nth:03}1\n"));
    let rows: String = listing.lines().skip(1).enumerate().map(weighted).collect();
    fs::write(scratch.path("long.csv"), rows).unwrap();
    scratch.run("poker range --game omaha @long.csv --format text").ok().trim_end().into()
}

#[test]
fn each_sample_holds_its_hands() {
    let scratch = with_samples();
    for (range, combos, by_weight) in [
        ("@holdem.rng", 16, 9.5),
        ("@omaha.rng --game omaha", 30, 18.0),
        ("@omaha.csv --game omaha8", 2, 1.4),
    ] {
        let shown = scratch.run(&format!("poker range {range}")).ok();
        assert!(shown.contains(&format!("combos: {combos} of")), "{shown}");
        assert!(shown.contains(&format!("by weight: {by_weight}")), "{shown}");
    }
    scratch.run("poker equity AA @missing.txt").fails(2, "cannot read missing.txt");
    scratch.run("poker equity AA @omaha.rng").fails(2, "omaha.rng, line 1: a hand of holdem");
}

#[test]
fn each_format_of_a_range_reads_back() {
    let scratch = Scratch::new();
    for range in ["'20%,AA:0.25,AhKd:0' --dead Qs", "'AAK,KK:$ds@50' --game omaha --dead Qs"] {
        let (_, options) = range.split_once("' ").unwrap();
        let game = options.trim_end_matches("--dead Qs");
        let listing = scratch.run(&format!("poker range {range} --format csv")).ok();
        let line = scratch.run(&format!("poker range {range} --format text")).ok();
        assert_eq!(line.lines().count(), 1);
        for file in [&listing, &line] {
            let again = scratch.feed(&format!("poker range @- {game} --format csv"), &file[..]);
            assert_eq!(again.ok(), listing);
        }
    }
}

#[test]
fn a_stored_run_holds_the_range_and_not_its_file() {
    let scratch = with_samples();
    let equity = |range: &str, rest: &str| {
        scratch.run(&format!("poker equity {range} JJ --trials 1000 --format csv {rest}"))
    };
    let summary = equity("@holdem.rng", "--seed 1 --out a").ok();
    let hits = scratch.run("poker hits @holdem.rng --board Ks8h7d --format csv --out hits").ok();
    for folder in ["a", "hits"] {
        assert!(!scratch.stored(folder).to_string().contains("holdem.rng"));
    }
    fs::write(scratch.path("holdem.rng"), "AA\n1.0;1\n").unwrap();
    equity("@holdem.rng", "--seed 1 --out a").fails(2, "other parameters");

    fs::remove_file(scratch.path("holdem.rng")).unwrap();
    assert_eq!(scratch.run("report a --format csv").ok(), summary);
    assert_eq!(scratch.run("report hits --format csv").ok(), hits);
    equity("AA,QQ:0.25,AKs:0.5", "--seed 2 --out b").ok();
    assert!(scratch.run("merge a b --out both").ok().contains("trials: 2,000"));
}

#[test]
fn a_long_range_is_stored_whole_and_shown_in_part() {
    let scratch = Scratch::new();
    let text = write_long_range(&scratch);
    let shown = scratch.run("poker equity --game omaha @long.csv QQ --trials 100 --out run").ok();
    assert_eq!(scratch.stored("run")["parameters"]["ranges"][0], text);
    let page = scratch.read("run/report.html");
    assert!(page.contains("@long.csv") && !page.contains(&text[..500]));
    assert!(!shown.contains(&text[..100]), "{shown}");
}

#[test]
fn a_sweep_reads_and_stores_a_range_once() {
    let scratch = Scratch::new();
    let text = write_long_range(&scratch);
    fs::write(scratch.path("cases.csv"), "hero,board\n@-,2c3c4d5d\n@-,7c8c9dJd\n").unwrap();
    let equity = "poker equity --game omaha {hero} QsQhJsJh --board {board} --format csv --out run";
    let sweep =
        || scratch.feed(&format!("sweep --cases cases.csv -- {equity}"), scratch.read("long.csv"));
    let rows = sweep().ok();
    let alone = "poker equity --game omaha @long.csv QsQhJsJh --board 7c8c9dJd --format csv";
    let alone = metric(&scratch.run(alone).ok(), "1", "equity");
    assert!(rows.contains(&format!("7c8c9dJd,1,equity,{alone:.12}")), "{rows}");
    assert_eq!(scratch.read("run/run.json").matches(&text).count(), 1);
    assert_eq!(scratch.run("report run --format csv").ok(), rows);
    assert_eq!(sweep().ok(), rows);
}

#[test]
fn a_run_does_not_replace_the_file_of_its_range() {
    let scratch = Scratch::new();
    scratch.run("poker equity AA KK --trials 100 --out run").ok();
    fs::write(scratch.path("run/summary.csv"), "AA").unwrap();
    let again = scratch.run("poker equity @run/summary.csv KK --trials 200 --out run");
    assert!(
        again.code != Some(0) && again.stderr.contains("would be replaced"),
        "{}",
        again.stderr
    );
    assert_eq!(scratch.read("run/summary.csv"), "AA");
}

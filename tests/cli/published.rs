//! Other people's test cases, which are not part of this repository. With them in a folder:
//!
//! ```text
//! TAHUR_CASES=folder cargo test --test cli published -- --ignored
//! ```

use crate::*;
use serde_json::Value;

fn read(name: &str) -> String {
    fs::read_to_string(
        Path::new(&std::env::var("TAHUR_CASES").expect("TAHUR_CASES names the folder")).join(name),
    )
    .unwrap()
}

fn rows(name: &str) -> Vec<BTreeMap<String, String>> {
    let rows: Vec<_> =
        csv::Reader::from_reader(read(name).as_bytes()).deserialize().map(Result::unwrap).collect();
    assert!(!rows.is_empty());
    rows
}

fn exercism(name: &str) -> Vec<Value> {
    let cases = serde_json::from_str::<Value>(&read(&format!("data/exercism/{name}.json")))
        .unwrap()["cases"]
        .as_array()
        .unwrap()
        .clone();
    assert!(cases.len() >= 28);
    cases
}

#[test]
#[ignore = "needs TAHUR_CASES"]
fn exercisms_camicia_cases_pass() {
    let cases = exercism("camicia");
    let answers = Scratch::new()
        .feed(
            "judge camicia",
            cases.iter().map(|case| format!("{:#}\n", case["input"])).collect::<String>(),
        )
        .ok();
    assert_eq!(
        Vec::from_iter(answers.lines().map(|line| serde_json::from_str::<Value>(line).unwrap())),
        Vec::from_iter(cases.iter().map(|case| case["expected"].clone()))
    );
}

#[test]
#[ignore = "needs TAHUR_CASES"]
fn exercisms_poker_cases_pass() {
    for case in exercism("poker") {
        let hands = case["input"]["hands"].as_array().unwrap();
        let ranked = Scratch::new()
            .run(&format!(
                "poker eval --format csv {}",
                hands.iter().map(|hand| format!("{hand} ")).collect::<String>()
            ))
            .ok();
        let best = hands
            .iter()
            .zip(ranked.lines().skip(1))
            .filter(|(_, row)| row.starts_with("1,"))
            .map(|(hand, _)| hand.clone());
        assert_eq!(Value::from_iter(best), case["expected"], "{}", case["description"]);
    }
}

#[test]
#[ignore = "needs TAHUR_CASES"]
fn the_poker_statements_comparisons_hold() {
    let statement = read("statements/poker-P82349.txt");
    let comparisons: Vec<_> = statement
        .lines()
        .filter_map(|line| {
            line.split_once("Per exemple, ")?.1.trim_end_matches('.').split_once(" guanya a ")
        })
        .collect();
    assert_eq!(comparisons.len(), 9);
    for (winner, loser) in comparisons {
        let ranked = Scratch::new()
            .run(&format!(
                "poker eval --rules jutge --notation jutge --format csv '{loser}' '{winner}'"
            ))
            .ok();
        assert!(ranked.lines().last().unwrap().starts_with("1,"), "{winner}");
    }
}

#[test]
#[ignore = "needs TAHUR_CASES"]
fn the_published_camicia_records_replay() {
    let (records, file) = (rows("data/camicia-records.csv"), read("data/camicia-records.csv"));
    let expected: String = records
        .iter()
        .map(|row| format!("{} {} {}\n", row["status"], row["cards"], row["tricks"]))
        .collect();
    assert_eq!(Scratch::new().feed("judge camicia", file).ok(), expected);
}

#[test]
#[ignore = "needs TAHUR_CASES"]
fn the_poker_counts_match() {
    for row in rows("data/poker-category-counts.csv") {
        let ran = Scratch::new().run(&format!(
            "poker count --format csv --cards {} --rules {}",
            row["cards"],
            row["rules"].trim_end_matches("_no_wheel")
        ));
        assert!(
            ran.stderr
                .replace(',', "")
                .contains(&format!("distinct values: {}\n", row["distinct_values"]))
        );
        for category in tahur::poker::Category::ALL.map(|category| category.to_string()) {
            assert_eq!(metric(&ran.stdout, &category, "hands").to_string(), row[&category]);
        }
    }
}

#[test]
#[ignore = "needs TAHUR_CASES"]
fn the_holdem_equities_match() {
    for row in rows("data/holdem-equities.csv") {
        for (method, tolerance) in [("--exact", 1e-9), ("--trials 1e6 --seed 1", 0.002)] {
            let command = format!(
                "poker equity {} --board '{}' --dead '{}' {method} --format csv",
                row["ranges"].replace('|', " "),
                row["board"],
                row["dead"]
            );
            let summary = Scratch::new().run(&command).ok();
            for (player, equity) in (1..).zip(row["equities"].split('|')) {
                assert!(
                    (metric(&summary, &player.to_string(), "equity")
                        - equity.parse::<f64>().unwrap())
                    .abs()
                        <= tolerance,
                    "{command}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs TAHUR_CASES"]
fn the_holdem_hits_match() {
    for row in rows("data/holdem-hits.csv") {
        let command =
            format!("poker hits {} --board '{}' --format csv", row["range"], row["board"]);
        let found = metric(&Scratch::new().run(&command).ok(), &row["class"], "share");
        assert!((found - row["share"].parse::<f64>().unwrap()).abs() <= 1e-9, "{row:?}: {found}");
    }
}

#[test]
#[ignore = "needs TAHUR_CASES"]
fn the_variant_equities_match() {
    for row in [rows("data/variant-equities.csv"), rows("data/big-omaha-equities.csv")].concat() {
        let command = format!(
            "poker equity --game {} {} --board '{}' --dead '{}' --format csv",
            row["game"],
            row["ranges"].replace('|', " "),
            row["board"],
            row["dead"]
        );
        // A million trials have a standard error of at most 0.0005.
        for (method, tolerance) in [("--exact", 1e-9), ("--trials 1e6 --seed 1", 0.0015)] {
            let summary = Scratch::new().run(&format!("{command} {method}")).ok();
            for (player, equity) in (1..).zip(row["equities"].split('|')) {
                let found = metric(&summary, &player.to_string(), "equity");
                let error = (found - equity.parse::<f64>().unwrap()).abs();
                assert!(error <= tolerance, "{command} {method}: {found}, not {equity}");
            }
        }
    }
}

/// Both figures are estimates over 20,000 days, so their errors add as squares.
#[test]
#[ignore = "needs TAHUR_CASES"]
fn bandit_regrets_match() {
    for row in rows("data/bandit-regrets.csv") {
        let [arms, pulls, policy] = ["arms", "pulls", "policy"].map(|column| &row[column]);
        let [regret, within] = ["regret", "within"].map(|it| row[it].parse::<f64>().unwrap());
        let options = format!("--arms {arms} --pulls {pulls} --policy {policy} --days 20000");
        let summary = Scratch::new().run(&format!("slots stats {options} --seed 1 --format csv"));
        let ours = metric(&summary.ok(), policy, "regret_per_day");
        assert!((ours - regret).abs() < within.hypot(within), "{options}: {ours}");
    }
}

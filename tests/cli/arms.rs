//! `tahur slots stats --arms`, and the figures of the textbooks.

use crate::*;

fn summary(options: &str) -> String {
    Scratch::new().run(&format!("slots stats --seed 1 --format csv {options}")).ok()
}

/// The policies of a summary, with commas between them.
fn policies(summary: &str) -> String {
    Vec::from_iter(summary.lines().filter_map(|row| Some(row.split_once(",days,")?.0))).join(",")
}

/// The cells of a CSV file that has no quotes, without its header.
fn rows(text: &str) -> Vec<Vec<&str>> {
    text.lines().skip(1).map(|row| row.split(',').collect()).collect()
}

#[test]
fn fixed_bernoulli_arms_are_the_table_of_their_chances() {
    let scratch = Scratch::new();
    fs::write(scratch.path("table.csv"), "machine,x1\na,0.9\nb,0.8\nc,0.8\n").unwrap();
    let command = "slots stats --days 20 --pulls 50 --seed 1";
    scratch.run(&format!("{command} --machines table.csv --out table")).ok();
    scratch.run(&format!("{command} --arms bernoulli:0.9,2x0.8 --out arms")).ok();
    assert_eq!(scratch.tables("arms"), scratch.tables("table"));
    let constant = metric(&scratch.read("arms/summary.csv"), "all", "lai_robbins");
    assert!((constant - 2.0 * 2.2521).abs() < 1e-4);
}

#[test]
fn the_default_policies_and_all_are_those_that_can_play() {
    const BLIND: &str = "random,epsilon-greedy,explore-commit,ucb1,moss,kl-ucb,thompson";
    for (arms, strongest, others) in [
        ("bernoulli:0.6,0.5", "likelihood", ",likelihood,posterior,learner"),
        ("bernoulli:0.6,1023x0.5", "likelihood", ",likelihood"),
        ("bernoulli:0.6,uniform", "thompson", ""),
        ("gaussian:-3,1023xnormal", "thompson", ""),
    ] {
        let options = format!("--arms {arms} --days 5 --pulls 8");
        assert_eq!(policies(&summary(&options)), format!("random,ucb1,{strongest}"));
        assert_eq!(
            policies(&summary(&format!("{options} --policy all"))),
            [BLIND, others].concat()
        );
    }
}

#[test]
fn what_cannot_be_played_is_refused_with_the_reason() {
    for (options, reason) in [
        ("--arms gaussian:1,0 --policy exp3:0.1", "needs bounded prizes"),
        ("--arms gaussian:1,0 --policy ucb-tuned", "needs bounded prizes"),
        ("--arms gaussian:1,0 --policy posterior", "Gaussian arms have none"),
        ("--arms bernoulli:2xuniform --policy likelihood", "drawn anew each day"),
        ("--arms bernoulli:2xuniform --policy learner", "drawn anew each day"),
        ("--arms bernoulli:65x0.5 --policy learner", "at most 64 machines"),
        ("--arms bernoulli:1025x0.5", "2 to 1024 machines"),
        ("--arms bernoulli:0.9,0.8 --sd 2", "--sd is for Gaussian arms"),
        ("--arms gaussian:1,0 --sd -1", "an sd from 1e-6"),
        ("--arms gaussian:1,0 --sd 1e-5", "give a larger sd"),
        ("--arms gaussian:1,0 --machines table.csv", "cannot be used with"),
        ("--pulls 100000001", "at most 100,000,000"),
        ("--arms gaussian:0,-0.004,-19000", "the gap from 0 to -0.004 is too fine"),
        ("--policy gradient", "gradient needs a step"),
        ("--curve square", "linear or log"),
    ] {
        Scratch::new().run(&format!("slots stats --days 1 {options}")).fails(2, reason);
    }
}

#[test]
fn policies_count_gaussian_rewards_in_standard_deviations_from_anywhere() {
    let policies = "ucb1,moss,thompson,kl-ucb,softmax:0.2,gradient:0.1,epsilon-greedy";
    let on = |arms| summary(&format!("--arms {arms} --policy {policies} --days 20 --pulls 100"));
    let (standard, moved) = (on("gaussian:1,0.5,0"), on("gaussian:-900,-950,-1000 --sd 100"));
    for policy in policies.split(',') {
        let of = |summary, name| metric(summary, policy, name);
        assert_eq!(of(&moved, "best_machine_share"), of(&standard, "best_machine_share"));
        let coins = 100.0 * of(&standard, "coins_per_day") - 100_000.0;
        assert!((of(&moved, "coins_per_day") - coins).abs() < 1e-6, "{policy}");
    }
}

#[test]
fn a_logarithmic_curve_starts_at_the_first_pull() {
    let scratch = Scratch::new();
    let options = "--arms bernoulli:1,0 --policy explore-commit:5 --pulls 1000 --days 70 --seed 1";
    scratch.run(&format!("slots stats {options} --curve log --out run")).ok();
    let file = scratch.read("run/regret.csv");
    assert!(file.starts_with("policy,pull,regret,ci_low,ci_high,best_machine_share\n"));
    let column = |nth: usize| -> Vec<f64> {
        rows(&file).iter().map(|row| row[nth].parse().unwrap()).collect()
    };
    let (pulls, regrets, shares) = (column(1), column(2), column(5));
    assert!(pulls.starts_with(&[1.0, 2.0, 3.0]) && pulls.ends_with(&[754.0, 869.0, 1000.0]));
    // It tries each machine in turn, and then stays on the one that pays.
    assert!((shares[0] + regrets[0] - 1.0).abs() < 1e-9 && (0.3..0.7).contains(&shares[0]));
    assert!((shares[0] + shares[1] - 1.0).abs() < 1e-9);
    assert!(pulls.iter().zip(&shares).all(|(&pull, &share)| (pull > 10.0) == (share == 1.0)));
    scratch.run(&format!("slots stats {options} --out run")).fails(2, "curve");
}

#[test]
fn the_summary_has_the_coins_and_the_percentiles_of_the_days() {
    let scratch = Scratch::new();
    let command = "slots stats --arms gaussian:-2,3xnormal --sd 0.5 --policy thompson --pulls 40 \
                   --days 9000 --seed 1";
    let each = scratch.run(&format!("{command} --each")).ok();
    let column = |nth: usize| -> Vec<f64> {
        rows(&each).iter().map(|row| row[nth].parse().unwrap()).collect()
    };
    let mut regrets = column(3);
    regrets.sort_by(f64::total_cmp);
    let summary = scratch.run(&format!("{command} --format csv")).ok();
    let of = |name| metric(&summary, "thompson", name);
    assert!((of("coins_per_day") - column(2).iter().sum::<f64>() / 9000.0).abs() < 1e-9);
    for (name, rank) in [("median_regret", 4500), ("p90_regret", 8100), ("p99_regret", 8910)] {
        assert!((of(name) / regrets[rank - 1] - 1.0).abs() < 0.005, "{name}");
    }
    assert_eq!(of("max_regret"), regrets[8999]);
}

#[test]
fn a_run_on_arms_is_stored_and_drawn() {
    let scratch = Scratch::new();
    let command = "slots stats --arms gaussian:1,2x0 --sd 2 --curve log --pulls 50 --seed 1";
    for (days, out) in [(30, "continued"), (90, "continued"), (90, "whole")] {
        scratch.run(&format!("{command} --days {days} --out {out}")).ok();
    }
    let text = scratch.run("report continued").ok();
    assert_eq!(scratch.tables("continued"), scratch.tables("whole"));
    assert!(text.contains("16 ln t") && text.lines().all(|line| line.chars().count() <= 80));
    let page = scratch.read("continued/report.html");
    for title in ["Lai–Robbins: 16 ln t", "Days on the best machine", "The worst days"] {
        assert!(page.contains(title), "{title}");
    }
    assert!(![text, page].iter().any(|shown| shown.contains("judge")));
}

#[test]
fn a_sweep_varies_a_gap() {
    let command = "sweep --vary p=0.3,0.4 -- slots stats --arms bernoulli:0.5,{p} \
                   --policy random --days 20 --pulls 10 --seed 1 --format csv";
    let table = Scratch::new().run(command).ok();
    assert!(
        table.contains("0.3,all,lai_robbins,2.43") && table.contains("0.4,all,lai_robbins,4.96")
    );
}

#[test]
fn a_long_day_is_abandoned() {
    let options =
        "--arms gaussian:1024xnormal --policy thompson --pulls 1e8 --time 10ms --threads 1";
    Scratch::new().run(&format!("slots stats {options}")).fails(0, "no block of days finished");
}

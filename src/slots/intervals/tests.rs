//! The intervals hold on skewed tables, and are hardly wider than Student's on long runs.

use crate::engine::simd::Backend;
use crate::engine::stats::Moments;
use crate::engine::{Block, Estimate, Experiment};
use crate::slots::{Machines, Score, Spacing, Stats, StatsTally};

const SEEDS: u64 = 100;
const SEASON: u64 = 50;

fn stats_of(machines: Machines, pulls: u32, policies: &[&str]) -> Stats {
    with_policies(Stats::new(machines, pulls, SEASON).unwrap(), policies)
}

fn stats_on(arms: &str, pulls: u32, policies: &[&str]) -> Stats {
    let stats = Stats::on_arms(arms.parse().unwrap(), pulls, SEASON).unwrap();
    with_policies(stats.curve(Spacing::Log), policies)
}

fn with_policies(stats: Stats, policies: &[&str]) -> Stats {
    policies.iter().fold(stats, |stats, name| stats.strategy(name.parse().unwrap()).unwrap())
}

fn tally_of(stats: &Stats, seed: u64, days: u64) -> StatsTally {
    let mut tally = StatsTally::default();
    stats.run(&Block::first(seed, days, Backend::chosen()), &mut tally);
    tally
}

/// Coins, gap, share, spread, percentiles, and the curve.
fn figures(score: &Score) -> Vec<Estimate> {
    let spread = score.coins_sd.unwrap();
    let firsts = [score.coins_per_day, score.gap_to_best, score.best_machine_share, spread];
    let risk = score.risk.as_ref().unwrap();
    let curve = score.regret_curve.iter().map(|&(_, regret)| regret);
    firsts.into_iter().chain([risk.median_regret, risk.p90_regret]).chain(curve).collect()
}

/// The truth is taken from all the seeds together.
fn assert_intervals_hold(stats: &Stats, days: u64) {
    let tallies = Vec::from_iter((0..SEEDS).map(|seed| tally_of(stats, seed, days)));
    let mut all = StatsTally::default();
    tallies.iter().for_each(|tally| stats.merge(&mut all, tally.clone()));
    let runs = Vec::from_iter(tallies.iter().map(|tally| stats.scores(tally)));
    for (policy, truth) in stats.scores(&all).iter().enumerate() {
        let runs = Vec::from_iter(runs.iter().map(|scores| figures(&scores[policy])));
        for (nth, truth) in figures(truth).iter().enumerate() {
            let misses =
                |run: &&Vec<Estimate>| run[nth].interval.is_some() && !run[nth].covers(truth.value);
            let misses = runs.iter().filter(misses).count() as u64;
            assert!(misses <= SEEDS / 10, "policy {policy}, figure {nth}: {misses} misses");
        }
    }
}

#[test]
fn they_hold_where_a_policy_seldom_goes_wrong() {
    let far_apart = Machines::new(&[1.0], [[0.3], [0.7]]).unwrap();
    let stats = stats_of(far_apart, 120, &["explore-commit", "explore-commit:12", "likelihood"]);
    assert_intervals_hold(&stats, 100);
    assert_intervals_hold(&stats, 8);
}

#[test]
fn they_hold_where_a_rare_prize_or_a_rare_loss_carries_the_mean() {
    let policies = ["random", "epsilon-greedy", "explore-commit:5"];
    let rare_prize = Machines::new(&[1.0, 1000.0], [[0.3, 0.0004], [0.35, 0.0]]).unwrap();
    assert_intervals_hold(&stats_of(rare_prize, 50, &policies), 100);
    let rare_loss = Machines::new(&[1000.0], [[0.9997], [0.9998]]).unwrap();
    assert_intervals_hold(&stats_of(rare_loss, 50, &policies), 100);
}

#[test]
fn they_hold_on_arms_where_the_worst_day_is_not_allowed_for() {
    assert_intervals_hold(&stats_on("gaussian:2xnormal", 400, &["explore-commit", "ucb1"]), 16);
    assert_intervals_hold(&stats_on("gaussian:2xnormal", 20, &["thompson"]), 2);
    assert_intervals_hold(&stats_on("bernoulli:0.8,0.2", 100, &["ucb1:0.5", "random"]), 2);
}

#[test]
fn those_of_a_long_day_still_say_something_if_the_policy_recovers() {
    let stats = stats_on("gaussian:1,0", 10_000, &["ucb1", "explore-commit"]);
    let scores = stats.scores(&tally_of(&stats, 1, 64));
    assert!(scores[0].regret_per_day.margin() < 0.1 * scores[1].regret_per_day.margin());
    assert!(scores[1].regret_per_day.margin() > 10_000.0 / 64.0);
}

#[test]
fn a_regret_that_is_certain_has_no_width() {
    let stats = stats_of(Machines::stand_in(), 100, &["explore-commit:5"]);
    for (pulls, regret) in &stats.scores(&tally_of(&stats, 1, 10))[0].regret_curve {
        assert_eq!(regret.margin() == 0.0, pulls % 10 == 0 && *pulls <= 50, "pull {pulls}");
    }
}

#[test]
fn a_jackpot_that_cannot_be_expected_widens_little() {
    let machines = Machines::new(&[1.0, 1e6], [[0.5, 1e-12], [0.5, 0.0]]).unwrap();
    let stats = stats_of(machines, 100, &["random"]);
    assert!(stats.scores(&tally_of(&stats, 1, 1000))[0].coins_per_day.margin() < 0.35);
}

/// Some days, counted over and over, stand for 100,000.
#[test]
fn a_long_run_on_the_stand_in_is_at_most_a_quarter_wider_than_by_student() {
    const DAYS: u64 = 400;
    let policies = ["random", "ucb1", "explore-commit", "moss", "likelihood"];
    let stats = stats_of(Machines::stand_in(), 1000, &policies);
    let some_days = tally_of(&stats, 1, DAYS);
    let mut tally = StatsTally::default();
    (0..100_000 / DAYS).for_each(|_| stats.merge(&mut tally, some_days.clone()));
    let arcade = stats.arcade();
    let width = |estimate: Estimate| estimate.ends().1 - estimate.ends().0;
    for (policy, evidence) in policies.iter().zip(stats.evidence(&arcade, &tally)) {
        let sums = evidence.tally;
        let students = [&sums.coins, &sums.best_pulls].into_iter().chain(&sums.curve);
        let ours = [evidence.coins(), evidence.best_pulls()].into_iter().flatten();
        for (student, our) in
            students.flat_map(Moments::estimate).zip(ours.chain(evidence.regret_curve()))
        {
            assert!(width(our) <= 1.25 * width(student), "{policy}: {our:?} for {student:?}");
        }
    }
}

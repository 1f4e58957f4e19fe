use crate::assert_agrees;
use tahur::engine::Run;
use tahur::slots::{Machines, Score, Stats, Strategy};

fn scores(machines: Machines, pulls: u32, days: u64, policies: &[&str]) -> Vec<Score> {
    let mut stats = Stats::new(machines, pulls, 50).unwrap();
    for policy in policies {
        stats = stats.strategy(policy.parse().unwrap()).unwrap();
    }
    stats.scores(&Run::new(1).trials(&stats, days))
}

#[test]
fn the_policies_have_their_known_scores() {
    let known = [
        ("random", 765.0),
        ("ucb1", 803.4),
        ("kl-ucb", 858.0),
        ("moss", 862.0),
        ("explore-commit", 904.0),
        ("thompson", 896.0),
        ("epsilon-greedy", 956.0),
        ("learner", 1052.0),
        ("likelihood", 1052.9),
        ("posterior", 1059.0),
    ];
    let scores = scores(Machines::stand_in(), 1000, 1500, &known.map(|(name, _)| name));
    for (score, (_, coins)) in scores.into_iter().zip(known) {
        assert_agrees(score.coins_per_day, coins, 1.0);
        assert_agrees(score.regret_per_day, 1100.0 - coins, 1.0);
    }
}

#[test]
fn bernoulli_regrets_are_those_of_banditlib() {
    let means = [0.1, 0.05, 0.05, 0.05, 0.02, 0.02, 0.02, 0.01, 0.01, 0.01];
    let arms = Machines::new(&[1.0], means.map(|mean| [mean])).unwrap();
    let scores = scores(arms, 10_000, 200, &["ucb1", "thompson", "kl-ucb"]);
    for (score, regret) in scores.into_iter().zip([500.7, 81.3, 110.9]) {
        assert_agrees(score.regret_per_day, regret, 0.8);
    }
}

#[test]
fn the_learner_beats_the_classics_on_tables_that_break_the_statement() {
    for scale in [0.4, 1.0, 2.0] {
        let chances = |row: f64| [0.1 + 0.02 * row, 0.1, 0.12 - 0.015 * row];
        let rows = (0..6).map(|row| chances(row.into()).map(|chance| chance * scale));
        let machines = Machines::new(&[1.0, 2.0, 5.0], rows).unwrap();
        for classic in &scores(machines, 1000, 200, &["learner", "ucb1", "thompson"])[1..] {
            let (least_gap, _) = classic.gap_to_best.interval.unwrap();
            assert!(least_gap > 0.0, "{} at {scale}", classic.policy);
        }
    }
}

#[test]
fn every_policy_copes_with_odd_tables() {
    let tables = [
        vec![[0.0]; 2],
        vec![[1.0]; 3],
        vec![[1.0], [0.0]],
        (0..64).map(|row| [f64::from(row) / 64.0]).collect(),
    ];
    let names: Vec<_> = Strategy::all().map(|strategy| strategy.to_string()).collect();
    for rows in tables {
        let can_play = |name: &&str| *name != "posterior" || rows.len() < 64;
        let policies: Vec<_> = names.iter().map(String::as_str).filter(can_play).collect();
        for (prize, pulls) in [(0.001, 1), (2.0, 90), (1e6, 90)] {
            let most_coins = prize * f64::from(pulls);
            for score in scores(Machines::new(&[prize], &rows).unwrap(), pulls, 12, &policies) {
                assert!((0.0..=most_coins).contains(&score.coins_per_day.value), "{score:?}");
            }
        }
    }
}

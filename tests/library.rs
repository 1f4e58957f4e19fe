//! The library against independent results: a peer, enumeration and published figures.

use rs_poker::core::Rankable;
use std::collections::BTreeSet;
use tahur::engine::{Block, Estimate, Experiment, Run, Stream};
use tahur::{camicia, poker, slots};

/// Whether `truth` is within about four standard errors, and `slack` for its own error.
fn agrees(estimate: Estimate, truth: f64, slack: f64) -> bool {
    let (low, high) = estimate.interval.unwrap();
    (estimate.value - truth).abs() <= high - low + slack
}

#[test]
fn a_users_experiment_runs_on_the_engine() {
    struct Darts;

    impl Experiment for Darts {
        type Tally = u64;

        fn run(&self, block: &Block, hits: &mut u64) {
            let mut stream = block.stream();
            *hits +=
                block.trials().filter(|_| stream.fraction().hypot(stream.fraction()) < 1.0).count()
                    as u64;
        }

        fn merge(&self, total: &mut u64, part: u64) {
            *total += part;
        }
    }
    let hits = Run::new(1).threads(1).trials(&Darts, 1_000_003);
    assert_eq!(hits, Run::new(1).threads(7).trials(&Darts, 1_000_003));
    assert!(agrees(
        Estimate::proportion(hits, 1_000_003).unwrap(),
        std::f64::consts::FRAC_PI_4,
        0.0
    ));
}

#[test]
fn camicia_has_its_known_means() {
    let tally = Run::new(1).trials(&camicia::Stats::random(camicia::Deck::STANDARD), 2_000_000);
    assert!(
        agrees(tally.mean_cards().unwrap(), 254.7, 0.05)
            && agrees(tally.mean_tricks().unwrap(), 35.25, 0.005)
    );
    assert!(agrees(tally.first_player_wins().unwrap(), 0.498, 0.0005));
}

#[test]
fn the_hunts_find_what_enumeration_finds() {
    use camicia::{Loops, Measure, Search, Stats};
    // The last three are too large, or have too many or too few payment cards, for the vector kernel.
    for deck in [
        "2,1,0,0,8",
        "2,2,0,0,16",
        "2,1,1,1,12",
        "3,1,0,0,13",
        "2,0,0,0,64",
        "16,1,0,0,2",
        "0,0,0,0,5",
    ] {
        let deck = deck.parse().unwrap();
        let all = Run::new(0).all(&Stats::all(deck).unwrap());
        let loops = Run::new(0).all(&Loops::from_scratch(deck));
        assert_eq!(loops.deals(), all.loops(), "{deck}");
        assert!(loops.looping_deals().eq(all.looping_deals()), "{deck}");

        let best = |by| {
            Run::new(1)
                .trials(&Search::new(deck).by(by), (all.deals() * 8).min(400_000))
                .longest()
                .next()
                .unwrap()
        };
        assert_eq!(Some(best(Measure::Cards)), all.longest().next(), "{deck}");
        assert_eq!(
            Some(best(Measure::Tricks).tricks),
            all.tricks().last().map(|(tricks, _)| tricks),
            "{deck}"
        );
    }
}

#[test]
fn a_search_lists_the_best_deal_of_each_family_once() {
    let tally = Run::new(1).trials(&camicia::Search::new(camicia::Deck::STANDARD), 300_000);
    let mut last_tricks = BTreeSet::new();
    for game in tally.longest() {
        let family: Vec<_> = game.deal.family().unwrap().collect();
        assert_eq!(
            family.iter().filter(|(member, ..)| member.is_even()).map(|&(_, cards, _)| cards).max(),
            Some(game.cards)
        );
        last_tricks.insert(family.into_iter().find(|&(_, _, tricks)| tricks == 1).unwrap().0);
    }
    assert_eq!(last_tricks.len(), 10);
}

#[test]
fn a_hunt_finds_new_cycles_beside_the_published_ones() {
    let tally = Run::new(1).trials(&camicia::Loops::new(camicia::Deck::STANDARD), 3);
    assert!(tally.cycles().count() > 10 && tally.deals() == tally.looping_deals().count() as u64);
    assert!(tally.looping_deals().all(|deal| deal.is_even() && deal.play().winner().is_none()));
}

#[test]
fn our_own_finds_replay() {
    let rows =
        |file: &'static str| file.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
    let replay = |row: &[&str]| {
        let deal: camicia::Deal = row[row.len() - 1].parse().unwrap();
        let outcome = deal.play();
        assert_eq!(
            [outcome.cards, outcome.tricks].map(|count| count.to_string()),
            row[1..3],
            "{deal}"
        );
        assert_eq!((deal.a().len(), deal.b().len()), (26, 26));
        outcome.period().map(|(cards, tricks)| [cards, tricks].map(|count| count.to_string()))
    };
    assert!(rows(include_str!("../data/found-longest.csv")).all(|row| replay(&row).is_none()));
    assert!(
        rows(include_str!("../data/found-loops.csv"))
            .all(|row| replay(&row).is_some_and(|period| period == row[3..5]))
    );
}

#[test]
fn hands_are_ordered_as_rs_poker_orders_them() {
    let (mut deck, mut stream) = (Vec::from_iter(poker::CardSet::DECK.iter()), Stream::new(1));
    let mut ranked: Vec<_> = (0..300_000)
        .map(|trial| {
            stream.shuffle(&mut deck);
            let cards = &deck[..5 + trial % 3];
            let theirs: Vec<_> = cards
                .iter()
                .map(|card| rs_poker::core::Card::try_from(&card.to_string()[..]).unwrap())
                .collect();
            (poker::Hand::new(cards).unwrap().strength(poker::Rules::Standard), theirs.rank())
        })
        .collect();
    ranked.sort_by_key(|&(ours, _)| ours);
    assert!(ranked.windows(2).all(|pair| pair[0].0.cmp(&pair[1].0) == pair[0].1.cmp(&pair[1].1)));
}

#[test]
fn sampled_poker_frequencies_agree_with_the_counts() {
    for (rules, straights) in [(poker::Rules::Standard, 10_200), (poker::Rules::Jutge, 9180)] {
        let counts = Run::new(0).all(&poker::Count::new(5, rules).unwrap());
        assert_eq!(counts.hands(poker::Category::Straight), straights);
        let sample = Run::new(1).trials(&poker::Stats::new(10, rules).unwrap(), 2_000_000);
        for category in poker::Category::ALL {
            assert!(
                agrees(
                    sample.frequency(category).unwrap(),
                    counts.hands(category) as f64 / 2_598_960.0,
                    0.0
                ),
                "{category}"
            );
        }
    }
}

fn scores(machines: slots::Machines, pulls: u32, days: u64, names: &[&str]) -> Vec<slots::Score> {
    let stats = slots::Stats::new(machines, pulls, 50).unwrap();
    let stats =
        names.iter().fold(stats, |stats, name| stats.strategy(name.parse().unwrap()).unwrap());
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
    for (score, (name, coins)) in
        scores(slots::Machines::stand_in(), 1000, 1500, &known.map(|(name, _)| name))
            .into_iter()
            .zip(known)
    {
        assert!(
            agrees(score.regret_per_day, 1100.0 - coins, 1.0)
                && agrees(score.coins_per_day, coins, 1.0),
            "{name}: {:?}",
            score.coins_per_day
        );
    }
}

#[test]
fn bernoulli_regrets_are_those_of_banditlib() {
    let arms = slots::Machines::new(
        &[1.0],
        [0.1, 0.05, 0.05, 0.05, 0.02, 0.02, 0.02, 0.01, 0.01, 0.01].map(|chance| [chance]),
    )
    .unwrap();
    for (score, regret) in scores(arms, 10_000, 200, &["ucb1", "thompson", "kl-ucb"])
        .into_iter()
        .zip([500.7, 81.3, 110.9])
    {
        assert!(
            agrees(score.regret_per_day, regret, 0.8),
            "{}: {:?}",
            score.policy,
            score.regret_per_day
        );
    }
}

#[test]
fn the_learner_beats_the_classics_on_tables_that_break_the_statement() {
    for scale in [0.4, 1.0, 2.0] {
        let rows = (0..6).map(|row| {
            [0.1 + 0.02 * f64::from(row), 0.1, 0.12 - 0.015 * f64::from(row)]
                .map(|chance| chance * scale)
        });
        let scores = scores(
            slots::Machines::new(&[1.0, 2.0, 5.0], rows).unwrap(),
            1000,
            200,
            &["learner", "ucb1", "thompson"],
        );
        assert!(
            scores[1..].iter().all(|score| score.gap_to_best.interval.unwrap().0 > 0.0),
            "{scale}"
        );
    }
}

#[test]
fn every_policy_copes_with_odd_tables() {
    let tables = [
        vec![vec![0.0]; 2],
        vec![vec![1.0]; 3],
        vec![vec![1.0], vec![0.0]],
        (0..64).map(|row| vec![f64::from(row) / 64.0]).collect(),
    ];
    for (rows, prize, pulls) in
        tables.iter().flat_map(|rows| [(rows, 0.001, 1), (rows, 2.0, 90), (rows, 1e6, 90)])
    {
        let names: Vec<_> = slots::Strategy::all()
            .map(|strategy| strategy.to_string())
            .filter(|name| name != "posterior" || rows.len() < 64)
            .collect();
        for score in scores(
            slots::Machines::new(&[prize], rows).unwrap(),
            pulls,
            12,
            &Vec::from_iter(names.iter().map(String::as_str)),
        ) {
            assert!(
                (0.0..=prize * f64::from(pulls)).contains(&score.coins_per_day.value),
                "{score:?}"
            );
        }
    }
}

//! Slots through the library's documented items.

use tahur::engine::{Experiment, Run, Stream};
use tahur::slots::{Arms, Machines, Policy, Prize, Setting, Stats, StatsTally, Strategy};

/// The record of a day, and a rule that chooses from it with nothing else remembered.
struct Textbook {
    rule: Rule,
    largest: f64,
    pulls: Vec<f64>,
    coins: Vec<f64>,
    /// Those of Exp3.
    weights: Vec<f64>,
}

#[derive(Clone, Copy)]
enum Rule {
    Softmax(f64),
    Exp3(f64),
}

impl Textbook {
    fn new(rule: Rule, setting: &Setting) -> Self {
        let zeros = vec![0.0; setting.machines()];
        let largest = *setting.prizes().last().unwrap();
        Self { rule, largest, pulls: zeros.clone(), coins: zeros.clone(), weights: zeros }
    }
}

/// An index, drawn in proportion to its weight.
fn draw(weights: &[f64], stream: &mut Stream) -> usize {
    let mut left = stream.fraction() * weights.iter().sum::<f64>();
    let is_reached = |weight: &f64| {
        left -= weight;
        left < 0.0
    };
    weights.iter().position(is_reached).unwrap()
}

impl Policy for Textbook {
    fn start_day(&mut self) {
        self.pulls.fill(0.0);
        self.coins.fill(0.0);
        self.weights.fill(1.0);
    }

    fn choose(&mut self, stream: &mut Stream) -> usize {
        let machines = self.pulls.len();
        let untried = self.pulls.iter().position(|&pulls| pulls == 0.0);
        let means = self.coins.iter().zip(&self.pulls).map(|(coins, pulls)| coins / pulls);
        let highest = means.clone().fold(0.0, f64::max);
        match self.rule {
            Rule::Softmax(temperature) => untried.unwrap_or_else(|| {
                let weight = |mean: f64| ((mean - highest) / self.largest / temperature).exp();
                draw(&Vec::from_iter(means.map(weight)), stream)
            }),
            Rule::Exp3(gamma) if stream.fraction() < gamma => {
                stream.below(machines as u64) as usize
            }
            Rule::Exp3(_) => draw(&self.weights, stream),
        }
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        self.pulls[machine] += 1.0;
        self.coins[machine] += prize.coins();
        if let Rule::Exp3(gamma) = self.rule {
            let machines = self.weights.len() as f64;
            let total: f64 = self.weights.iter().sum();
            let chance = (1.0 - gamma) * self.weights[machine] / total + gamma / machines;
            let estimate = prize.coins() / self.largest / chance;
            self.weights[machine] *= (gamma * estimate / machines).exp();
            for weight in &mut self.weights {
                *weight /= total;
            }
        }
    }
}

#[test]
fn softmax_and_exp3_choose_as_their_definitions_say() {
    let bernoulli = Machines::new(&[1.0], [[0.9], [0.6], [0.85]]).unwrap();
    for (machines, pulls, days) in [(Machines::stand_in(), 500, 30), (bernoulli, 8000, 3)] {
        for (strategy, rule) in [
            (Strategy::softmax(0.05), Rule::Softmax(0.05)),
            (Strategy::softmax(0.0005), Rule::Softmax(0.0005)),
            (Strategy::exp3(0.05), Rule::Exp3(0.05)),
            (Strategy::exp3(0.6), Rule::Exp3(0.6)),
            (Strategy::exp3(1.0), Rule::Exp3(1.0)),
        ] {
            let stats = Stats::new(machines.clone(), pulls, 1).unwrap();
            let stats = stats.strategy(strategy.unwrap()).unwrap();
            let stats = stats.policy("textbook", move |it| Textbook::new(rule, it)).unwrap();
            let scores = stats.scores(&Run::new(1).trials(&stats, days));
            assert_eq!(scores[0].regret_curve, scores[1].regret_curve, "{}", scores[0].policy);
            assert_eq!(scores[0].coins_per_day, scores[1].coins_per_day);
        }
    }
}

/// UCB1-Tuned or the gradient bandit, straight from its definition and in double precision.
struct Defined {
    /// That of the gradient bandit.
    step: Option<f64>,
    scale: f64,
    /// Today's, for each machine.
    rewards: Vec<Vec<f64>>,
    preferences: Vec<f64>,
}

fn mean_of<'a>(values: impl IntoIterator<Item = &'a f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, n), x| (sum + x, n + 1.0));
    sum / count
}

impl Defined {
    fn new(step: Option<f64>, setting: &Setting) -> Self {
        let (scale, machines) = (*setting.prizes().last().unwrap(), setting.machines());
        Self { step, scale, rewards: vec![Vec::new(); machines], preferences: vec![0.0; machines] }
    }

    fn chances(&self) -> Vec<f64> {
        let total: f64 = self.preferences.iter().map(|preference| preference.exp()).sum();
        self.preferences.iter().map(|preference| preference.exp() / total).collect()
    }

    fn tuned_index(&self, machine: usize) -> f64 {
        let own = &self.rewards[machine];
        if own.is_empty() {
            return f64::INFINITY;
        }
        let pulls: usize = self.rewards.iter().map(Vec::len).sum();
        let ratio = (pulls.max(2) as f64).ln() / own.len() as f64;
        let mean = mean_of(own);
        let variance = mean_of(&Vec::from_iter(own.iter().map(|it| (it - mean).powi(2))));
        mean + (ratio * (variance + (2.0 * ratio).sqrt()).min(0.25)).sqrt()
    }
}

impl Policy for Defined {
    fn start_day(&mut self) {
        self.rewards.iter_mut().for_each(Vec::clear);
        self.preferences.fill(0.0);
    }

    fn choose(&mut self, stream: &mut Stream) -> usize {
        if self.step.is_some() {
            return draw(&self.chances(), stream);
        }
        let by_index = |a: &usize, b: &usize| self.tuned_index(*a).total_cmp(&self.tuned_index(*b));
        (0..self.rewards.len()).rev().max_by(by_index).unwrap()
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        let reward = prize.coins() / self.scale;
        self.rewards[machine].push(reward);
        let Some(step) = self.step else { return };
        let change = step * (reward - mean_of(self.rewards.iter().flatten()));
        for (other, chance) in self.chances().into_iter().enumerate() {
            self.preferences[other] += change * (f64::from(other == machine) - chance);
        }
    }
}

#[test]
fn ucb_tuned_chooses_as_its_definition_says() {
    let machines = Machines::new(&[3.0, 4.0], [[0.9, 0.1], [0.95, 0.0], [0.5, 0.2]]).unwrap();
    let stats = Stats::new(machines, 1200, 1).unwrap().strategy(Strategy::UCB_TUNED).unwrap();
    let stats = stats.policy("defined", |setting| Defined::new(None, setting)).unwrap();
    let scores = stats.scores(&Run::new(1).trials(&stats, 5));
    assert_eq!(scores[0].regret_per_day.value, scores[1].regret_per_day.value);
    assert_eq!(scores[0].best_machine_curve, scores[1].best_machine_curve);
}

/// The two draw their machines from different numbers, so they agree only on average. A policy of
/// one's own that scales by the largest prize counts Gaussian rewards in standard deviations.
#[test]
fn the_gradient_bandit_does_as_well_as_its_definition_on_gaussian_arms() {
    let arms = "gaussian:-20,2x-25".parse::<Arms>().unwrap().with_sd(5.0).unwrap();
    let stats = Stats::on_arms(arms, 20, 1).unwrap();
    let stats = stats.strategy(Strategy::gradient(0.4).unwrap()).unwrap();
    let stats = stats.policy("defined", |setting| Defined::new(Some(0.4), setting)).unwrap();
    let scores = stats.scores(&Run::new(1).trials(&stats, 10_000));
    let [ours, defined] = [0, 1].map(|nth| scores[nth].regret_per_day.value);
    assert!((ours - defined).abs() < 0.6 && ours < 50.0, "{ours} for {defined}");
}

#[test]
fn gaussian_rewards_have_their_mean_and_their_sd() {
    let arms = "gaussian:2x-3.25".parse::<Arms>().unwrap().with_sd(0.5).unwrap();
    let stats = Stats::on_arms(arms, 100, 1).unwrap().strategy(Strategy::RANDOM).unwrap();
    let score = &stats.scores(&Run::new(1).trials(&stats, 10_000))[0];
    assert!((score.coins_per_day.value + 325.0).abs() < 0.15, "{}", score.coins_per_day);
    assert!((score.coins_sd.unwrap().value - 5.0).abs() < 0.1);
}

/// Once both machines are tried, only exploring pulls the one that never pays, half of the time.
#[test]
fn epsilon_decay_explores_as_often_as_its_definition_says() {
    let machines = Machines::new(&[1.0], [[1.0], [0.0]]).unwrap();
    let stats = Stats::new(machines, 400, 1).unwrap();
    let stats = stats.strategy(Strategy::epsilon_decay(10.0).unwrap()).unwrap();
    let regret = stats.scores(&Run::new(1).trials(&stats, 20_000))[0].regret_per_day;
    let expected: f64 = (1..=400).map(|t| (20.0 / f64::from(t)).min(1.0) / 2.0).sum();
    assert!((regret.value - expected).abs() < 0.15, "{regret} for {expected}");
}

fn stats_of(names: &str, pulls: u32) -> Stats {
    let mut stats = Stats::new(Machines::stand_in(), pulls, 50).unwrap();
    for name in names.split(',') {
        stats = stats.strategy(name.parse().unwrap()).unwrap();
    }
    stats
}

#[test]
fn a_built_strategy_is_the_one_that_its_name_gives() {
    let constants = [
        Strategy::RANDOM,
        Strategy::MOSS,
        Strategy::KL_UCB,
        Strategy::UCB_TUNED,
        Strategy::THOMPSON,
        Strategy::LIKELIHOOD,
        Strategy::POSTERIOR,
        Strategy::LEARNER,
    ];
    for strategy in constants {
        assert_eq!(strategy.to_string().parse(), Ok(strategy));
    }
    assert_eq!(Strategy::ucb1(0.5), "ucb1:0.5".parse());
    assert_eq!(Strategy::explore_commit(7).unwrap().to_string(), "explore-commit:7");
    assert!(Strategy::epsilon_greedy(f64::NAN).is_err() && Strategy::explore_commit(0).is_err());
    assert_eq!(Strategy::all().count(), 10);
}

#[test]
fn a_run_goes_on_until_every_policy_has_the_precision() {
    let stats = stats_of("random,epsilon-greedy", 100);
    let tally = Run::new(1).until(&stats, 0.3);
    let margins = stats.scores(&tally).into_iter().map(|score| score.coins_per_day.margin());
    assert!((0.15..=0.3).contains(&margins.fold(0.0, f64::max)));
    assert!(tally.days() > 2 * stats.block_size());

    let one_season = stats_of("learner", 10);
    assert_eq!(one_season.margin(&Run::new(1).trials(&one_season, 9)), Some(f64::INFINITY));
}

#[test]
fn blocks_fill_the_lanes_and_hold_whole_seasons() {
    for names in ["random,ucb1,likelihood", "thompson", "moss,ucb1", "posterior,exp3:0.1"] {
        for (pulls, lanes) in [(7, 64), (1000, 64), (1_000_000, 16)] {
            assert_eq!(stats_of(names, pulls).block_size() % lanes, 0, "{names}");
        }
    }
    assert_eq!(stats_of("learner", 1000).block_size(), 50);
    assert_eq!(stats_of("kl-ucb,learner", 1000).block_size(), 100);
}

/// The tally counts in units of two coins if only x2 is a prize, and of one if x5 is too.
#[test]
fn a_stored_comparison_keeps_prizes_that_nobody_pays() {
    let table = r#"{"prizes":[2.0,5.0],"chances":[[0.9,0.0],[0.8,0.0]]}"#;
    let stored = format!(r#"{{"policies":["ucb1"],"machines":{table},"pulls":20,"season":50}}"#);
    let stats: Stats = serde_json::from_str(&stored).unwrap();
    assert_eq!(serde_json::to_string(&stats).unwrap(), stored);

    let without = Machines::new(&[2.0], [[0.9], [0.8]]).unwrap();
    assert_eq!(serde_json::from_str::<Machines>(table).unwrap(), without);
}

#[test]
fn a_tally_of_which_only_some_days_have_details_gives_none() {
    let stats = stats_of("ucb1", 20);
    let mut stored = serde_json::to_value(Run::new(1).trials(&stats, 9)).unwrap();
    stored["policies"][0].as_object_mut().unwrap().remove("details").unwrap();
    let mut tally: StatsTally = serde_json::from_value(stored).unwrap();
    for days in [9, 14] {
        assert_eq!(stats.check(&tally, days), Ok(()));
        let score = &stats.scores(&tally)[0];
        assert!(score.risk.is_none() && score.best_machine_curve.is_empty());
        stats.merge(&mut tally, Run::new(2).trials(&stats, 5));
    }
}

#[test]
fn what_is_read_back_is_checked() {
    let stats = stats_of("ucb1,moss", 20);
    let stored = serde_json::to_string(&stats).unwrap();
    assert!(serde_json::from_str::<Stats>(&stored).is_ok());
    for (good, bad) in [
        ("\"pulls\":20", "\"pulls\":0"),
        ("\"season\":50", "\"season\":0"),
        ("moss", "ucb1"),
        ("moss", "exp3"),
        ("[0.3,", "[1.3,"),
    ] {
        assert!(serde_json::from_str::<Stats>(&stored.replace(good, bad)).is_err(), "{bad}");
    }

    let tally = Run::new(1).trials(&stats, 9);
    assert_eq!(stats.check(&tally, 9), Ok(()));
    let stored = serde_json::to_string(&tally).unwrap();
    for (good, bad) in [("\"samples\":9", "\"samples\":0"), ("\"x\":", "\"x\":9")] {
        let damaged: StatsTally = serde_json::from_str(&stored.replacen(good, bad, 1)).unwrap();
        assert!(stats.check(&damaged, 9).is_err(), "{bad}");
    }
}

//! The report of a comparison of policies.

mod charts;
mod each;
mod machines;

#[cfg(feature = "cli")]
pub(crate) use machines::describe;

use super::model::{Report, Reportable};
use super::table::{Cell, Figure, Table};
use crate::engine::Estimate;
use crate::engine::stats::digits::short;
use crate::engine::stats::thousands;
use crate::slots::{Machines, Score, Stats, StatsTally, Strategy};

/// A figure that each policy has.
struct Metric {
    name: &'static str,
    heading: &'static str,
    of: fn(&Score) -> Option<Figure>,
}

const COINS: Metric = Metric {
    name: "coins_per_day",
    heading: "coins a day",
    of: |score| Some(Figure::Real(score.coins_per_day)),
};
const REGRET: Metric = Metric {
    name: "regret_per_day",
    heading: "regret a day",
    of: |score| Some(Figure::Real(score.regret_per_day)),
};
const BEST_SHARE: Metric = Metric {
    name: "best_machine_share",
    heading: "on best machine",
    of: |score| Some(Figure::Share(score.best_machine_share)),
};
const POINTS: Metric = Metric {
    name: "judge_points",
    heading: "judge points",
    of: |score| score.judge_points.map(Figure::Real),
};
const SPREAD: Metric = Metric {
    name: "coins_sd",
    heading: "daily spread",
    of: |score| score.coins_sd.map(Figure::Real),
};
const GAP: Metric = Metric {
    name: "gap_to_best",
    heading: "gap to best",
    of: |score| Some(Figure::Real(score.gap_to_best)),
};
const MEDIAN: Metric = Metric {
    name: "median_regret",
    heading: "median regret",
    of: |score| Some(Figure::Real(score.risk.as_ref()?.median_regret)),
};
const P90: Metric = Metric {
    name: "p90_regret",
    heading: "90% of days within",
    of: |score| Some(Figure::Real(score.risk.as_ref()?.p90_regret)),
};
const P99: Metric = Metric {
    name: "p99_regret",
    heading: "99% of days within",
    of: |score| Some(Figure::Real(score.risk.as_ref()?.p99_regret)),
};
const WORST: Metric = Metric {
    name: "max_regret",
    heading: "worst day",
    of: |score| Some(Figure::Real(Estimate::exact(score.risk.as_ref()?.max_regret))),
};

impl Reportable for Stats {
    const MAIN_METRICS: &'static [&'static str] = &[COINS.name, REGRET.name, BEST_SHARE.name];

    fn report<'a>(&'a self, tally: &'a StatsTally) -> Report<'a> {
        let mut report = Report::new("Slots: policies compared");
        label_setting(&mut report, self, tally);

        let mut scores = self.scores(tally);
        for score in &scores {
            report.measure(&score.policy, "days", Figure::Count(tally.days()));
            for metric in [COINS, REGRET, BEST_SHARE, POINTS, SPREAD, GAP] {
                report.measure(&score.policy, metric.name, (metric.of)(score));
            }
        }
        // Scripts may count on the rows above coming first.
        for score in &scores {
            for metric in [MEDIAN, P90, P99, WORST] {
                report.measure(&score.policy, metric.name, (metric.of)(score));
            }
        }
        let lai_robbins = self.lai_robbins().map(Estimate::exact);
        report.measure("all", "lai_robbins", lai_robbins.map(Figure::Real));
        report.file(regret_file(&scores));

        scores.sort_by(|a, b| b.coins_per_day.value.total_cmp(&a.coins_per_day.value));
        report.show(by_policy("Ranking", &[COINS, GAP], &scores));
        report.show(by_policy("Choices", &[REGRET, BEST_SHARE], &scores));
        if scores.iter().all(|score| score.risk.is_some()) {
            report.show(by_policy("The regret of usual days", &[MEDIAN, P90], &scores));
            report.show(by_policy("The regret of bad days", &[P99, WORST], &scores));
        }
        report.show(if self.bandit.table().is_some_and(Machines::is_stand_in) {
            by_policy("Points and spread", &[POINTS, SPREAD], &scores)
        } else {
            by_policy("Spread", &[SPREAD], &scores)
        });
        machines::show(&mut report, &self.bandit);
        report.plot(move || charts::charts(self, &scores));
        report
    }
}

fn label_setting(report: &mut Report, stats: &Stats, tally: &StatsTally) {
    report.label("machines", machines::describe_any(&stats.bandit));
    if stats.bandit.table().is_some() {
        report.label("table known to", told_the_table(stats));
    }
    if let Some(constant) = stats.lai_robbins() {
        report.label("Lai–Robbins bound", format!("{} ln t", short(constant)));
        report.explain(
            "Lai–Robbins bound",
            "As the pulls t grow, no policy that is good on all such machines has less regret. It is \
             a limit: on days of any given length a policy may be well below it.",
        );
    }
    report.label("pulls a day", thousands(stats.pulls));
    if stats.has_seasons() {
        let is_one_season = tally.days() <= stats.season;
        let caveat = if is_one_season { "; one season gives the learner no interval" } else { "" };
        report.label("season", format!("{} days{caveat}", thousands(stats.season)));
    }
}

fn told_the_table(stats: &Stats) -> String {
    let strategies = stats.entrants.iter().filter_map(|entrant| entrant.strategy());
    let told: Vec<_> = strategies.filter(|it| it.needs_table()).map(Strategy::to_string).collect();
    let is_all_built_in = stats.entrants.iter().all(|entrant| entrant.strategy().is_some());
    match &told[..] {
        [] if is_all_built_in => "no policy".into(),
        [] => "no built-in policy".into(),
        names => format!("{}, but not which machine is which", names.join(" and ")),
    }
}

fn regret_file<'a>(scores: &[Score]) -> Table<'a> {
    let mut rows = Vec::new();
    for score in scores {
        for (mark, &(pull, regret)) in score.regret_curve.iter().enumerate() {
            let regret = Figure::Real(regret);
            let [low, high] = regret.ends().map_or([Cell::EMPTY; 2], |ends| ends.map(Cell::from));
            let on_best = score.best_machine_curve.get(mark);
            let share = on_best.map(|&(_, share)| Figure::Share(Estimate::exact(share)));
            let (policy, pull) = (score.policy.as_str(), u64::from(pull));
            rows.push(vec![policy.into(), pull.into(), regret.into(), low, high, share.into()]);
        }
    }
    Table::new(
        "regret",
        ["policy", "pull", "regret", "ci_low", "ci_high", "best_machine_share"],
        rows,
    )
}

/// Two figures with lopsided intervals are all that fit beside a name in 80 columns.
fn by_policy<'a>(heading: &str, metrics: &[Metric], scores: &[Score]) -> Table<'a> {
    let columns = ["policy"].into_iter().chain(metrics.iter().map(|metric| metric.heading));
    let row = |score: &Score| {
        let figures = metrics.iter().map(|metric| (metric.of)(score).into());
        [score.policy.as_str().into()].into_iter().chain(figures).collect()
    };
    Table::new(heading, columns, scores.iter().map(row))
}

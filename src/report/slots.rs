//! The report of a comparison of policies.

use super::chart::{Curve, Curves, Plot, Scale, Series, Stroke};
use super::{Cell, Chart, Figure, Report, Reportable, Table};
use crate::engine::Estimate;
use crate::engine::stats::thousands;
use crate::slots::{Machines, Score, Stats, StatsTally};

impl Reportable for Stats {
    const MAIN_METRICS: &'static [&'static str] = &["coins_per_day", "regret_per_day"];

    fn report<'a>(&'a self, tally: &'a StatsTally) -> Report<'a> {
        let mut report = Report::new("Slots: policies compared");
        report.label("machines", describe(&self.machines));
        report.label("pulls a day", thousands(self.pulls()));
        if self.has_seasons() {
            let is_one_season = tally.days() <= self.season;
            let caveat =
                if is_one_season { "; one season gives the learner no interval" } else { "" };
            report.label("season", format!("{} days{caveat}", thousands(self.season)));
        }
        let mut scores = self.scores(tally);
        for score in &scores {
            report.measure(&score.policy, "days", Figure::Count(tally.days()));
            for (metric, figure) in metrics(score) {
                report.measure(&score.policy, metric, figure);
            }
        }
        report.file(regret_file(&scores));

        scores.sort_by(|a, b| b.coins_per_day.value.total_cmp(&a.coins_per_day.value));
        report.show(ranking(&scores));
        report.plot(move || [regret_chart(&scores), coins_chart(&scores)]);
        report
    }
}

/// A table of machines in words.
pub(crate) fn describe(machines: &Machines) -> String {
    let is_stand_in = *machines == Machines::stand_in();
    let note = if is_stand_in { " (the stand-in table: the problem's own is lost)" } else { "" };
    let (best, _) = machines.benchmarks();
    format!("{}, with a best mean of {best:.4}{note}", machines.means().len())
}

fn metrics(score: &Score) -> [(&'static str, Option<Figure>); 6] {
    [
        ("coins_per_day", Some(Figure::Real(score.coins_per_day))),
        ("regret_per_day", Some(Figure::Real(score.regret_per_day))),
        ("best_machine_share", Some(Figure::Share(score.best_machine_share))),
        ("judge_points", score.judge_points.map(Figure::Real)),
        ("coins_sd", score.coins_sd.map(Figure::Real)),
        ("gap_to_best", Some(Figure::Real(score.gap_to_best))),
    ]
}

fn regret_file<'a>(scores: &[Score]) -> Table<'a> {
    let mut rows = Vec::new();
    for score in scores {
        for &(pull, regret) in &score.regret_curve {
            let regret = Figure::Real(regret);
            let [low, high] = regret.ends().map_or([Cell::EMPTY; 2], |ends| ends.map(Cell::from));
            rows.push(vec![
                score.policy.as_str().into(),
                u64::from(pull).into(),
                regret.into(),
                low,
                high,
            ]);
        }
    }
    Table::new("regret", ["policy", "pull", "regret", "ci_low", "ci_high"], rows)
}

fn ranking<'a>(ranked: &[Score]) -> Table<'a> {
    let columns = [
        "policy",
        "coins a day",
        "regret a day",
        "on best machine",
        "judge points",
        "daily spread",
        "gap to best",
    ];
    let row = |score: &Score| {
        let figures = metrics(score).map(|(_, figure)| figure.into());
        [score.policy.as_str().into()].into_iter().chain(figures).collect()
    };
    Table::new("Ranking", columns, ranked.iter().map(row))
}

fn regret_chart(ranked: &[Score]) -> Chart {
    let curve = |score: &Score| {
        let mut points = vec![(0.0, Estimate::exact(0.0))];
        points.extend(score.regret_curve.iter().map(|&(pull, regret)| (pull.into(), regret)));
        Curve { name: score.policy.clone(), points, stroke: Stroke::Line }
    };
    let curves = ranked.iter().rev().map(curve).collect();
    Chart::new(
        "regret",
        "Regret through the day",
        Plot::Curves(Curves { curves, ..Curves::default() }),
    )
    .axes("pulls", "regret (coins)")
}

fn coins_chart(ranked: &[Score]) -> Chart {
    let names = ranked.iter().map(|score| score.policy.clone()).collect();
    let values = ranked.iter().map(|score| Some(score.coins_per_day)).collect();
    let series = vec![Series { name: "coins a day".into(), values }];
    Chart::new("coins", "Coins a day", Plot::Points { names, series, x_scale: Scale::Linear })
        .axes("coins a day", "policy")
}

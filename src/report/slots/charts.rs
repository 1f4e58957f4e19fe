//! The charts of a comparison of policies.

use crate::engine::Estimate;
use crate::engine::stats::digits::short;
use crate::report::chart::{Chart, Curve, Curves, Plot, Scale, Series, Stroke};
use crate::slots::{Score, Spacing, Stats};

/// The most curves in a chart, beyond which they could not be told apart.
const CURVES_IN_A_CHART: usize = 16;
/// Bands and the bound end at this many times the highest regret. They may reach far higher, and
/// would flatten the curves.
const HEADROOM: f64 = 1.5;
/// If one policy's regrets are so many times another's, the tails are drawn on a logarithmic axis.
const FAR_APART: f64 = 10.0;

/// `ranked` has the best policy first.
pub(super) fn charts(stats: &Stats, ranked: &[Score]) -> Vec<Chart> {
    let pulls_scale = match stats.spacing {
        Spacing::Linear => Scale::Linear,
        Spacing::Log => Scale::Logarithmic,
    };
    let mut charts = Vec::new();
    for (nth, scores) in ranked.chunks(CURVES_IN_A_CHART).enumerate() {
        let mut add = |name: &str, title: &str, [x, y]: [&str; 2], curves: Curves| {
            let (name, title) = match nth * CURVES_IN_A_CHART + 1 {
                1 => (name.into(), title.into()),
                place => (format!("{name}-{}", nth + 1), format!("{title}, from place {place} on")),
            };
            if !curves.curves.is_empty() {
                charts.push(Chart::new(&name, &title, Plot::Curves(curves)).axes(x, y));
            }
        };
        let regrets = regrets(scores, pulls_scale, stats.lai_robbins());
        add("regret", "Regret through the day", ["pulls", "regret (coins)"], regrets);
        let shares = best_machine_shares(scores, pulls_scale);
        add("best-machine", "Days on the best machine", ["pull", "% of days"], shares);
        let axes = ["a day's regret (coins)", "share of days with as much or more"];
        add("tail", "The worst days", axes, tails(scores));
    }
    charts.push(coins_chart(ranked));
    charts
}

/// The worst comes first, so that the legend reads as the regrets do, from the top down. Every chart
/// has this order, and so gives a policy the same colour.
fn a_curve_each(ranked: &[Score], points: impl Fn(&Score) -> Vec<(f64, Estimate)>) -> Vec<Curve> {
    let curve = |score: &Score| Curve {
        name: score.policy.clone(),
        points: points(score),
        stroke: Stroke::Line,
    };
    ranked.iter().rev().map(curve).filter(|curve| !curve.points.is_empty()).collect()
}

/// On a logarithmic scale the bound of Lai and Robbins is a straight line.
fn regrets(ranked: &[Score], x_scale: Scale, lai_robbins: Option<f64>) -> Curves {
    let highest = ranked.iter().map(|score| score.regret_per_day.value).fold(0.0, f64::max);
    let top = HEADROOM * highest;
    let mut curves = a_curve_each(ranked, |score| {
        let start = (x_scale == Scale::Linear).then_some((0, Estimate::exact(0.0)));
        let points = start.iter().chain(&score.regret_curve);
        points.map(|&(pull, regret)| (pull.into(), regret.map(|end| end.min(top)))).collect()
    });
    if x_scale == Scale::Logarithmic
        && let Some(constant) = lai_robbins.filter(|&constant| constant > 0.0)
        && let Some(&(pulls, _)) = ranked[0].regret_curve.last()
    {
        let end = libm::log(pulls.into()).min(top / constant);
        let name = format!("Lai–Robbins: {} ln t", short(constant));
        let line = Curve::exact(name, [(1.0, 0.0), (libm::exp(end), constant * end)]);
        curves.push(Curve { stroke: Stroke::Dashes, ..line });
    }
    Curves { curves, x_scale, ..Curves::default() }
}

fn best_machine_shares(ranked: &[Score], x_scale: Scale) -> Curves {
    let point = |&(pull, share): &(u32, f64)| (pull.into(), Estimate::exact(100.0 * share));
    let curves = a_curve_each(ranked, |score| score.best_machine_curve.iter().map(point).collect());
    Curves { curves, x_scale, ..Curves::default() }
}

fn tails(ranked: &[Score]) -> Curves {
    let medians = || ranked.iter().flat_map(|score| &score.risk).map(|it| it.median_regret.value);
    let (least, most) = (medians().fold(f64::MAX, f64::min), medians().fold(0.0, f64::max));
    let are_far_apart = least > 0.0 && most > FAR_APART * least;
    let x_scale = if are_far_apart { Scale::Logarithmic } else { Scale::Linear };
    let curves = a_curve_each(ranked, |score| {
        let tail = score.risk.iter().flat_map(|risk| &risk.tail);
        let shown = tail.filter(|&&(regret, _)| regret > 0.0 || !are_far_apart);
        shown.map(|&(regret, share)| (regret, Estimate::exact(share))).collect()
    });
    Curves { curves, x_scale, y_scale: Scale::Logarithmic, ..Curves::default() }
}

fn coins_chart(ranked: &[Score]) -> Chart {
    let heading = super::COINS.heading;
    let names = ranked.iter().map(|score| score.policy.clone()).collect();
    let values = ranked.iter().map(|score| Some(score.coins_per_day)).collect();
    let series = vec![Series { name: heading.into(), values }];
    Chart::new("coins", "Coins a day", Plot::Points { names, series, x_scale: Scale::Linear })
        .axes(heading, "policy")
}

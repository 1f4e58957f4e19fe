//! A player's equity by flop: how it is spread, and the best and the worst flops.

use super::{best_first, narrow_list};
use crate::engine::Estimate;
use crate::engine::stats::digits::{fixed, short, thousands};
use crate::poker::HandEquity;
use crate::report::chart::{Bucket, Plot};
use crate::report::{Cell, Chart, Figure, Report, Table};

/// The flops that are listed at each end.
const EXTREMES: usize = 10;
/// The most bands of equity in the table and in the plot.
const BANDS_LISTED: u64 = 20;
const BANDS_PLOTTED: u64 = 50;
/// The characters of the longest bar in the table.
const LONGEST_BAR: f64 = 24.0;
/// The mean margin of a flop's equity at which chance starts to show in the histogram.
const NOISY_MARGIN: f64 = 0.02;

pub(super) fn add(report: &mut Report, player: usize, pools_suits: bool, flops: Vec<HandEquity>) {
    let count = thousands(flops.len());
    let kinds = if pools_suits { ", each for all that differ from it only in suits" } else { "" };
    report.label("flops", format!("{count}{kinds}"));
    let margin: f64 = flops.iter().map(|flop| flop.equity.margin() * flop.share.value).sum();
    if margin > NOISY_MARGIN {
        report.warn(format!(
            "a flop's equity is known only to about ±{}%, so chance widens the histogram and picks \
             the best and the worst; give more --trials, or --exact",
            fixed(100.0 * margin, 0)
        ));
    }

    show_extremes(report, player, &flops);

    let weighted = Vec::from_iter(flops.iter().map(percent_and_weight));
    let is_sampled = flops.iter().any(|flop| flop.share.interval.is_some());
    let caveat = if is_sampled { ", blurred by sampling" } else { "" };
    let title = format!("Player {player}'s equity over the flops{caveat}");
    report.show(bands(&title, &Bucket::cover(&weighted, BANDS_LISTED), is_sampled));
    report.plot(move || {
        let mut buckets = Bucket::cover(&weighted, BANDS_PLOTTED);
        buckets.iter_mut().for_each(|bucket| bucket.height *= 100.0);
        [Chart::new("flops", &title, Plot::Histogram(buckets))
            .axes("equity (%)", "share of the deals (%)")]
    });
}

fn show_extremes(report: &mut Report, player: usize, flops: &[HandEquity]) {
    let different = Vec::from_iter(best_first(flops).chunk_by(are_alike).map(as_one));
    let mut ranked = Vec::from_iter(&different);
    let mut show = |heading: &str, flops: &[&HandEquity]| {
        report.show(narrow_list(&format!("Player {player}'s {heading}"), "flop", flops));
    };
    if ranked.len() <= 2 * EXTREMES {
        return show("flops", &ranked);
    }
    show("best flops", &ranked[..EXTREMES]);
    ranked.reverse();
    show("worst flops", &ranked[..EXTREMES]);
}

/// Whether two flops differ only in suits that make no difference.
fn are_alike(one: &&HandEquity, other: &&HandEquity) -> bool {
    let have_the_same_ranks = one.hand.bytes().step_by(2).eq(other.hand.bytes().step_by(2));
    have_the_same_ranks && one.metrics() == other.metrics()
}

fn as_one(alike: &[&HandEquity]) -> HandEquity {
    let mut first = alike[0].clone();
    if alike.len() > 1 {
        first.hand += &format!(" and {} alike", alike.len() - 1);
    }
    first
}

/// A flop counts by its share of the deals, which its suits and the players' cards decide.
fn percent_and_weight(flop: &HandEquity) -> (f64, f64) {
    /// A sure win belongs in the band that ends at 100%, not in one above it.
    const NEARLY_ALL: f64 = 100.0 - 1e-9;

    (NEARLY_ALL.min(100.0 * flop.equity.value), flop.share.value)
}

/// The histogram as a table, with the highest equities on top.
fn bands<'a>(title: &str, buckets: &[Bucket], is_sampled: bool) -> Table<'a> {
    let cell = |share: f64| match is_sampled {
        true => Cell::digits(&format!("{}%", fixed(100.0 * share, 0))),
        false => Figure::Share(Estimate::exact(share)).into(),
    };
    let tallest = buckets.iter().map(|bucket| bucket.height).fold(0.0, f64::max);
    let rows = buckets.iter().rev().scan(0.0, |or_better, Bucket { span, height, .. }| {
        *or_better += height;
        let bar = "█".repeat((LONGEST_BAR * height / tallest).round() as usize);
        let band = format!("{} to {}%", short(span.start), short(span.end));
        Some(vec![Cell::from(band), cell(*height), cell(*or_better), bar.into()])
    });
    Table::new(title, ["equity", "share", "this or better", ""], rows)
}

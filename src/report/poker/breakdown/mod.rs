//! One player's equity in each part of the deals.

mod classes;
mod flops;
mod hands;
mod next;

use crate::poker::equity::parts::Partition;
use crate::poker::{Breakdown, CardSet, HandEquity};
use crate::report::{Cell, Figure, Report, Table};

pub(super) fn add(
    report: &mut Report,
    partition: &Partition,
    board: CardSet,
    parts: Vec<HandEquity>,
) {
    if parts.is_empty() {
        return;
    }
    for part in &parts {
        for (metric, share) in part.metrics() {
            report.measure(&part.hand, metric, Figure::Share(share));
        }
    }
    let player = partition.followed + 1;
    match partition.by {
        by @ (Breakdown::Hand | Breakdown::Combo) => hands::add(report, player, by, parts),
        Breakdown::Next => next::add(report, player, board, &parts),
        Breakdown::Flop => {
            flops::add(report, player, partition.by.pools_suits(partition.symmetry), parts);
        }
        Breakdown::Class => classes::add(report, player, &parts),
    }
    report.explain("share", "How much of all the deals a row is, so its weight in the whole.");
}

fn best_first(parts: &[HandEquity]) -> Vec<&HandEquity> {
    let mut parts = Vec::from_iter(parts);
    parts.sort_by(|one, other| other.equity.value.total_cmp(&one.equity.value));
    parts
}

/// The figures of `parts`, whose names stand under `kind`.
fn list<'a>(heading: &str, kind: &str, parts: &[&HandEquity]) -> Table<'a> {
    list_of(&["equity", "win", "tie", "share"], heading, kind, parts)
}

/// The same in one panel of a terminal, which has no room for four figures with their intervals.
fn narrow_list<'a>(heading: &str, kind: &str, parts: &[&HandEquity]) -> Table<'a> {
    if parts.iter().all(|part| part.equity.interval.is_none()) {
        return list(heading, kind, parts);
    }
    list_of(&["equity", "share"], heading, kind, parts)
}

fn list_of<'a>(metrics: &[&str], heading: &str, kind: &str, parts: &[&HandEquity]) -> Table<'a> {
    let rows = parts.iter().map(|part| {
        let shown = part.metrics().into_iter().filter(|(metric, _)| metrics.contains(metric));
        let shares = shown.map(|(_, share)| Cell::from(Figure::Share(share)));
        [part.hand.replace('_', " ").into()].into_iter().chain(shares).collect()
    });
    Table::new(heading, [&[kind], metrics].concat(), rows)
}

/// At most four characters, so that a grid fits a terminal.
fn square(percent: Option<f64>) -> Cell {
    match percent.map(|percent| format!("{percent:.1}")) {
        None => ".".into(),
        Some(digits) if digits == "100.0" => Cell::digits("100"),
        Some(digits) => Cell::digits(&digits),
    }
}

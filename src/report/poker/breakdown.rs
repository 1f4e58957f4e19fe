//! The first player's equity for each part of their range.

use super::grid;
use crate::poker::range::combo::{StartingHand, all_pairs, pair_name};
use crate::poker::{Breakdown, HandEquity};
use crate::report::{Cell, Chart, Figure, Report, Table};
use std::collections::HashMap;

pub(super) fn add(report: &mut Report, breakdown: Breakdown, hands: Vec<HandEquity>) {
    if hands.is_empty() {
        return;
    }
    for hand in &hands {
        for (metric, share) in hand.metrics() {
            report.measure(&hand.hand, metric, Figure::Share(share));
        }
    }
    report.show(list(breakdown, &hands));

    let percents = percents_by_starting_hand(breakdown, &hands);
    let percent = move |hand: StartingHand| percents[hand.index()];
    report.show(grid::table("Player 1's equity in %", |hand| square(percent(hand))));
    report.plot(move || {
        let title = "Player 1's equity by starting hand (%)";
        [Chart::new("hands", title, grid::heat_map(percent))]
    });
}

/// The best first.
fn list<'a>(breakdown: Breakdown, hands: &[HandEquity]) -> Table<'a> {
    let mut hands: Vec<_> = hands.iter().collect();
    hands.sort_by(|one, other| other.equity.value.total_cmp(&one.equity.value));
    let rows = hands.into_iter().map(|hand| {
        let shares = hand.metrics().map(|(_, share)| Cell::from(Figure::Share(share)));
        [hand.hand.as_str().into()].into_iter().chain(shares).collect()
    });
    let part = breakdown.to_string();
    Table::new(&format!("Player 1 by {part}"), [&part, "equity", "win", "tie", "share"], rows)
}

/// The equity of each starting hand that was dealt: the mean of its parts, by their shares.
fn percents_by_starting_hand(
    breakdown: Breakdown,
    hands: &[HandEquity],
) -> [Option<f64>; StartingHand::COUNT] {
    let starting_hands: HashMap<_, _> = match breakdown {
        Breakdown::Hand => StartingHand::all().map(|hand| (hand.to_string(), hand)).collect(),
        Breakdown::Combo => {
            all_pairs().map(|cards| (pair_name(cards), StartingHand::of(cards))).collect()
        }
    };
    let mut pots = [0.0; StartingHand::COUNT];
    let mut deals = [0.0; StartingHand::COUNT];
    for hand in hands {
        let index = starting_hands[&hand.hand].index();
        pots[index] += hand.equity.value * hand.share.value;
        deals[index] += hand.share.value;
    }
    std::array::from_fn(|index| (deals[index] > 0.0).then(|| 100.0 * pots[index] / deals[index]))
}

/// At most four characters, so that the grid fits a terminal.
fn square(percent: Option<f64>) -> Cell {
    match percent.map(|percent| format!("{percent:.1}")) {
        None => ".".into(),
        Some(digits) if digits == "100.0" => Cell::digits("100"),
        Some(digits) => Cell::digits(&digits),
    }
}

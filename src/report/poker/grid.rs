//! The 169 starting hands, as the 13 × 13 grid that players know.

use crate::poker::range::combo::StartingHand;
use crate::poker::{Notation, Rank};
use crate::report::chart::{HeatMap, Plot, Square};
use crate::report::{Cell, Table};

/// The grid as a table, with `cell` for each hand.
pub(super) fn table<'a>(name: &str, cell: impl Fn(StartingHand) -> Cell) -> Table<'a> {
    let rows = rank_names().into_iter().zip(by_row(cell)).map(|(rank, mut cells)| {
        cells.insert(0, rank.into());
        cells
    });
    let columns = [String::new()].into_iter().chain(rank_names());
    Table::new(&format!("{name} (suited hands above the pairs)"), columns, rows)
}

/// The grid as a plot, in which each hand that has a `percent` is shaded by it.
pub(super) fn heat_map(percent: impl Fn(StartingHand) -> Option<f64>) -> Plot {
    let squares = by_row(|hand| {
        let value = percent(hand)?;
        Some(Square { value, text: format!("{hand}\n{value:.1}") })
    });
    Plot::HeatMap(HeatMap { columns: rank_names(), rows: rank_names(), squares })
}

fn by_row<T>(square: impl Fn(StartingHand) -> T) -> Vec<Vec<T>> {
    let hands: Vec<_> = StartingHand::all().collect();
    let rows = hands.chunks(Rank::ALL.len());
    rows.map(|row| row.iter().map(|&hand| square(hand)).collect()).collect()
}

/// From the ace down.
pub(super) fn rank_names() -> Vec<String> {
    let letter = |&rank: &Rank| Notation::English.rank_letter(rank as u8).into();
    Rank::ALL.iter().rev().map(letter).collect()
}

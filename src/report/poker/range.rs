//! The report of `poker range`.

use super::grid;
use super::omaha_range::{self, Shapes};
use crate::engine::Estimate;
use crate::engine::combinations::binomial;
use crate::engine::stats::thousands;
use crate::poker::equity::situation::check_board;
use crate::poker::range::combo::{StartingHand, all_pairs, pair_name};
use crate::poker::range::omaha::OmahaHands;
use crate::poker::range::weight;
use crate::poker::{CardSet, Error, Game, Range};
use crate::report::{Cell, Figure, Report, Table};

impl Range {
    /// What it holds in `game`, once the cards of the `board` and the `dead` ones are out.
    pub fn report(&self, game: Game, board: CardSet, dead: CardSet) -> Result<Report<'_>, Error> {
        check_board(game, board, dead)?;
        Ok(range(self, game, board, dead))
    }
}

fn range(range: &Range, game: Game, board: CardSet, dead: CardSet) -> Report<'_> {
    let mut report = Report::new("Poker: a range");
    if !game.is_holdem() {
        report.label("game", game);
    }
    super::label_cards(&mut report, board, dead);
    let deck = game.deck() - board - dead;
    let listing = match range.omaha_hands() {
        Some(hands) => show_shapes(&mut report, hands, deck),
        None => show_grid(&mut report, range, CardSet::DECK - deck),
    };
    report.main_file = Some(report.files.len());
    report.file(listing);
    report
}

/// Returns the list of the hands.
fn show_shapes<'a>(report: &mut Report, hands: &'a OmahaHands, deck: CardSet) -> Table<'a> {
    let shapes = Shapes::of(hands, deck);
    let held = shapes.total();
    label_size(report, held.combos, held.weight, binomial(deck.len(), hands.size()));
    report.show(shapes.table());
    omaha_range::listing(hands, deck)
}

/// Returns the list of the hands.
fn show_grid<'a>(report: &mut Report, range: &Range, out: CardSet) -> Table<'a> {
    let mut held = [0; StartingHand::COUNT];
    for combo in range.apart_from(out) {
        held[StartingHand::of(combo.cards).index()] += combo.weight;
    }
    let mut possible = [0; StartingHand::COUNT];
    for cards in all_pairs().filter(|&cards| !CardSet::from_iter(cards).overlaps(out)) {
        possible[StartingHand::of(cards).index()] += weight::FULL;
    }

    let combos = range.apart_from(out).count() as u64;
    label_size(
        report,
        combos,
        held.iter().sum::<u64>().into(),
        possible.iter().sum::<u64>() / weight::FULL,
    );
    let square = |hand: StartingHand| square(hand, held[hand.index()], possible[hand.index()]);
    report.show(grid::table("Starting hands", square));

    let mut rows: Vec<_> = range
        .apart_from(out)
        .map(|combo| vec![pair_name(combo.cards).into(), real(combo.weight).into()])
        .collect();
    rows.reverse();
    Table::new("range", ["combo", "weight"], rows)
}

/// `held` is the weight of the range's `combos`, and `possible` the number of all hands.
fn label_size(report: &mut Report, combos: u64, held: u128, possible: u64) {
    report.label("combos", format!("{} of {}", thousands(combos), thousands(possible)));
    let by_weight = held as f64 / weight::FULL as f64;
    if held != u128::from(combos) * u128::from(weight::FULL) {
        report.label("by weight", Figure::Real(Estimate::exact(by_weight)).for_programs());
    }
    report.label("share", format!("{:.2}%", 100.0 * by_weight / possible.max(1) as f64));
}

/// The name of a hand that the range has in full, or else how much of it there is.
fn square(hand: StartingHand, held: u64, possible: u64) -> Cell {
    if held == 0 {
        ".".into()
    } else if held >= possible {
        hand.to_string().into()
    } else {
        let percent = 100.0 * held as f64 / possible as f64;
        format!("{:.0}%", percent.clamp(1.0, 99.0)).into()
    }
}

fn real(weight: u64) -> Figure {
    Figure::Real(Estimate::exact(weight::share(weight)))
}

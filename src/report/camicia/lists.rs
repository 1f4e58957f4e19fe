//! What the reports of all runs have: the deck, the longest games and the deals that loop.

use crate::camicia::lists::{Loop, Looping};
use crate::camicia::{Card, Deal, Deck, LongGame};
use crate::engine::stats::thousands;
use crate::report::{Cell, Report, Table};
use std::collections::BTreeSet;

/// The most of the longest games, and of the looping deals, that people are shown.
const GAMES_SHOWN: usize = 50;
const LOOPS_SHOWN: usize = 10;

pub(super) const EVEN_DEAL: &str =
    "A position that could be dealt: A holds half of the cards, and leads.";

/// In a file a number card is a dot, because spreadsheets take a leading dash for a formula.
impl From<&Deal> for Cell {
    fn from(deal: &Deal) -> Self {
        Self::code(deal.text('.'), deal.text('-'))
    }
}

/// A report that so far says only which cards are in play.
pub(super) fn on_deck<'a>(title: &str, deck: &Deck) -> Report<'a> {
    let mut report = Report::new(title);
    report.label("deck", format!("{} cards ({})", deck.size(), mix_of(deck)));
    report
}

pub(super) fn mix_of(deck: &Deck) -> String {
    let [numbers, jacks, queens, kings, aces] = Card::ALL.map(|card| deck.count(card));
    format!("{jacks} J, {queens} Q, {kings} K, {aces} A, {numbers} numbers")
}

/// Adds `longest.csv`, and a view of its first rows.
pub(super) fn add_longest<'a>(
    report: &mut Report<'a>,
    games: impl Iterator<Item = LongGame> + Clone + 'a,
) {
    let columns = ["rank", "cards", "tricks", "deal"];
    let rows = (1u64..).zip(games).map(|(rank, game)| {
        vec![rank.into(), game.cards.into(), game.tricks.into(), (&game.deal).into()]
    });
    report.show(Table::lazy("Longest games", columns, rows.clone().take(GAMES_SHOWN)));
    report.file(Table::lazy("longest", columns, rows));
}

/// Adds `loops.csv`, and a view of one deal for each of a few periods: the others look much alike.
pub(super) fn add_looping<'a>(report: &mut Report<'a>, looping: &'a Looping) {
    let loops = looping.loops().filter_map(|(deal, replay)| Some((deal, replay?)));

    let mut periods_shown = BTreeSet::new();
    let examples =
        loops.clone().filter(move |&(_, replay)| periods_shown.insert(replay.period.cards));
    let rows = examples.take(LOOPS_SHOWN).map(|(deal, Loop { length, period, .. })| {
        vec![(length.cards - period.cards).into(), period.cards.into(), deal.into()]
    });
    let listed = thousands(looping.deals().len());
    let heading = format!("Deals that loop: one for each period in cards, of the {listed} listed");
    report.show(Table::lazy(&heading, ["lead-in", "period", "deal"], rows));

    let columns = ["cycle", "cards", "tricks", "period_cards", "period_tricks", "deal"];
    let rows = loops.map(|(deal, Loop { cycle, length, period })| {
        let counts = [length.cards, length.tricks, period.cards, period.tricks].map(Cell::from);
        [cycle.into()].into_iter().chain(counts).chain([deal.into()]).collect()
    });
    report.file(Table::lazy("loops", columns, rows));
}

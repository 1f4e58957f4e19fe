//! The lists that runs keep: the longest games, and the deals that loop.

use super::fast::packed::Packed;
use super::fast::position::{Length, Position};
use super::{Deal, Deck, Game, Seat, records};
use crate::engine::findings::{Cell, Chart, Curve, Findings, Plot, Table, thousands};
use crate::engine::stats::keep_least;
use crate::engine::study::ensure;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The most games in a list.
pub(crate) const MAX_LISTED: usize = 100_000;
/// The most rows of a list that people are shown.
const SHOWN: usize = 50;

/// What makes a game long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// The cards played.
    Cards,
    /// The tricks played.
    Tricks,
}

impl Measure {
    /// The length by this measure, and by the other to break ties.
    #[inline(always)]
    pub(crate) fn key(self, length: Length) -> (u64, u64) {
        if self == Self::Cards {
            (length.cards, length.tricks)
        } else {
            (length.tricks, length.cards)
        }
    }

    #[inline(always)]
    pub(crate) fn of(self, length: Length) -> u64 {
        self.key(length).0
    }

    pub(crate) fn name(self) -> &'static str {
        if self == Self::Cards { "cards" } else { "tricks" }
    }
}

impl std::fmt::Display for Measure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(self.name())
    }
}

/// A finished game from a list of the longest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LongGame {
    /// The cards played.
    pub cards: u64,
    /// The tricks played.
    pub tricks: u64,
    /// The deal.
    pub deal: Deal,
}

/// Distinct deals, the longest first by [`Measure::key`] and then in deal order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Longest(BTreeSet<(Reverse<(u64, u64)>, Deal)>);

impl Longest {
    /// The key that a game must at least have to enter a list of `top`.
    pub fn floor(&self, top: usize) -> (u64, u64) {
        if self.0.len() < top {
            (0, 0)
        } else {
            self.0.last().map_or((u64::MAX, 0), |(key, _)| key.0)
        }
    }

    pub fn offer(&mut self, key: (u64, u64), deal: Deal, top: usize) {
        keep_least(&mut self.0, (Reverse(key), deal), top);
    }

    pub fn merge(&mut self, other: Self, top: usize) {
        other.0.into_iter().for_each(|game| keep_least(&mut self.0, game, top));
    }

    pub fn games(&self, by: Measure) -> impl Iterator<Item = LongGame> + Clone {
        self.0.iter().map(move |&(Reverse((cards, tricks)), ref deal)| {
            // A key is its own inverse: it swaps the two counts or leaves them.
            let (cards, tricks) = by.key(Length { cards, tricks });
            LongGame { cards, tricks, deal: deal.clone() }
        })
    }

    pub fn verify(&self, deck: &Deck, by: Measure) -> Result<(), String> {
        self.games(by).try_for_each(|LongGame { cards, tricks, deal }| {
            let replayed = deck
                .has_dealt(&deal)
                .then(|| deal.play())
                .filter(|outcome| outcome.winner().is_some());
            let holds =
                replayed.is_some_and(|outcome| (outcome.cards, outcome.tricks) == (cards, tricks));
            ensure(
                holds,
                &format!("{deal} is not a game of {cards} cards and {tricks} tricks of this deck"),
            )
        })
    }
}

/// Adds `longest.csv`, its view and the published record.
pub(crate) fn report_longest<'a>(
    games: impl Iterator<Item = LongGame> + Clone + 'a,
    deck: &Deck,
    by: Measure,
    findings: &mut Findings<'a>,
) {
    let columns = ["rank", "cards", "tricks", "deal"];
    let rows = (1..).zip(games).map(|(rank, game)| {
        vec![Cell::Count(rank), game.cards.into(), game.tricks.into(), (&game.deal).into()]
    });
    findings
        .labels
        .extend(records::longest(deck, by).map(|record| ("published record", record.to_string())));
    findings.views.push(Table::lazy("Longest games", columns, rows.clone().take(SHOWN)));
    findings.files.push(Table::lazy("longest", columns, rows));
}

/// The course of a game.
pub(crate) fn hand_sizes(best: LongGame) -> Chart {
    let mut game = Game::new(best.deal.a(), best.deal.b());
    let sizes = (0..=best.tricks).map(|trick| {
        let size = game.hand(Seat::A).len();
        game.step();
        (trick as f64, size as f64)
    });
    let curve = Curve::exact("A's hand", sizes.step_by(1 + best.tricks as usize / 2000));
    Chart {
        title: format!("The course of the longest game ({} cards)", thousands(best.cards)),
        x_label: "tricks played",
        y_label: "cards in A's hand",
        plot: Plot::Curves { curves: vec![curve], log_y: false, marks: Vec::new() },
    }
}

/// The name of the cycle that `deal` ends in, or `None` if its game finishes.
pub(crate) fn cycle_of(deal: &Deal) -> Option<Deal> {
    if Packed::can_hold(&Deck::of(deal.cards())) {
        cycle_name(&Packed::from_deal(deal).cycle()?)
    } else {
        cycle_name(&deal.cycle()?)
    }
}

/// A cycle is named by its least position.
pub(crate) fn cycle_name<P: Position>(cycle: &[P]) -> Option<Deal> {
    cycle.iter().map(P::to_deal).min()
}

/// The first [`MAX_LISTED`] looping deals, in deal order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Looping(BTreeSet<Deal>);

impl Looping {
    pub fn add(&mut self, deal: Deal) {
        keep_least(&mut self.0, deal, MAX_LISTED);
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|deal| self.add(deal));
    }

    pub fn deals(&self) -> impl ExactSizeIterator<Item = &Deal> + Clone {
        self.0.iter()
    }

    pub fn verify(&self, deck: &Deck) -> Result<(), String> {
        let holds = |deal: &Deal| deck.has_dealt(deal) && deal.play().winner().is_none();
        self.deals().try_for_each(|deal| {
            ensure(holds(deal), &format!("{deal} is not a looping deal of this deck"))
        })
    }

    /// `loops.csv`, each row of which comes from the plain simulator.
    pub fn file(&self) -> Table<'_> {
        let rows = self.deals().map(|deal| {
            let (outcome, name) = (deal.play(), cycle_of(deal));
            let (cards, tricks) = outcome.period().unzip();
            vec![
                name.as_ref().into(),
                outcome.cards.into(),
                outcome.tricks.into(),
                cards.into(),
                tricks.into(),
                deal.into(),
            ]
        });
        Table::lazy(
            "loops",
            ["cycle", "cards", "tricks", "period_cards", "period_tricks", "deal"],
            rows,
        )
    }

    /// Adds `loops.csv` and, if there are any, a view of the first few deals.
    pub fn report<'a>(&'a self, findings: &mut Findings<'a>) {
        let file = self.file();
        if !self.0.is_empty() {
            let columns = ["cards", "tricks", "period cards", "period tricks", "deal"];
            let title = format!(
                "Deals that loop ({} of {} listed)",
                self.0.len().min(10),
                thousands(self.0.len())
            );
            findings.views.push(Table::new(
                &title,
                columns,
                file.rows().take(10).map(|mut row| row.split_off(1)),
            ));
        }
        findings.files.push(file);
    }
}

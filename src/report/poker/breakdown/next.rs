//! A player's equity by the next card: a list, and the deck as a grid of ranks and suits.

use super::{best_first, narrow_list, square};
use crate::poker::equity::parts::PartSubject;
use crate::poker::game::FLOP_CARDS;
use crate::poker::{Card, CardSet, HandEquity, Rank, Suit};
use crate::report::chart::{HeatMap, Plot, Square};
use crate::report::poker::grid::rank_names;
use crate::report::{Chart, Report, Table};

/// From the top row down.
const SUITS: [(Suit, &str); 4] =
    [(Suit::Spades, "s"), (Suit::Hearts, "h"), (Suit::Diamonds, "d"), (Suit::Clubs, "c")];

pub(super) fn add(report: &mut Report, player: usize, board: CardSet, cards: &[HandEquity]) {
    let street = if board.len() == FLOP_CARDS { "turn" } else { "river" };
    report.show(narrow_list(
        &format!("Player {player} by the {street}"),
        street,
        &best_first(cards),
    ));

    let title = format!("Player {player}'s equity on each {street} (%)");
    let percents = by_suit_and_rank(|card| {
        let part = cards.iter().find(|part| part.subject == PartSubject::Cards(card.into()))?;
        Some((card, 100.0 * part.equity.value))
    });
    let rows = SUITS.iter().zip(&percents).map(|(&(_, suit), row)| {
        let squares = row.iter().map(|card| square(card.map(|(_, percent)| percent)));
        [suit.into()].into_iter().chain(squares).collect()
    });
    report.show(Table::new(&title, [String::new()].into_iter().chain(rank_names()), rows));
    report.plot(move || {
        let shaded =
            |(card, value): (Card, f64)| Square { value, text: format!("{card}\n{value:.1}") };
        let heat_map = HeatMap {
            columns: rank_names(),
            rows: SUITS.map(|(_, name)| name.into()).to_vec(),
            squares: percents.map(|row| row.map(|card| card.map(shaded)).to_vec()).to_vec(),
        };
        [Chart::new("next", &title, Plot::HeatMap(heat_map))]
    });
}

/// Each row goes from the ace down.
fn by_suit_and_rank<T>(square: impl Fn(Card) -> T) -> [[T; Rank::ALL.len()]; SUITS.len()] {
    let mut ranks = Rank::ALL;
    ranks.reverse();
    SUITS.map(|(suit, _)| ranks.map(|rank| square(Card::new(rank, suit))))
}

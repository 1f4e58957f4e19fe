//! A player's equity by their hole cards: a list, the grid of starting hands, and a curve.

use super::{best_first, list, square};
use crate::poker::equity::parts::PartSubject;
use crate::poker::range::combo::{Combo, StartingHand};
use crate::poker::{Breakdown, HandEquity};
use crate::report::chart::{Curve, Curves, Plot, Stroke};
use crate::report::poker::categories::in_percent;
use crate::report::poker::grid;
use crate::report::{Chart, Report};

pub(super) fn add(report: &mut Report, player: usize, by: Breakdown, hands: Vec<HandEquity>) {
    report.show(list(&format!("Player {player} by {by}"), &by.to_string(), &best_first(&hands)));

    let percents = percents_by_starting_hand(&hands);
    let percent = move |hand: StartingHand| percents[hand.index()];
    let name = format!("Player {player}'s equity in %");
    report.show(grid::table(&name, |hand| square(percent(hand))));
    report.plot(move || {
        let title = format!("Player {player}'s equity by starting hand (%)");
        let heat_map = Chart::new("hands", &title, grid::heat_map(percent));
        (by == Breakdown::Combo).then(|| curve(player, &hands)).into_iter().chain([heat_map])
    });
}

/// The equity of each starting hand that was dealt: the mean of its parts, by their shares.
fn percents_by_starting_hand(hands: &[HandEquity]) -> [Option<f64>; StartingHand::COUNT] {
    let mut pots = [0.0; StartingHand::COUNT];
    let mut deals = [0.0; StartingHand::COUNT];
    for hand in hands {
        let Some(index) = starting_hand(hand.subject).map(StartingHand::index) else { continue };
        pots[index] += hand.equity.value * hand.share.value;
        deals[index] += hand.share.value;
    }
    std::array::from_fn(|index| (deals[index] > 0.0).then(|| 100.0 * pots[index] / deals[index]))
}

fn starting_hand(subject: PartSubject) -> Option<StartingHand> {
    match subject {
        PartSubject::Hand(hand) => Some(hand),
        PartSubject::Cards(cards) => {
            let cards = Vec::from_iter(cards.iter()).try_into().ok()?;
            Some(StartingHand::of(Combo::new(cards, 1).cards))
        }
        PartSubject::Class(_) => None,
    }
}

/// Each combination is a step as wide as its share, so the area below is the player's equity.
fn curve(player: usize, combos: &[HandEquity]) -> Chart {
    let mut points = Vec::new();
    let mut better = 0.0;
    for combo in best_first(combos) {
        points.push((better, in_percent(combo.equity)));
        better = f64::min(better + 100.0 * combo.share.value, 100.0);
        points.push((better, in_percent(combo.equity)));
    }
    let curves = vec![Curve { name: format!("player {player}"), points, stroke: Stroke::Line }];
    let title = format!("Player {player}'s combos, from the best to the worst");
    Chart::new("combos", &title, Plot::Curves(Curves { curves, ..Curves::default() }))
        .axes("share of the deals (%)", "equity (%)")
}

//! The report of a family.

use super::limbs::{Limbs, Sketch, Wheel};
use super::lists::{EVEN_DEAL, on_deck};
use crate::camicia::{Deck, FamilyTree, Member};
use crate::engine::stats::thousands;
use crate::report::chart::{Curve, Curves, Plot, Stroke};
use crate::report::{Chart, Figure, Report, Table};

/// The most positions that people are shown.
const SHOWN: usize = 10;
/// The limbs in a drawing, and round a cycle.
const DRAWN: usize = 48;
const SPOKES: usize = 160;

impl FamilyTree {
    /// The table `family`, with only the even deals if `deals_only`, and drawings of the whole tree.
    pub fn report(&self, deals_only: bool) -> Report<'_> {
        family(self, deals_only)
    }
}

fn family(tree: &FamilyTree, deals_only: bool) -> Report<'_> {
    let members = tree.members();
    let even = members.iter().filter(|member| member.position.is_even());
    let mut report = on_deck("Camicia: a family", &Deck::of(tree.deal.cards()));
    report.label("deal", &tree.deal);
    report.label("game", tree.outcome);
    if tree.is_cut_off() {
        report.warn(format!(
            "the family is cut off at {} positions, those that join this game soonest",
            thousands(members.len())
        ));
    }
    report.measure("all", "positions", Figure::Count(members.len() as u64));
    report.measure("all", "even_deals", Figure::Count(even.clone().count() as u64));
    report.show_measured("Summary", "all");
    report.show(longest("Longest even deals", even));
    if !deals_only {
        report.show(longest("Longest positions", members.iter()));
    }

    let listed = members.iter().filter(move |member| !deals_only || member.position.is_even());
    let rows = listed.map(|member| {
        let Member { position, cards, tricks } = member;
        let even = u64::from(position.is_even());
        vec![
            position.into(),
            (*cards).into(),
            (*tricks).into(),
            even.into(),
            member.next().as_ref().into(),
        ]
    });
    report.main_file = Some(report.files.len());
    report.file(Table::lazy("family", ["position", "cards", "tricks", "even", "next"], rows));
    report.plot(|| drawings(tree));
    explain_the_terms(&mut report);
    report
}

fn longest<'a>(heading: &str, members: impl Iterator<Item = &'a Member>) -> Table<'a> {
    let row = |member: &Member| {
        vec![member.cards.into(), member.tricks.into(), (&member.position).into()]
    };
    Table::new(heading, ["cards", "tricks", "position"], members.take(SHOWN).map(row))
}

fn explain_the_terms(report: &mut Report) {
    report.explain("family", "All the positions that lead to the same last trick, or into the same cycle. They form a tree.");
    report.explain("position", "The two hands between tricks, the leader's first.");
    report.explain("even deal", EVEN_DEAL);
    report.explain("limb", "A game, from a position that nothing leads to until it joins a longer one. The longest is the trunk.");
}

fn drawings(tree: &FamilyTree) -> [Chart; 2] {
    let limbs = Limbs::of(tree.members());
    let own = tree.outcome.cards;
    let whole = match tree.outcome.period() {
        Some((period, _)) => {
            let sketch = limbs.sketch(&limbs.longest(SPOKES), 0);
            let title = "The cycle, and the longest limbs that lead into it";
            Chart::new("trunk", title, round_a_cycle(&sketch, period))
        }
        None => {
            let sketch = limbs.sketch(&limbs.longest(DRAWN), 0);
            in_rows("trunk", "The trunk and its longest limbs", sketch, Some(own))
        }
    };
    let highest = limbs.highest(DRAWN);
    let lowest = limbs.lowest_fork(&highest);
    let own = Some(own).filter(|&cards| cards >= lowest);
    let title = "The crown: the limbs that reach highest";
    [whole, in_rows("crown", title, limbs.sketch(&highest, lowest), own)]
}

/// `own` is the length of the game that was asked about, if it is in view.
fn in_rows(name: &str, title: &str, sketch: Sketch, own: Option<u64>) -> Chart {
    let games = Curve::exact("games, played from right to left", sketch.outline);
    let curves = [games].into_iter().chain(even_deals(sketch.even_deals)).collect();
    let marks = Vec::from_iter(own.map(|cards| ("this game's length".into(), cards as f64)));
    let plot = Curves { curves, marks, ..Curves::default() };
    Chart::new(name, title, Plot::Curves(plot)).axes("cards to play", "limbs")
}

fn round_a_cycle(sketch: &Sketch, period: u64) -> Plot {
    let wheel = Wheel::new(sketch, period);
    let mut curves = vec![Curve::exact("games, played inward", wheel.line(&sketch.outline))];
    curves.extend(even_deals(sketch.even_deals.iter().map(|&at| wheel.point(at)).collect()));
    let cycle = format!("the cycle of {} cards, clockwise", thousands(period));
    curves.push(Curve::exact(cycle, wheel.circle(period)));
    Plot::Diagram(curves)
}

fn even_deals(points: Vec<(f64, f64)>) -> Option<Curve> {
    let dots = Curve { stroke: Stroke::Dots, ..Curve::exact("even deals", points) };
    Some(dots).filter(|dots| !dots.points.is_empty())
}

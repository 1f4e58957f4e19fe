//! The report of Camicia's statistics.

use super::lengths::{fitted_tail, survival, tail_chart};
use super::lists::{add_longest, add_looping, on_deck};
use super::play::{self, longest_course};
use crate::camicia::{Group, GroupBy, Measure, Stats, StatsTally, records};
use crate::engine::{Block, Estimate, Experiment};
use crate::report::chart::Bin;
use crate::report::each::Each;
use crate::report::model::TextBars;
use crate::report::{Cell, Chart, Figure, Report, Reportable, Table};

/// The most bars in the terminal's histogram.
const TEXT_BARS: u64 = 12;

impl Reportable for Stats {
    const MAIN_METRICS: &'static [&'static str] =
        &["mean_cards", "mean_tricks", "first_player_wins"];

    fn report<'a>(&'a self, tally: &'a StatsTally) -> Report<'a> {
        let is_exact = self.population() == Some(tally.deals());
        let title = if is_exact { "Camicia: all deals" } else { "Camicia: statistics" };
        let mut report = on_deck(title, &self.deck);
        if let Some(pattern) = &self.pattern {
            report.label("pattern", pattern);
        } else if let Some(record) = records::longest(&self.deck, Measure::Cards) {
            report.label("published record", record);
        }
        let figures = Figures { is_sample: !self.all };
        add_summary(&mut report, tally, figures);
        if let Some(by) = self.by {
            add_groups(&mut report, tally, by, figures);
        }
        add_lengths(&mut report, tally);
        report.plot(|| tally.longest().next().map(longest_course));
        add_longest(&mut report, tally.longest());
        add_looping(&mut report, &tally.looping);
        report
    }
}

impl Each for Stats {
    const COLUMNS: &'static [&'static str] = &play::COLUMNS;

    fn rows(&self, block: &Block, emit: &mut dyn FnMut(&[Cell])) {
        self.for_each_game(block, |deal, outcome| emit(&play::row(&deal, &outcome)));
    }
}

/// Makes figures of estimates. Only a sample has intervals: an enumeration is exact if it is whole,
/// and no fair sample if it is not.
#[derive(Clone, Copy)]
struct Figures {
    is_sample: bool,
}

impl Figures {
    fn estimate(self, estimate: Option<Estimate>) -> Option<Estimate> {
        Some(estimate?.exact_if(!self.is_sample))
    }

    fn real(self, estimate: Option<Estimate>) -> Option<Figure> {
        self.estimate(estimate).map(Figure::Real)
    }

    fn share(self, estimate: Option<Estimate>) -> Option<Figure> {
        self.estimate(estimate).map(Figure::Share)
    }

    fn whole(self, estimate: Option<Estimate>) -> Option<Figure> {
        self.estimate(estimate).map(|whole| Figure::Observed(whole.value as u64, whole.interval))
    }

    fn loops(self, loops: u64, deals: u64) -> Figure {
        let share = self.estimate(Estimate::proportion(loops, deals));
        let expected = share.map(|share| share.map(|share| share * deals as f64));
        Figure::Observed(loops, expected.and_then(|expected| expected.interval))
    }
}

fn add_summary(report: &mut Report, tally: &StatsTally, figures: Figures) {
    let sd = if figures.is_sample {
        tally.sd_cards()
    } else {
        tally.central_moment(2).map(|variance| Estimate::exact(variance.sqrt()))
    };
    let rows = [
        ("deals", Some(Figure::Count(tally.deals()))),
        ("loops", Some(figures.loops(tally.loops(), tally.deals()))),
        ("mean_cards", figures.real(tally.mean_cards())),
        ("mean_tricks", figures.real(tally.mean_tricks())),
        ("median_cards", figures.whole(tally.percentile_cards(50))),
        ("max_cards", tally.cards.max().map(Figure::Count)),
        ("max_tricks", tally.tricks.max().map(Figure::Count)),
        ("first_player_wins", figures.share(tally.first_player_wins())),
        ("sd_cards", sd.map(Figure::Real)),
        ("mode_cards", tally.mode_cards().map(Figure::Count)),
        ("p90_cards", figures.whole(tally.percentile_cards(90))),
        ("p99_cards", figures.whole(tally.percentile_cards(99))),
        ("tail_halving_cards", figures.real(tally.tail_halving_cards())),
    ];
    for (metric, figure) in rows {
        report.measure("all", metric, figure);
    }
    report.show_measured("Summary", "all");
}

fn add_groups<'a>(report: &mut Report<'a>, tally: &'a StatsTally, by: GroupBy, figures: Figures) {
    let mut rows = Vec::new();
    for (held, group) in tally.groups() {
        let deals = Some(Figure::Count(group.deals()));
        let cards = figures.real(group.mean_cards());
        let wins = figures.share(group.first_player_wins());
        let subject = format!("{by}={held}");
        report.measure(&subject, "deals", deals);
        report.measure(&subject, "loops", figures.loops(group.loops(), group.deals()));
        report.measure(&subject, "mean_cards", cards);
        report.measure(&subject, "mean_tricks", figures.real(group.mean_tricks()));
        report.measure(&subject, "first_player_wins", wins);
        rows.push(vec![(held as u64).into(), deals.into(), cards.into(), wins.into()]);
    }
    let columns = [&by.to_string(), "deals", "mean cards", "first player wins"];
    report.show(Table::new(&format!("By the {by} that A is dealt"), columns, rows));

    report.plot(move || {
        let bars = |of: fn(&Group) -> Option<Estimate>| {
            tally.groups().filter_map(move |(held, group)| {
                Some((held.to_string(), figures.estimate(of(group))?))
            })
        };
        let wins = bars(|group| Some(group.first_player_wins()?.map(|share| 100.0 * share)));
        let held = format!("{by} in A's hand");
        [
            Chart::bars("group-wins", &format!("How often A wins, by A's {by}"), wins)
                .axes("games won by A, in percent", &held),
            Chart::bars(
                "group-cards",
                &format!("The mean length, by A's {by}"),
                bars(Group::mean_cards),
            )
            .axes("cards played", &held),
        ]
    });
}

/// Adds `cards.csv` and `tricks.csv`, and the charts of the lengths.
fn add_lengths<'a>(report: &mut Report<'a>, tally: &'a StatsTally) {
    const CAPTION: &str = "Games by cards played";

    for (name, lengths) in [("cards", &tally.cards), ("tricks", &tally.tricks)] {
        let rows = lengths.iter().map(|(length, games)| vec![length.into(), games.into()]);
        report.file(Table::lazy(name, [name, "games"], rows));
    }
    let cards = &tally.cards;
    report.bars = Some(TextBars { caption: CAPTION, bins: Bin::cover(cards, TEXT_BARS) });
    report.plot(|| {
        let played = survival("games played", cards, cards.total());
        let curves = [played].into_iter().chain(fitted_tail(cards, Measure::Cards));
        [
            Chart::histogram("lengths", CAPTION, cards).axes("cards", "games"),
            tail_chart(curves, Measure::Cards),
        ]
    });
}

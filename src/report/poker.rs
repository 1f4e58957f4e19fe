//! The reports of poker's runs.

use super::chart::{Plot, Scale, Series};
use super::{Cell, Chart, Figure, Report, Reportable, Table};
use crate::engine::stats::thousands;
use crate::engine::{Estimate, Run};
use crate::poker::{Category, Count, CountTally, Equity, EquityTally, Range, Stats, StatsTally};

impl Reportable for Count {
    const MAIN_METRICS: &'static [&'static str] = &["frequency"];

    fn report<'a>(&'a self, tally: &'a CountTally) -> Report<'a> {
        let mut report = Report::new(format!("Poker: hands of {} cards", self.cards));
        report.label("rules", self.rules);
        if tally.distinct_strengths() > 0 {
            report.label("distinct values", thousands(tally.distinct_strengths()));
        }
        let mut shown = Vec::new();
        let mut filed = Vec::new();
        for category in Category::ALL {
            let hands = tally.hands(category);
            let frequency = tally.frequency(category).map(Figure::Share);
            report.measure(category.name(), "hands", Figure::Count(hands));
            report.measure(category.name(), "frequency", frequency);
            shown.push(vec![in_words(category).into(), hands.into(), frequency.into()]);
            filed.push(vec![category.name().into(), hands.into()]);
        }
        report.show(Table::new("Categories", ["category", "hands", "frequency"], shown));
        report.file(Table::new("categories", ["category", "hands"], filed));
        report.plot(|| {
            let series = vec![by_category("exact", |category| tally.frequency(category))];
            let plot = category_plot(series, Scale::Logarithmic);
            [Chart::new("frequencies", "Frequency of each category", plot)
                .axes("share of hands", "")]
        });
        report
    }
}

impl Reportable for Stats {
    const MAIN_METRICS: &'static [&'static str] = &["win_rate"];

    fn report<'a>(&'a self, tally: &'a StatsTally) -> Report<'a> {
        let mut report = Report::new(format!("Poker: five cards each to {} players", self.players));
        report.label("rules", self.rules);
        let mut shown = Vec::new();
        let mut filed = Vec::new();
        for category in Category::ALL {
            let frequency = tally.frequency(category).map(Figure::Share);
            let win_rate = tally.win_rate(category).map(Figure::Share);
            report.measure(category.name(), "frequency", frequency);
            report.measure(category.name(), "win_rate", win_rate);
            shown.push(vec![in_words(category).into(), frequency.into(), win_rate.into()]);
            let [hands, wins] = [tally.hands(category), tally.wins(category)].map(Cell::from);
            filed.push(vec![category.name().into(), hands, wins]);
        }
        report.show(Table::new("Categories", ["category", "frequency", "win rate"], shown));
        report.file(Table::new("categories", ["category", "hands", "wins"], filed));

        let mut seats = Vec::new();
        for (seat, name) in ('A'..).map(String::from).take(self.players).enumerate() {
            let win_rate = tally.seat_win_rate(seat).map(Figure::Share);
            report.measure(&name, "win_rate", win_rate);
            seats.push(vec![name.into(), win_rate.into()]);
        }
        report.show(Table::new("Seats", ["seat", "win rate"], seats));
        report.plot(|| stats_charts(self, tally));
        report
    }
}

fn stats_charts(stats: &Stats, tally: &StatsTally) -> [Chart; 2] {
    let count = Count::new(5, stats.rules).expect("five cards are a hand");
    let exact = Run::new(0).threads(1).all(&count);
    let frequencies = vec![
        by_category("sampled", |category| tally.frequency(category)),
        by_category("exact", |category| exact.frequency(category)),
    ];
    let frequencies = category_plot(frequencies, Scale::Logarithmic);
    let wins = by_category("win rate", |category| tally.win_rate(category).map(in_percent));
    let wins = category_plot(vec![wins], Scale::Linear);
    [
        Chart::new("frequencies", "Sampled against exact frequencies", frequencies)
            .axes("share of hands", ""),
        Chart::new("wins", "How often each category takes the table", wins)
            .axes("win rate (%)", ""),
    ]
}

impl Reportable for Equity {
    const MAIN_METRICS: &'static [&'static str] = &["equity"];

    fn report<'a>(&'a self, tally: &'a EquityTally) -> Report<'a> {
        /// The players whose final hands fit side by side.
        const ABREAST: usize = 2;

        let holdem = &self.holdem;
        let mut report = Report::new("Poker: Hold'em equity");
        report.label("method", if self.is_exact() { "exact enumeration" } else { "sampling" });
        for (name, cards) in [("board", holdem.board), ("dead", holdem.dead)] {
            if !cards.is_empty() {
                report.label(name, cards);
            }
        }
        let players = tally.players();
        let mut rows = Vec::new();
        for ((number, player), range) in (1u64..).zip(&players).zip(&holdem.ranges) {
            let subject = number.to_string();
            for (metric, share) in player.metrics() {
                report.measure(&subject, metric, Figure::Share(share));
            }
            let mut row = vec![number.into(), abridged(range).into()];
            row.extend(
                [player.equity, player.win, player.tie].map(|share| Figure::Share(share).into()),
            );
            rows.push(row);
        }
        report.show(Table::new("Equity", ["player", "range", "equity", "win", "tie"], rows));

        for (first, players) in (1..).step_by(ABREAST).zip(players.chunks(ABREAST)) {
            let names = (first..first + players.len()).map(|number| format!("player {number}"));
            let rows = Category::ALL.map(|category| {
                let shares = players.iter().map(|player| Figure::Share(player.category(category)));
                [in_words(category).into()].into_iter().chain(shares.map(Cell::from)).collect()
            });
            report.show(Table::new(
                "Final hands",
                ["category".into()].into_iter().chain(names),
                rows,
            ));
        }
        report.plot(move || {
            let equities = players.iter().map(|player| in_percent(player.equity));
            let bars = holdem.ranges.iter().map(abridged).zip(equities);
            [Chart::bars("equity", "Equity of each player", bars).axes("share of the pot (%)", "")]
        });
        report
    }
}

fn abridged(range: &Range) -> String {
    const LONGEST: usize = 40;

    let text = range.to_string();
    if text.chars().count() <= LONGEST {
        return text;
    }
    text.chars().take(LONGEST - 3).chain("...".chars()).collect()
}

fn in_words(category: Category) -> String {
    category.name().replace('_', " ")
}

fn in_percent(share: Estimate) -> Estimate {
    share.map(|share| 100.0 * share)
}

fn by_category(name: &str, value: impl Fn(Category) -> Option<Estimate>) -> Series {
    Series { name: name.into(), values: Category::ALL.map(value).to_vec() }
}

fn category_plot(series: Vec<Series>, x_scale: Scale) -> Plot {
    Plot::Points { names: Category::ALL.map(in_words).to_vec(), series, x_scale }
}

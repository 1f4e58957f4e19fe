//! The reports of `poker count` and `poker stats`, which go by category.

use crate::engine::stats::thousands;
use crate::engine::{Estimate, Run};
use crate::poker::{Category, Count, CountTally, Stats, StatsTally};
use crate::report::chart::{Plot, Scale, Series};
use crate::report::{Cell, Chart, Figure, Report, Reportable, Table};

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

pub(super) fn in_words(category: Category) -> String {
    category.name().replace('_', " ")
}

pub(super) fn in_percent(share: Estimate) -> Estimate {
    share.map(|share| 100.0 * share)
}

fn by_category(name: &str, value: impl Fn(Category) -> Option<Estimate>) -> Series {
    Series { name: name.into(), values: Category::ALL.map(value).to_vec() }
}

fn category_plot(series: Vec<Series>, x_scale: Scale) -> Plot {
    Plot::Points { names: Category::ALL.map(in_words).to_vec(), series, x_scale }
}

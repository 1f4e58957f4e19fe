//! The report of `poker equity`.

use super::categories::{in_percent, in_words};
use crate::poker::equity::question::Question;
use crate::poker::{Category, Equity, EquityTally, Game, PlayerEquity};
use crate::report::{Cell, Chart, Figure, Report, Reportable, Table};

/// The players whose final hands fit side by side in 80 columns.
const ABREAST: usize = 2;

impl Reportable for Equity {
    const MAIN_METRICS: &'static [&'static str] = &["equity"];

    fn report<'a>(&'a self, tally: &'a EquityTally) -> Report<'a> {
        let question = &self.question;
        let mut report = Report::new(format!("Poker: {} equity", name_of(question.game)));
        report.label("method", if self.is_exact() { "exact enumeration" } else { "sampling" });
        super::label_cards(&mut report, question.board, question.dead);
        let players = tally.players();
        measure_players(&mut report, question, &players);
        report.show(equity_table(question, &players));
        if let Some(halves) = halves_table(&players) {
            report.show(halves);
        }
        for (first, abreast) in (1..).step_by(ABREAST).zip(players.chunks(ABREAST)) {
            let heading = final_hands_heading(first, players.len());
            report.show(final_hands_table(&heading, first, abreast));
        }
        report.plot(move || [equity_chart(question, &players)]);
        if let Some(partition) = &question.partition {
            super::breakdown::add(&mut report, partition, question.board, tally.hands());
        }
        report
    }
}

fn name_of(game: Game) -> &'static str {
    match game {
        Game::Holdem => "Hold'em",
        Game::Omaha => "Omaha",
        Game::Omaha5 => "five-card Omaha",
        Game::Omaha6 => "six-card Omaha",
        Game::Omaha8 => "Omaha hi/lo",
        Game::BigO => "Big O",
        Game::ShortDeck => "short deck",
        Game::ShortDeckTrips => "short deck (trips over straights)",
    }
}

fn measure_players(report: &mut Report, question: &Question, players: &[PlayerEquity]) {
    let subjects: Vec<_> = (1..=players.len()).map(|number| number.to_string()).collect();
    for (subject, player) in subjects.iter().zip(players) {
        for (metric, share) in player.metrics() {
            report.measure(subject, metric, Figure::Share(share));
        }
    }
    for (subject, seat) in subjects.iter().zip(&question.seats) {
        report.measure(subject, "combos", Figure::Count(seat.combos));
    }
    for (subject, player) in subjects.iter().zip(players) {
        for (metric, share) in player.halves() {
            report.measure(subject, metric, Figure::Share(share));
        }
    }
}

/// In hi/lo, how much of each player's equity comes from each half.
fn halves_table<'a>(players: &[PlayerEquity]) -> Option<Table<'a>> {
    let row = |(number, player): (u64, &PlayerEquity)| {
        let [high, low] = [player.high_equity?, player.low_equity?].map(Figure::Share);
        Some(vec![Cell::from(number), high.into(), low.into()])
    };
    let rows: Vec<_> = (1..).zip(players).filter_map(row).collect();
    let columns = ["player", "high equity", "low equity"];
    (!rows.is_empty()).then(|| Table::new("High and low", columns, rows))
}

fn equity_table<'a>(question: &Question, players: &[PlayerEquity]) -> Table<'a> {
    let rows = (1u64..).zip(&question.seats).zip(players).map(|((number, seat), player)| {
        let mut row = vec![number.into(), seat.range.as_str().into(), seat.combos.into()];
        let shares = [player.equity, player.win, player.tie];
        row.extend(shares.map(|share| Cell::from(Figure::Share(share))));
        row
    });
    Table::new("Equity", ["player", "range", "combos", "equity", "win", "tie"], rows)
}

/// The heading of the table that starts at player `first`. It names its players unless it has all.
fn final_hands_heading(first: usize, players: usize) -> String {
    if players <= ABREAST {
        "Final hands".into()
    } else if first == players {
        format!("Final hands of player {first}")
    } else {
        format!("Final hands of players {first} and {}", first + 1)
    }
}

/// How often each of `players`, who are numbered from `first`, ends with each category.
fn final_hands_table<'a>(heading: &str, first: usize, players: &[PlayerEquity]) -> Table<'a> {
    let names = (first..first + players.len()).map(|number| format!("player {number}"));
    let columns = ["category".into()].into_iter().chain(names);
    let players = players.to_vec();
    // A sweep makes a report of every case, and shows none of their tables.
    Table::streamed(heading, columns, move |emit| {
        Category::ALL.into_iter().try_for_each(|category| {
            let mut row = vec![Cell::from(in_words(category))];
            row.extend(
                players.iter().map(|player| Cell::from(Figure::Share(player.category(category)))),
            );
            emit(&row)
        })
    })
}

fn equity_chart(question: &Question, players: &[PlayerEquity]) -> Chart {
    let equities = players.iter().map(|player| in_percent(player.equity));
    let names =
        (1..).zip(&question.seats).map(|(number, seat)| format!("{number}: {}", seat.range));
    let bars = names.zip(equities);
    Chart::bars("equity", "Equity of each player", bars).axes("share of the pot (%)", "")
}

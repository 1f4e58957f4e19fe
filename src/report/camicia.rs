//! The reports of Camicia's runs.

use super::chart::{Bin, Curve, Curves, Plot, Scale, Stroke};
use super::model::TextBars;
use super::{Cell, Chart, Figure, Report, Reportable, Table};
use crate::camicia::lists::{Loop, Looping};
use crate::camicia::loops::MAX_CYCLES;
use crate::camicia::tail::Tail;
use crate::camicia::{
    Card, Deal, Deck, Game, LongGame, Loops, LoopsTally, Measure, Search, SearchTally, Seat, Stats,
    StatsTally, records,
};
use crate::engine::stats::thousands;
use crate::engine::{Estimate, Experiment, Histogram};

/// The most of the longest games, and of the looping deals, that people are shown.
const GAMES_SHOWN: usize = 50;
const LOOPS_SHOWN: usize = 10;
/// About the most points on a curve.
const MOST_POINTS: usize = 2000;

/// In a file a number card is a dot, because spreadsheets take a leading dash for a formula.
impl From<&Deal> for Cell {
    fn from(deal: &Deal) -> Self {
        Self::code(deal.text('.'), deal.text('-'))
    }
}

impl Reportable for Stats {
    const MAIN_METRICS: &'static [&'static str] =
        &["mean_cards", "mean_tricks", "first_player_wins"];

    fn report<'a>(&'a self, tally: &'a StatsTally) -> Report<'a> {
        let deals = tally.deals();
        let is_exact = self.population() == Some(deals);
        let title = if is_exact { "Camicia: all deals" } else { "Camicia: statistics" };
        let mut report = on_deck(title, &self.deck);

        // A part of an enumeration is no random sample, so it has no intervals either.
        let settle = |estimate: Option<Estimate>| Some(estimate?.exact_if(self.all));
        let looping = settle(Estimate::proportion(tally.loops(), deals));
        let loops = looping.and_then(|share| share.map(|share| share * deals as f64).interval);
        let median = settle(tally.cards.percentile(50))
            .map(|median| Figure::Observed(median.value as u64, median.interval));
        report.measure("all", "deals", Figure::Count(deals));
        report.measure("all", "loops", Figure::Observed(tally.loops(), loops));
        report.measure("all", "mean_cards", settle(tally.mean_cards()).map(Figure::Real));
        report.measure("all", "mean_tricks", settle(tally.mean_tricks()).map(Figure::Real));
        report.measure("all", "median_cards", median);
        report.measure("all", "max_cards", tally.cards.max().map(Figure::Count));
        report.measure("all", "max_tricks", tally.tricks.max().map(Figure::Count));
        let wins = settle(tally.first_player_wins());
        report.measure("all", "first_player_wins", wins.map(Figure::Share));
        report.show_measured("Summary", "all");

        for (name, lengths) in [("cards", &tally.cards), ("tricks", &tally.tricks)] {
            let rows = lengths.iter().map(|(length, games)| vec![length.into(), games.into()]);
            report.file(Table::lazy(name, [name, "games"], rows));
        }
        let bins = Bin::cover(&tally.cards, 12);
        report.bars = Some(TextBars { caption: "Games by cards played", bins });
        report
            .plot(|| [tail_chart("games played", &tally.cards, None, &self.deck, Measure::Cards)]);
        report.plot(|| tally.longest().next().map(course_chart));
        add_longest(&mut report, tally.longest(), &self.deck, Measure::Cards);
        add_looping(&mut report, &tally.looping);
        report
    }
}

impl Reportable for Search {
    const MAIN_METRICS: &'static [&'static str] = &["max_cards", "max_tricks"];

    fn report<'a>(&'a self, tally: &'a SearchTally) -> Report<'a> {
        let mut report = on_deck("Camicia: search for long games", &self.deck);
        report.label("ranked by", self.by);
        let most = Some(tally.most).filter(|most| most.cards > 0);
        let blind = tally.blind_equivalent().map(|deals| Figure::Count(deals.round() as u64));
        report.measure("all", "deals", Figure::Count(tally.deals()));
        report.measure("all", "families", Figure::Count(tally.families()));
        report.measure("all", "max_cards", most.map(|most| Figure::Count(most.cards)));
        report.measure("all", "max_tricks", most.map(|most| Figure::Count(most.tricks)));
        report.measure("all", "blind_equivalent", blind);
        report.show_measured("Summary", "all");
        report.plot(|| {
            let families = survival("best of each family walked", &tally.families, tally.deals());
            [tail_chart("blind deals", &tally.sampled, Some(families), &self.deck, self.by)]
        });
        report.plot(|| tally.longest().next().map(course_chart));
        add_longest(&mut report, tally.longest(), &self.deck, self.by);
        add_looping(&mut report, &tally.looping);
        report
    }

    fn news(&self, tally: &SearchTally) -> Option<String> {
        let LongGame { cards, tricks, deal } = tally.longest().next()?;
        Some(format!("best: {} cards, {} tricks\n  {deal}", thousands(cards), thousands(tricks)))
    }
}

impl Reportable for Loops {
    const MAIN_METRICS: &'static [&'static str] = &["cycles_found", "deals"];

    fn report<'a>(&'a self, tally: &'a LoopsTally) -> Report<'a> {
        let mut report = on_deck("Camicia: endless games", &self.deck);
        let is_enumerated = self.population().is_some();
        report.label("method", if is_enumerated { "enumeration" } else { "neighbours and pieces" });
        if tally.cycles().count() >= MAX_CYCLES {
            let most = thousands(MAX_CYCLES);
            report.label("full", format!("a hunt records no more than {most} cycles"));
        }
        report.measure("all", "rounds", Figure::Count(tally.rounds));
        report.measure("all", "cycles_given", Figure::Count(self.given.len() as u64));
        report.measure("all", "cycles_found", Figure::Count(self.found(tally)));
        report.measure("all", "deals", Figure::Count(tally.deals()));
        report.show_measured("Summary", "all");
        report.plot(|| [cycle_sizes_chart(tally)]);
        add_looping(&mut report, &tally.looping);
        report
    }

    fn news(&self, tally: &LoopsTally) -> Option<String> {
        let cycles = thousands(self.found(tally));
        Some(format!("{cycles} cycles found, {} deals in all", thousands(tally.deals())))
    }
}

fn on_deck<'a>(title: &str, deck: &Deck) -> Report<'a> {
    let [numbers, jacks, queens, kings, aces] = Card::ALL.map(|card| deck.count(card));
    let mix = format!("{jacks} J, {queens} Q, {kings} K, {aces} A, {numbers} numbers");
    let mut report = Report::new(title);
    report.label("deck", format!("{} cards ({mix})", deck.size()));
    report
}

/// Adds `longest.csv`, its view and the published record.
fn add_longest<'a>(
    report: &mut Report<'a>,
    games: impl Iterator<Item = LongGame> + Clone + 'a,
    deck: &Deck,
    by: Measure,
) {
    let columns = ["rank", "cards", "tricks", "deal"];
    let rows = (1u64..).zip(games).map(|(rank, game)| {
        vec![rank.into(), game.cards.into(), game.tricks.into(), (&game.deal).into()]
    });
    if let Some(record) = records::longest(deck, by) {
        report.label("published record", record);
    }
    report.show(Table::lazy("Longest games", columns, rows.clone().take(GAMES_SHOWN)));
    report.file(Table::lazy("longest", columns, rows));
}

/// Adds `loops.csv`, each row of which comes from the plain simulator, and a view of the first few.
fn add_looping<'a>(report: &mut Report<'a>, looping: &'a Looping) {
    let columns = ["cycle", "cards", "tricks", "period_cards", "period_tricks", "deal"];
    let rows = looping.loops().filter_map(|(deal, replay)| {
        let Loop { cycle, length, period } = replay?;
        let counts = [length.cards, length.tricks, period.cards, period.tricks].map(Cell::from);
        Some([cycle.into()].into_iter().chain(counts).chain([deal.into()]).collect::<Vec<_>>())
    });
    let listed = looping.deals().len();
    let heading =
        format!("Deals that loop ({} of {} listed)", listed.min(LOOPS_SHOWN), thousands(listed));
    let first_few = rows.clone().take(LOOPS_SHOWN).map(|mut row| row.split_off(1));
    report.show(Table::lazy(
        &heading,
        columns[1..].iter().map(|name| name.replace('_', " ")),
        first_few,
    ));
    report.file(Table::lazy("loops", columns, rows));
}

fn course_chart(best: LongGame) -> Chart {
    let mut game = Game::new(best.deal.a(), best.deal.b());
    let sizes = (0..=best.tricks).map(|trick| {
        let size = game.hand(Seat::A).len();
        game.play_trick();
        (trick as f64, size as f64)
    });
    let curve = Curve::exact("A's hand", sizes.step_by(1 + best.tricks as usize / MOST_POINTS));
    let title = format!("The course of the longest game ({} cards)", thousands(best.cards));
    Chart::new("course", &title, Plot::Curves(Curves { curves: vec![curve], ..Curves::default() }))
        .axes("tricks played", "cards in A's hand")
}

fn cycle_sizes_chart(tally: &LoopsTally) -> Chart {
    let mut sizes: Vec<_> = tally.cycles().map(|(_, deals)| deals as f64).collect();
    sizes.sort_by(|a, b| b.total_cmp(a));
    let step = 1 + sizes.len() / MOST_POINTS;
    let ranked = (1..).map(f64::from).zip(sizes).step_by(step);
    let curves = vec![Curve { stroke: Stroke::Dots, ..Curve::exact("cycles", ranked) }];
    let plot = Plot::Curves(Curves { curves, y_scale: Scale::Logarithmic, ..Curves::default() });
    Chart::new("cycles", "Even deals that lead into each cycle", plot)
        .axes("cycles, by their number of deals", "even deals")
}

/// The share of `total` that reaches each length, at a few hundred lengths.
fn survival(name: &str, lengths: &Histogram, total: u64) -> Curve {
    let step = lengths.max().unwrap_or(0) / 400;
    let mut points = Vec::new();
    let mut reaching = 0;
    let mut next = u64::MAX;
    for (length, count) in lengths.iter().rev() {
        reaching += count;
        if length <= next {
            next = length.saturating_sub(step);
            points.push((length as f64, reaching as f64 / total as f64));
        }
    }
    Curve::exact(name, points.into_iter().rev())
}

/// The lengths of games on a log scale, with the fitted tail carried on to the published record.
fn tail_chart(
    name: &str,
    lengths: &Histogram,
    also: Option<Curve>,
    deck: &Deck,
    by: Measure,
) -> Chart {
    let record = records::longest(deck, by).map(|record| by.of(record.length));
    let mut curves = vec![survival(name, lengths, lengths.total())];
    if let Some(tail) = Tail::fit(lengths) {
        let ends = [tail.start, record.max(lengths.max()).unwrap_or(tail.start)];
        let points = ends.map(|length| (length as f64, tail.share_reaching(length)));
        let name = format!("fitted tail: halves every {:.1} {by}", tail.half_life());
        curves.push(Curve { stroke: Stroke::Dashes, ..Curve::exact(name, points) });
    }
    curves.extend(also);
    let mark = record.map(|length| (format!("record: {}", thousands(length)), length as f64));
    let marks = Vec::from_iter(mark);
    let plot = Curves { curves, marks, y_scale: Scale::Logarithmic, ..Curves::default() };
    Chart::new("tail", "Game lengths", Plot::Curves(plot))
        .axes(by.name(), "games this long or longer, per deal")
}

//! The report of a search for long games.

use super::cycles::{CycleRow, CycleSource, add_cycles};
use super::lengths::{fitted_tail, survival, tail_chart};
use super::lists::{add_longest, add_looping, on_deck};
use super::play::longest_course;
use crate::camicia::lists::end_of;
use crate::camicia::{Deal, LongGame, Method, Search, SearchTally, records};
use crate::engine::Estimate;
use crate::engine::stats::thousands;
use crate::report::chart::{Curve, Curves, Plot, Scale, Stroke};
use crate::report::model::Outlook;
use crate::report::{Cell, Chart, Figure, Report, Reportable, Table};
use std::collections::BTreeMap;

/// The points on the curve of the fitted law.
const LAW_POINTS: u64 = 40;
/// The best families that are looked up among the records.
const FAMILIES_LOOKED_UP: usize = 20;

impl Reportable for Search {
    const MAIN_METRICS: &'static [&'static str] = &["max_cards", "max_tricks"];

    fn report<'a>(&'a self, tally: &'a SearchTally) -> Report<'a> {
        let mut report = on_deck("Camicia: search for long games", &self.deck);
        report.label("ranked by", self.by);
        add_method(&mut report, self);
        if let Some(record) = records::longest(&self.deck, self.by) {
            report.label("published record", record);
        }
        add_finds(&mut report, self, tally);
        add_summary(&mut report, self, tally);
        explain_the_terms(&mut report);
        explain_a_short_list(&mut report, self, tally);
        report.plot(|| {
            let blind = survival("blind deals", &tally.sampled, tally.sampled.total());
            let families = survival("best of each family walked", &tally.families, tally.deals());
            let curves = [blind, families].into_iter().chain(fitted_tail(&tally.sampled, self.by));
            [tail_chart(curves, self.by), progress_chart(self, tally)]
        });
        report.plot(|| tally.longest().next().map(longest_course));
        add_longest(&mut report, tally.longest());
        add_cycles(&mut report, cycle_rows(tally));
        add_looping(&mut report, &tally.looping);
        report
    }

    fn news(&self, tally: &SearchTally) -> Option<String> {
        let best = tally.longest().next().map(|LongGame { cards, tricks, deal }| {
            let [cards, tricks] = [cards, tricks].map(thousands);
            let cheer = if self.has_a_record(tally) { ", a new record" } else { "" };
            format!("best: {cards} cards, {tricks} tricks{cheer}\n  {deal}")
        });
        let cycles = new_cycles(tally).map(|(count, name)| format!("{count}\n  {name}"));
        best.into_iter().chain(cycles).reduce(|best, cycles| format!("{best}\n{cycles}"))
    }
}

fn add_method(report: &mut Report, search: &Search) {
    if search.is_mixed {
        report.label("method", "sample and clone, pooled");
    } else if search.cloning().is_some() {
        report.label("method", Method::Clone);
    } else {
        report.label("method", Method::Sample);
        if search.method == Method::Clone {
            report.warn(
                "this deck is sampled: cloning needs two kinds of payment card, and at most 63 \
                 cards and 16 payment cards",
            );
        }
    }
}

/// What a hunter must not miss, and which of the best families were known before.
fn add_finds(report: &mut Report, search: &Search, tally: &SearchTally) {
    if search.has_a_record(tally) {
        report.label("found", "a new record; check it with tahur camicia verify");
    }
    if let Some((count, name)) = new_cycles(tally) {
        report.label("found", format!("{count} {name}"));
    }
    for (rank, game) in (1..).zip(tally.longest().take(FAMILIES_LOOKED_UP)) {
        if let Some(record) = records::of_family(&end_of(&game.deal)).next() {
            report.label(&format!("rank {rank}"), format!("of the family of {}", record.name()));
        }
    }
}

/// Words that lead up to the name of a new cycle, and that name.
fn new_cycles(tally: &SearchTally) -> Option<(String, &Deal)> {
    let names = tally.cycles().map(|(name, _)| name);
    let mut new = names.filter(|name| CycleSource::of_a_find(name) == CycleSource::NEW);
    let first = new.next()?;
    Some(match new.count() {
        0 => ("a new cycle:".into(), first),
        others => (format!("{} new cycles, such as", thousands(1 + others)), first),
    })
}

fn cycle_rows(tally: &SearchTally) -> Vec<CycleRow<'_>> {
    // A deal may be listed without a survey of its cycle.
    let met = tally.looping.loops().filter_map(|(_, replay)| Some((&replay?.cycle, None)));
    let mut cycles: BTreeMap<&Deal, Option<u64>> = met.collect();
    cycles.extend(tally.cycles());
    let row =
        |(name, deals)| CycleRow::new(name, deals, CycleSource::of_a_find(name), &tally.looping);
    cycles.into_iter().filter_map(row).collect()
}

fn explain_the_terms(report: &mut Report) {
    let terms = [
        (
            "deals",
            "The games played: random deals, or clones of earlier games with two cards exchanged.",
        ),
        (
            "family",
            "All the positions that lead to the same last trick. The list has the longest even deal of each.",
        ),
        ("families", "How many of those looked promising enough to be played backward in full."),
        ("blind deals", "Uniform random deals, which a search plays some of to measure itself by."),
        (
            "blind equivalent",
            "How many blind deals it would take to find as many long games as this search has.",
        ),
        (
            "deals to record",
            "How many deals of this search it takes, on average, to beat the published record. It is an order of magnitude.",
        ),
        (
            "core-year",
            "A year of one core like those that played these deals, or a week of 52 of them.",
        ),
    ];
    for (term, meaning) in terms {
        report.explain(term, meaning);
    }
}

fn add_summary(report: &mut Report, search: &Search, tally: &SearchTally) {
    let most = Some(tally.most).filter(|most| most.cards > 0);
    let counts = [
        ("deals", Some(tally.deals())),
        ("families", Some(tally.families())),
        ("max_cards", most.map(|most| most.cards)),
        ("max_tricks", most.map(|most| most.tricks)),
    ];
    let to_record = search.deals_to_record(tally);
    let estimates = [
        ("blind_equivalent", tally.blind_equivalent_on(&search.deck)),
        ("deals_to_record", to_record),
    ];
    let mut rows = Vec::new();
    let mut show =
        |metric: &str, cell: Cell| rows.push(vec![metric.replace('_', " ").into(), cell]);
    for (metric, count) in counts {
        let Some(count) = count else { continue };
        report.measure("all", metric, Figure::Count(count));
        show(metric, count.into());
    }
    for (metric, deals) in estimates {
        let Some(deals) = deals else { continue };
        report.measure("all", metric, Figure::Real(Estimate::exact(deals.round())));
        show(metric, format!("about {}", to_two_digits(deals)).into());
    }
    report.show(Table::new("Summary", ["metric", "value"], rows));
    report.outlook = to_record.map(|trials| Outlook { event: "beating the record", trials });
}

/// As `1,400,000`, or from a million million on as `1.4e12`.
fn to_two_digits(number: f64) -> String {
    let text = format!("{number:.1e}");
    match text.parse::<f64>() {
        Ok(rounded @ ..1e12) => thousands(rounded.round()),
        _ => text,
    }
}

fn explain_a_short_list(report: &mut Report, search: &Search, tally: &SearchTally) {
    let listed = tally.longest().count();
    if listed >= search.top || tally.deals() == 0 {
        return;
    }
    let remedy = if tally.families() > 2 * listed as u64 {
        "here the same ones come again and again, so more deals will add few"
    } else {
        "more deals will add more"
    };
    report.warn(format!(
        "the list is short, with {} of the {} families asked for: a search walks only the few \
         tallest families of each block of deals, and {remedy}",
        thousands(listed),
        thousands(search.top)
    ));
}

/// The best length against the deals played, and the length that so many deals should reach.
fn progress_chart(search: &Search, tally: &SearchTally) -> Chart {
    let mut curves = Vec::new();
    if let Some(steps) = tally.history.steps(tally.deals()) {
        let mut corners: Vec<(f64, f64)> = Vec::new();
        for (deals, length) in steps {
            corners.extend(corners.last().map(|&(_, before)| (deals, before)));
            corners.push((deals, length as f64));
        }
        corners.extend(corners.last().map(|&(_, best)| (tally.deals() as f64, best)));
        curves.push(Curve::exact("best so far", corners));
    }
    let mut marks = Vec::new();
    if let (Some(record), Some(law)) = (search.record_to_beat(), tally.law())
        && law.start < record
    {
        let lengths =
            (0..=LAW_POINTS).map(|nth| law.start + (record - law.start) * nth / LAW_POINTS);
        let points = lengths.map(|length| (law.deals_to_reach(length), length as f64));
        curves.push(Curve { stroke: Stroke::Dashes, ..Curve::exact("expected", points) });
        marks.push((format!("record: {}", thousands(record)), law.deals_to_reach(record)));
    }
    let plot = Curves { curves, marks, x_scale: Scale::Logarithmic, ..Curves::default() };
    Chart::new("progress", "The best length against the deals played", Plot::Curves(plot))
        .axes("deals played", search.by.name())
}

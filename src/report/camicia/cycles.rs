//! The cycles of a hunt or of a search: `cycles.csv`, a view and a chart.

use super::lists::EVEN_DEAL;
use crate::camicia::Deal;
use crate::camicia::lists::Looping;
use crate::camicia::position::Length;
use crate::camicia::records::{self, Provenance};
use crate::camicia::survey::MAX_CYCLES;
use crate::engine::stats::thousands;
use crate::report::chart::{Curve, Curves, Plot, Scale, Stroke};
use crate::report::{Cell, Chart, Report, Table};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The most cycles of each source that people are shown.
const CYCLES_SHOWN: usize = 10;
/// About the most dots for each source.
const MOST_DOTS: usize = 2000;

/// How a run came by a cycle.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CycleSource {
    Given,
    Found(Provenance),
}

impl CycleSource {
    pub const NEW: Self = Self::Found(Provenance::New);
    const ALL: [Self; 4] = [
        Self::Given,
        Self::Found(Provenance::Published),
        Self::Found(Provenance::Known),
        Self::NEW,
    ];

    pub fn of_a_find(name: &Deal) -> Self {
        Self::Found(records::provenance(name))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Given => "given",
            Self::Found(Provenance::Published) => "published",
            Self::Found(Provenance::Known) => "known",
            Self::Found(Provenance::New) => "new",
        }
    }
}

/// A row of `cycles.csv`.
#[derive(Clone, Copy)]
pub(super) struct CycleRow<'a> {
    name: &'a Deal,
    period: Length,
    /// Its even deals, if they were counted.
    deals: Option<u64>,
    source: CycleSource,
}

impl<'a> CycleRow<'a> {
    /// `None` if `name` is no cycle, which only a false tally can hold.
    pub fn new(
        name: &'a Deal,
        deals: Option<u64>,
        source: CycleSource,
        looping: &Looping,
    ) -> Option<Self> {
        Some(Self { name, period: looping.period_of(name)?, deals, source })
    }
}

pub(super) fn add_cycles<'a>(report: &mut Report<'a>, cycles: Vec<CycleRow<'a>>) {
    if cycles.len() >= MAX_CYCLES {
        report
            .label("full", format!("a run records no more than {} cycles", thousands(MAX_CYCLES)));
    }
    report.show(cycles_view(&cycles));
    report.file(cycles_file(cycles.clone()));
    report.plot(move || [cycles_chart(&cycles)]);
    report.explain("cycle", "The positions that an endless game comes round to, named by the first of them in deal order.");
    report.explain("even deal", EVEN_DEAL);
    report.explain("published, known, new", "A cycle that others have published; one that is only among tahur's own finds; one that is in neither list.");
}

fn cycles_file(cycles: Vec<CycleRow<'_>>) -> Table<'_> {
    let columns = ["cycle", "period_cards", "period_tricks", "deals", "source"];
    let rows = cycles.into_iter().map(|CycleRow { name, period, deals, source }| {
        let counts = [Some(period.cards), Some(period.tricks), deals].map(Cell::from);
        [name.into()].into_iter().chain(counts).chain([source.name().into()]).collect()
    });
    Table::lazy("cycles", columns, rows)
}

/// The cycles of each source that the most deals lead into. Those of one period tend to differ only
/// in the order of a few cards, so one stands for them all.
fn cycles_view<'a>(cycles: &[CycleRow]) -> Table<'a> {
    let mut ranked = cycles.to_vec();
    ranked.sort_by_key(|cycle| Reverse(cycle.deals));
    let mut rows = Vec::new();
    for source in CycleSource::ALL {
        let mut periods_shown = BTreeSet::new();
        let own = ranked.iter().filter(|cycle| cycle.source == source);
        let unlike = own.filter(|cycle| periods_shown.insert(cycle.period.cards));
        for cycle in unlike.take(CYCLES_SHOWN) {
            let period = cycle.period.cards.into();
            rows.push(vec![source.name().into(), period, cycle.deals.into(), cycle.name.into()]);
        }
    }
    let found = thousands(cycles.len());
    let heading = format!("Cycles: one for each period in cards, of the {found} listed");
    Table::new(&heading, ["source", "period", "deals", "cycle"], rows)
}

fn cycles_chart(cycles: &[CycleRow]) -> Chart {
    let dots = |source: CycleSource| {
        let own = cycles.iter().filter(|cycle| cycle.source == source && cycle.deals > Some(0));
        let places: BTreeSet<_> =
            own.filter_map(|cycle| Some((cycle.period.cards, cycle.deals?))).collect();
        let some = places.iter().step_by(1 + places.len() / MOST_DOTS);
        let points = some.map(|&(period, deals)| (period as f64, deals as f64));
        Curve { stroke: Stroke::Dots, ..Curve::exact(source.name(), points) }
    };
    // The few that were known are drawn last, on top of the many new ones.
    let curves =
        CycleSource::ALL.into_iter().rev().map(dots).filter(|dots| !dots.points.is_empty());
    let plot = Curves {
        curves: curves.collect(),
        x_scale: Scale::Logarithmic,
        y_scale: Scale::Logarithmic,
        ..Curves::default()
    };
    Chart::new("cycles", "Each cycle's period and even deals", Plot::Curves(plot))
        .axes("cards in one period", "even deals that lead into it")
}

//! The report of `poker hits`.

use crate::engine::Estimate;
use crate::engine::stats::digits::{short, thousands};
use crate::poker::range::weight;
use crate::poker::{HandClass, Hits, HitsTally};
use crate::report::{Cell, Chart, Figure, Report, Reportable, Table};

impl Reportable for Hits {
    const MAIN_METRICS: &'static [&'static str] = &["share"];

    fn report<'a>(&'a self, tally: &'a HitsTally) -> Report<'a> {
        let mut report = Report::new("Poker: how a range hits");
        report.label("range", self.range.abridged());
        if self.board.is_empty() {
            report.label("board", "every flop");
        }
        super::label_cards(&mut report, self.board, self.dead);
        let combos = weight::share(self.weight());
        report.label("combos", thousands(self.combos.len()));
        if combos != self.combos.len() as f64 {
            report.label("by weight", short(combos));
        }

        let shares = |classes: &[HandClass]| -> Vec<_> {
            classes.iter().filter_map(|&class| Some((class, tally.share(class)?))).collect()
        };
        let [mut made, mut draws] = [&HandClass::MADE[..], &HandClass::DRAWS].map(shares);
        for &(class, share) in made.iter().chain(&draws) {
            report.measure(class.name(), "share", exact_share(share));
        }
        for classes in [&mut made, &mut draws] {
            classes.retain(|&(_, share)| share > 0.0);
        }
        let row = |&(class, share): &(HandClass, f64)| {
            let combos = Cell::digits(&format!("{:.2}", share * combos));
            vec![in_words(class).into(), combos, exact_share(share).into()]
        };
        let with_better = made.iter().scan(0.0, |or_better, made| {
            *or_better += made.1;
            Some([row(made), vec![exact_share(*or_better).into()]].concat())
        });
        let columns = ["class", "combos", "share", "this or better"];
        report.show(Table::new("Made hands", columns, with_better));
        report.show(Table::new("Draws", &columns[..3], draws.iter().map(row)));
        explain_classes(&mut report);
        report.plot(move || {
            let shares = made.iter().chain(&draws);
            let bars =
                shares.map(|&(class, share)| (in_words(class), Estimate::exact(100.0 * share)));
            [Chart::bars("classes", "Made hands, and then draws", bars)
                .axes("share of the range (%)", "")]
        });
        report
    }
}

fn exact_share(share: f64) -> Figure {
    Figure::Share(Estimate::exact(share))
}

fn in_words(class: HandClass) -> String {
    class.name().replace('_', " ")
}

/// Says what the classes are, where players do not all agree.
pub(super) fn explain_classes(report: &mut Report) {
    for (term, meaning) in [
        (
            "made hands",
            "Each hand is in the first that fits. The board alone may make a straight or better.",
        ),
        (
            "set, trips",
            "A pocket pair whose rank is on the board; a hole card whose rank is there twice.",
        ),
        ("two pair", "The board pairs both hole cards. A pair on the board does not count."),
        (
            "middle pair",
            "A pair of the hand's own, below the board's highest rank and at least its second.",
        ),
        (
            "draws",
            "A hand may have them besides its made class, before the river. A hole card must play.",
        ),
        ("open ender", "Two ranks or more would make a straight, as in a double gutshot too."),
    ] {
        report.explain(term, meaning);
    }
}

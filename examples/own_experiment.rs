//! An experiment of one's own: how many rolls does it take to see every face of a die?
//!
//! ```sh
//! cargo run --release --example own_experiment -- runs/dice 1000000000
//! ```
//!
//! Kill it at any time and start it again: it goes on from its last checkpoint, and ends with the
//! same `summary.csv`, `rolls.csv` and `report.html`.

use serde::{Deserialize, Serialize};
use tahur::engine::{Block, Experiment, Goal, Histogram, Run};
use tahur::report::{Chart, Figure, Format, Report, Reportable, Table};
use tahur::store::{Job, Storable};

/// The parameters, which are stored with the run.
#[derive(Serialize, Deserialize)]
struct EveryFace {
    faces: u32,
}

impl Experiment for EveryFace {
    type Tally = Histogram;

    fn run(&self, block: &Block, lengths: &mut Histogram) {
        let mut stream = block.stream();
        for _ in block.trials() {
            let mut seen = 0u64;
            let mut rolls = 0;
            while seen.count_ones() < self.faces {
                seen |= 1 << stream.below(u64::from(self.faces));
                rolls += 1;
            }
            lengths.add(rolls, 1);
        }
    }

    fn merge(&self, total: &mut Histogram, part: Histogram) {
        total.merge(&part);
    }
}

impl Reportable for EveryFace {
    fn report<'a>(&'a self, lengths: &'a Histogram) -> Report<'a> {
        let mut report = Report::new("Rolls to see every face");
        report.label("faces", self.faces);
        report.measure("all", "trials", Figure::Count(lengths.total()));
        report.measure("all", "mean_rolls", lengths.mean().map(Figure::Real));
        report.show_measured("Summary", "all");

        let rows = lengths.iter().map(|(rolls, trials)| vec![rolls.into(), trials.into()]);
        report.file(Table::new("rolls", ["rolls", "trials"], rows));
        report.plot(|| [Chart::histogram("rolls", "Rolls", lengths).axes("rolls", "trials")]);
        report
    }
}

impl Storable for EveryFace {
    const KIND: &'static str = "every face";
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = arguments.next().unwrap_or("runs/dice".into());
    let trials = arguments.next().map_or(Ok(10_000_000), |count| count.parse())?;

    let experiment = EveryFace { faces: 6 };
    let results = Job::new(&experiment, Goal::Trials(trials)).folder(folder).run(&Run::new(1))?;
    Ok(results.report().write(Format::Table, &mut std::io::stdout())?)
}

//! A row for each day and policy.

use crate::engine::{Block, Estimate, Watch};
use crate::report::each::Each;
use crate::report::table::{Cell, Figure};
use crate::slots::Stats;

impl Each for Stats {
    const COLUMNS: &'static [&'static str] =
        &["day", "policy", "coins", "regret", "best_machine_pulls"];

    fn rows(&self, block: &Block, emit: &mut dyn FnMut(&[Cell])) {
        let arcade = self.arcade();
        let mut days_by_entrant = Vec::new();
        for entrant in &self.entrants {
            let seasons: Result<Vec<_>, _> = self.play(entrant, &arcade, block).collect();
            let Ok(seasons) = seasons else { return };
            days_by_entrant.push(seasons.into_iter().flat_map(|season| season.days));
        }
        let exactly = |coins| Cell::from(Figure::Real(Estimate::exact(coins)));
        // A long season with many policies has millions of rows.
        let mut watch = Watch::new(block, 1024);
        for number in block.trials() {
            if watch.is_abandoned() {
                return;
            }
            for (entrant, days) in self.entrants.iter().zip(&mut days_by_entrant) {
                let day = days.next().expect("each policy played each day");
                emit(&[
                    (number + 1).into(),
                    entrant.name.as_str().into(),
                    exactly(arcade.coins_of_a_day(day.coins as f64)),
                    exactly(day.regret as f64 * arcade.regret_unit),
                    day.best_pulls.unsigned_abs().into(),
                ]);
            }
        }
    }
}

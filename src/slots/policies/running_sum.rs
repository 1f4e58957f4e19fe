//! The learner's way to play a day with nothing to go on.

use super::{Ranking, Record, first_greatest};
use crate::engine::Stream;
use crate::slots::{Policy, Prize, Setting};

/// What the judge's statement says of its table: the best mean, and the average of all.
pub(super) const STATED_BEST: f64 = 1.1;
const STATED_AVERAGE: f64 = 0.765;

/// Pulls the machine with the highest sum of prizes less a level just under the stated best mean.
/// If the day's mean prize rules the statement out, it turns to an upper confidence bound.
pub(super) struct RunningSum {
    ranking: Ranking,
    all: Record,
    squares: f64,
    top_prize: f64,
    fair_share: f64,
    is_as_stated: bool,
}

impl RunningSum {
    const LEVEL: f64 = 0.95;

    pub fn new(setting: &Setting) -> Self {
        let (mut ranking, top_prize) = (Ranking::new(setting.machines()), setting.top_prize());
        ranking.indices.fill(0.0);
        let fair_share = f64::from(setting.pulls()) / setting.machines() as f64;
        Self {
            ranking,
            all: Record::default(),
            squares: 0.0,
            top_prize,
            fair_share,
            is_as_stated: top_prize > STATED_BEST,
        }
    }

    /// The standard deviation of a prize, as if one more pull had paid the most.
    fn spread(&self) -> f64 {
        let pulls = self.all.pulls + 1.0;
        ((self.squares + self.top_prize * self.top_prize - self.all.coins * self.all.coins / pulls)
            / pulls)
            .sqrt()
    }
}

impl Policy for RunningSum {
    fn start_day(&mut self) {}

    fn choose(&mut self, _: &mut Stream) -> usize {
        if self.is_as_stated {
            return self.ranking.first();
        }
        let spread = self.spread();
        let bound = |record: &Record| {
            record.mean()
                + spread
                    * (libm::log(1.0 + 2.0 * self.fair_share / record.pulls) / record.pulls).sqrt()
        };
        first_greatest(
            self.ranking
                .records
                .iter()
                .map(|record| if record.pulls > 0.0 { bound(record) } else { f64::INFINITY }),
        )
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        self.ranking
            .add(machine, prize.coins(), |record| record.coins - Self::LEVEL * record.pulls);
        self.squares += prize.coins() * prize.coins();
        let all = self.all.add(prize.coins());
        let margin = 3.0 * self.spread() / all.pulls.sqrt();
        self.is_as_stated &= (STATED_AVERAGE - margin..STATED_BEST + margin).contains(&all.mean());
    }
}

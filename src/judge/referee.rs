//! The referee of Jutge's problem P48520.

use crate::engine::Estimate;
use crate::failure::{Failure, Result};
use crate::input::{Source, excerpt};
use crate::report::slots::describe;
use crate::report::{Cell, Figure, Report, Table};
use crate::slots::{Day, Machines};
use std::io::Write;

/// The machines, and how long they are played.
#[derive(Clone)]
pub struct Contest {
    pub machines: Machines,
    pub pulls: u32,
    pub days: u64,
    pub seed: u64,
}

/// Whoever bets.
pub trait Contestant {
    /// Sends a line.
    fn tell(&mut self, line: &str) -> Result<()>;

    /// The next bet, from 0, or `None` if the contestant gives up.
    fn bet(&mut self, day: u64, pull: u32, machines: usize) -> Result<Option<usize>>;
}

/// A whole day's coins, and its pulls on the best machine.
pub struct DayResult {
    coins: f64,
    best_pulls: u64,
}

pub(super) fn read_bet(text: &str, machines: usize) -> std::result::Result<usize, String> {
    let bet = text.trim().parse::<usize>().ok().filter(|bet| (1..=machines).contains(bet));
    bet.map(|bet| bet - 1).ok_or_else(|| {
        format!("{} is not a bet; expected a machine from 1 to {machines}", excerpt(text.trim()))
    })
}

impl Contest {
    pub fn hold(&self, contestant: &mut impl Contestant) -> Result<Vec<DayResult>> {
        let (machines, mut results) = (self.machines.means().len(), Vec::new());
        contestant.tell(&format!("EMPIEZA {machines} {} {}", self.pulls, self.days))?;
        for day in 1..=self.days {
            let (mut today, mut result) =
                (Day::new(machines, self.seed, day - 1), DayResult { coins: 0.0, best_pulls: 0 });
            for pull in 1..=self.pulls {
                let Some(machine) = contestant.bet(day, pull, machines)? else {
                    return Ok(results);
                };
                let (coins, is_best) = today.pull(&self.machines, machine);
                (result.coins, result.best_pulls) =
                    (result.coins + coins, result.best_pulls + u64::from(is_best));
                let reply = if coins > 0.0 { format!("x{coins}") } else { "--".into() };
                contestant.tell(&if (day, pull) == (self.days, self.pulls) {
                    reply + " FIN"
                } else {
                    reply
                })?;
            }
            results.push(result);
        }
        let best = self.machines.best_mean();
        let average = self.machines.average_mean();
        let [best, average, own] =
            [best, average, self.mean_prize(&results)].map(|mean| (mean * 1e6).round() / 1e6);
        contestant.tell(&format!("FINAL {best:?} {average:?} {own:?}"))?;
        Ok(results)
    }

    fn mean_prize(&self, results: &[DayResult]) -> f64 {
        results.iter().map(|day| day.coins).sum::<f64>()
            / (results.len() as f64 * f64::from(self.pulls))
    }

    /// The days are both the one file and the one view.
    pub fn report<'a>(&self, results: &'a [DayResult]) -> Report<'a> {
        let rounded =
            |value: f64, parts: f64| Figure::Real(Estimate::exact((value * parts).round() / parts));
        let coins = move |coins: f64| {
            if coins.fract() == 0.0 { Figure::Count(coins as u64) } else { rounded(coins, 1e3) }
        };
        let mut report = Report::new("Slots: the referee's report");
        report.label("machines", describe(&self.machines));
        report.label("seed", self.seed);
        let rows = (1u64..).zip(results).map(move |(day, result)| {
            vec![Cell::from(day), coins(result.coins).into(), result.best_pulls.into()]
        });
        report.show(Table::lazy("Days", ["day", "coins", "best machine pulls"], rows.clone()));
        report.file(Table::lazy("days", ["day", "coins", "best_machine_pulls"], rows));
        report.main_file = Some(0);
        let points =
            self.machines.judge_points(self.mean_prize(results)).filter(|_| !results.is_empty());
        report.measure("all", "bets", Figure::Count(results.len() as u64 * u64::from(self.pulls)));
        report.measure("all", "coins", coins(results.iter().map(|day| day.coins).sum()));
        report.measure("all", "judge_points", points.map(|points| rounded(points, 100.0)));
        report.show_measured("Summary", "all");
        report
    }
}

/// A person at the terminal, who is asked again after a slip.
pub struct Person<'a> {
    pub input: Source<'a>,
    pub output: &'a mut dyn Write,
    pub prompts: &'a mut dyn Write,
}

impl Contestant for Person<'_> {
    fn tell(&mut self, line: &str) -> Result<()> {
        writeln!(self.output, "{line}")?;
        Ok(self.output.flush()?)
    }

    fn bet(
        &mut self,
        day: u64,
        pull: u32,
        machines: usize,
    ) -> std::result::Result<Option<usize>, Failure> {
        loop {
            write!(self.prompts, "day {day}, pull {pull}, machine (1-{machines})? ")?;
            let Some(line) = self.input.next_line()? else {
                writeln!(self.prompts, "\nthe input has ended; only whole days count")?;
                return Ok(None);
            };
            match read_bet(&line.text, machines) {
                Ok(machine) => return Ok(Some(machine)),
                Err(fault) => writeln!(self.prompts, "{fault}")?,
            }
        }
    }
}

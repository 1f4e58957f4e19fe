//! The player of Jutge's problem P48520.

use crate::engine::Stream;
use crate::failure::{Result, refuse};
use crate::input::{Line, Source, excerpt};
use crate::slots::{Machines, Policy, Setting, Strategy};
use std::io::Write;

/// The prizes that the statement names.
const STATED_PRIZES: [f64; 3] = [1.0, 2.0, 5.0];
/// About the most pulls that are remembered in order to replay them.
const MAX_HISTORY: usize = 1 << 18;

/// A policy that can be told of a prize that it did not know: it is then made anew, and shown the
/// earlier pulls.
struct Player {
    setting: Setting,
    strategy: Strategy,
    policy: Box<dyn Policy>,
    /// Whole days, and today so far.
    history: Vec<(usize, f64)>,
}

impl Player {
    fn observe(&mut self, machine: usize, coins: f64) -> std::result::Result<(), String> {
        self.history.push((machine, coins));
        if let Some(prize) = self.setting.prize(coins) {
            self.policy.observe(machine, prize);
            return Ok(());
        } else if self.setting.table().is_some() {
            return Err(format!("the table of --machines has no prize x{coins}"));
        }
        let prizes = [&self.setting.prizes()[1..], &[coins]].concat();
        self.setting = Setting::unknown(self.setting.machines(), &prizes, self.setting.pulls())
            .map_err(|error| error.to_string())?;
        self.policy = self.strategy.policy(&self.setting).map_err(|error| error.to_string())?;
        for day in self.history.chunks(self.setting.pulls() as usize) {
            self.policy.start_day();
            let pulls = day
                .iter()
                .filter_map(|&(machine, coins)| Some((machine, self.setting.prize(coins)?)));
            pulls.for_each(|(machine, prize)| self.policy.observe(machine, prize));
        }
        Ok(())
    }
}

/// The setting and the number of days that an `EMPIEZA` line announces.
fn read_start(text: &str, table: Option<Machines>) -> std::result::Result<(Setting, u64), String> {
    let read = |words: &[&str]| match words {
        [start, machines, pulls, days] if start.eq_ignore_ascii_case("EMPIEZA") => {
            Some((machines.parse().ok()?, pulls.parse().ok()?, days.parse().ok()?))
        }
        _ => None,
    };
    let expected = || {
        format!(
            "expected EMPIEZA and the numbers of machines, pulls and days, but found {}",
            excerpt(text)
        )
    };
    let (machines, pulls, days) =
        read(&Vec::from_iter(text.split_whitespace())).ok_or_else(expected)?;
    let setting = table
        .map_or_else(
            || Setting::unknown(machines, &STATED_PRIZES, pulls),
            |table| Setting::known(table, pulls),
        )
        .map_err(|error| error.to_string())?;
    if setting.machines() != machines {
        return Err(format!(
            "the game has {machines} machines, but the table of --machines has {}",
            setting.machines()
        ));
    }
    Ok((setting, days))
}

/// The coins of a reply. The last may carry `FIN`.
fn read_reply(text: &str, is_last: bool) -> std::result::Result<f64, String> {
    let text = text.trim();
    let lower = text.to_lowercase();
    let reply = lower.strip_suffix("fin").filter(|_| is_last).unwrap_or(&lower).trim_end();
    let coins = if ["--", "–", "—"].contains(&reply) {
        Some(0.0)
    } else {
        reply.strip_prefix(['x', '×']).and_then(|coins| coins.parse().ok())
    };
    let early = if lower.ends_with("fin") && !is_last { " before the last bet" } else { "" };
    coins.ok_or_else(|| {
        format!("expected -- or a prize such as x2, but found {}{early}", excerpt(text))
    })
}

/// Plays the whole game, and returns on reading the last reply.
pub fn play(
    mut source: Source,
    output: &mut impl Write,
    table: Option<Machines>,
    strategy: Option<Strategy>,
) -> Result<()> {
    let Line { number, text } = source.next_line()?.ok_or_else(|| {
        source.fault("the input is empty; expected a line such as EMPIEZA 10 1000 50")
    })?;
    let (setting, days) =
        read_start(&text, table).map_err(|fault| source.fault_at(number, fault))?;
    let strategy = strategy.unwrap_or_else(|| Strategy::best_for(&setting));
    if strategy.needs_table() && setting.table().is_none() {
        return refuse(format!("{strategy} needs the table of prizes; give --machines"));
    }
    let (pulls, mut stream) = (setting.pulls(), Stream::new(0));
    let mut player =
        Player { policy: strategy.policy(&setting)?, setting, strategy, history: Vec::new() };
    for day in 1..=days {
        if player.history.len() > MAX_HISTORY {
            player.history.clear();
        }
        player.policy.start_day();
        for pull in 1..=pulls {
            let machine = player.policy.choose(&mut stream);
            writeln!(output, "{}", machine + 1)?;
            output.flush()?;
            let Line { number, text } = source.next_line()?.ok_or_else(|| {
                source.fault(format!("day {day}, pull {pull}: the input ends; expected a reply"))
            })?;
            let observed = read_reply(&text, (day, pull) == (days, pulls))
                .and_then(|coins| player.observe(machine, coins));
            observed.map_err(|fault| {
                source.fault_at(number, format!("day {day}, pull {pull}: {fault}"))
            })?;
        }
    }
    Ok(())
}

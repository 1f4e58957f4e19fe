//! The referee of Jutge's problem P48520.

use super::contestant::{self, TimeLimits};
use super::transcript::{HEARD, TOLD, Transcript};
use super::winnings::{DayPlayed, Winnings};
use crate::input::{Source, excerpt};
use crate::judge::program::Stderr;
use crate::judge::{Error, Program, Result};
use crate::slots::{Machines, RefereedDay};
use crate::store::own_files::check_is_not_read;
use std::fmt;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

/// A game of Jutge's problem P48520, which a person or a [`Program`] can play.
///
/// ```
/// use tahur::input::Source;
/// use tahur::judge::Contest;
/// use tahur::slots::Machines;
///
/// let contest = Contest::new(Machines::stand_in(), 2, 1, 7);
/// let bets = Source::dialogue("bets", &b"1\n10\n"[..]);
/// let mut replies = Vec::new();
/// let winnings = contest.with_person(bets, &mut replies, &mut std::io::sink())?;
/// assert!(replies.starts_with(b"EMPIEZA 10 2 1\n") && winnings.coins() <= 10.0);
/// # Ok::<(), tahur::judge::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Contest {
    pub(in crate::judge) machines: Machines,
    pub(super) pulls: u32,
    pub(in crate::judge) days: u64,
    pub(in crate::judge) seed: u64,
    transcript: Option<PathBuf>,
}

/// A place in the game. Both count from 1.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Turn {
    pub day: u64,
    pub pull: u32,
}

impl Turn {
    pub const FIRST: Self = Self { day: 1, pull: 1 };
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "day {}, pull {}", self.day, self.pull)
    }
}

/// Whoever bets.
pub(super) trait Contestant {
    type Error;

    /// Sends a line.
    fn tell(&mut self, line: &str) -> Result<(), Self::Error>;

    /// The next bet, from 0, or `None` if the contestant gives up.
    fn bet(&mut self, turn: Turn, machines: usize) -> Result<Option<usize>, Self::Error>;
}

pub(super) fn read_bet(text: &str, machines: usize) -> Result<usize, String> {
    let text = text.trim();
    match text.parse::<usize>() {
        Ok(bet) if (1..=machines).contains(&bet) => Ok(bet - 1),
        _ => {
            Err(format!("{} is not a bet; expected a machine from 1 to {machines}", excerpt(text)))
        }
    }
}

impl Contest {
    /// So many `days` of so many `pulls`. The statement has 50 of 1,000.
    pub fn new(machines: Machines, pulls: u32, days: u64, seed: u64) -> Self {
        Self { machines, pulls, days, seed, transcript: None }
    }

    /// Writes both sides of the game to a file, however it ends. A file that is there already is
    /// replaced only if it is a transcript, and the player does not read it.
    pub fn transcript(self, path: impl Into<PathBuf>) -> Self {
        Self { transcript: Some(path.into()), ..self }
    }

    /// Plays with a program, which has so long for each bet and perhaps for the whole game.
    pub fn with_program(
        &self,
        program: &Program,
        per_bet: Duration,
        whole_game: Option<Duration>,
    ) -> Result<Winnings> {
        let limits = TimeLimits { per_bet, whole_game };
        self.transcribed(&program.files(), &mut |transcript| {
            let played = contestant::play(self, program, limits, Stderr::Shown, transcript)?;
            played.winnings.map_err(|foul| Error::Foul { verdict: foul.verdict, cause: foul.cause })
        })
    }

    /// Plays with a person, who is asked again after a slip, and may leave by ending the `bets`.
    pub fn with_person(
        &self,
        mut bets: Source,
        replies: &mut dyn Write,
        prompts: &mut dyn Write,
    ) -> Result<Winnings> {
        let inputs = Vec::from_iter(bets.file().map(PathBuf::from));
        self.transcribed(&inputs, &mut |transcript| {
            self.hold(&mut Person { bets: &mut bets, replies, prompts, transcript })
        })
    }

    fn transcribed(
        &self,
        inputs: &[PathBuf],
        play: &mut dyn FnMut(&mut Transcript) -> Result<Winnings>,
    ) -> Result<Winnings> {
        let Some(path) = &self.transcript else { return play(&mut Transcript::default()) };
        check_is_not_read(path, inputs)?;
        let mut transcript = Transcript::at(path)?;
        let winnings = play(&mut transcript);
        let written = transcript.finish().map_err(Error::writing(path));
        winnings.and_then(|winnings| written.and(Ok(winnings)))
    }

    pub(super) fn hold<C: Contestant>(&self, contestant: &mut C) -> Result<Winnings, C::Error> {
        let machines = self.machines.means().len();
        let last_turn = Turn { day: self.days, pull: self.pulls };
        let mut winnings = Winnings { contest: self.clone(), days: Vec::new() };
        contestant.tell(&format!("EMPIEZA {machines} {} {}", self.pulls, self.days))?;
        for day in 1..=self.days {
            let mut today = RefereedDay::new(machines, self.seed, day - 1);
            let mut played = DayPlayed::default();
            for pull in 1..=self.pulls {
                let turn = Turn { day, pull };
                let Some(machine) = contestant.bet(turn, machines)? else { return Ok(winnings) };
                let (coins, is_best) = today.pull(&self.machines, machine);
                played.coins += coins;
                played.best_pulls += u64::from(is_best);
                contestant.tell(&reply(coins, turn == last_turn))?;
            }
            winnings.days.push(played);
        }
        contestant.tell(&winnings.final_line())?;
        Ok(winnings)
    }
}

fn reply(coins: f64, is_last: bool) -> String {
    let ending = if is_last { " FIN" } else { "" };
    if coins > 0.0 { format!("x{coins}{ending}") } else { format!("--{ending}") }
}

struct Person<'a, 'source> {
    bets: &'a mut Source<'source>,
    replies: &'a mut dyn Write,
    prompts: &'a mut dyn Write,
    transcript: &'a mut Transcript,
}

impl Contestant for Person<'_, '_> {
    type Error = Error;

    fn tell(&mut self, line: &str) -> Result<()> {
        self.transcript.add(TOLD, line);
        writeln!(self.replies, "{line}")?;
        Ok(self.replies.flush()?)
    }

    fn bet(&mut self, turn: Turn, machines: usize) -> Result<Option<usize>> {
        loop {
            write!(self.prompts, "{turn}, machine (1-{machines})? ")?;
            let Some(line) = self.bets.next_line()? else {
                writeln!(self.prompts, "\nthe input has ended; only whole days count")?;
                return Ok(None);
            };
            match read_bet(&line.text, machines) {
                Ok(machine) => {
                    self.transcript.add(HEARD, &line.text);
                    return Ok(Some(machine));
                }
                Err(fault) => writeln!(self.prompts, "{fault}")?,
            }
        }
    }
}

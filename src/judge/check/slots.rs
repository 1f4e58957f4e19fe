//! Slots are checked by the referee, and a case is a day.

use super::checked::{Checked, Failing, Score};
use crate::failure::{Failure, Result};
use crate::judge::contestant::{self, Limits};
use crate::judge::process::{Program, Stderr};
use crate::judge::referee::Contest;
use crate::judge::transcript::{HEARD, TOLD, Transcript};
use crate::slots::Machines;
use std::io::{self, Read, Seek};
use std::time::Duration;

/// The pulls in a day, as in the statement.
const PULLS: u32 = 1000;

pub fn check(program: &Program, days: u64, seed: u64, time_limit: Duration) -> Result<Checked> {
    let failure = |error: io::Error| {
        Failure::System(format!("cannot keep the game in a temporary file: {error}"))
    };
    let mut file = tempfile::tempfile().map_err(failure)?;
    let mut transcript = Transcript::to(file.try_clone().map_err(failure)?);

    let contest = Contest { machines: Machines::stand_in(), pulls: PULLS, days, seed };
    let limits = Limits { per_bet: time_limit, whole_game: Some(time_limit) };
    let played = contestant::play(&contest, program, limits, Stderr::Kept, &mut transcript)?;
    let mut checked =
        Checked { game: "slots", cases: days, seed, time: played.time, failing: None, score: None };
    match played.days {
        Ok(days) => checked.score = Some(Score { contest, days }),
        Err(foul) => {
            let mut dialogue = String::new();
            let kept =
                transcript.finish().and(file.rewind()).and(file.read_to_string(&mut dialogue));
            kept.map_err(failure)?;
            let machines = contest.machines.means().len();
            checked.failing = Some(Failing {
                foul,
                input: side(&dialogue, TOLD),
                expected: format!(
                    "after each line read, a machine from 1 to {machines}, until FIN\n"
                ),
                got: side(&dialogue, HEARD),
                cases: None,
                last_errors: played.last_errors,
            });
        }
    }
    Ok(checked)
}

/// What one side said.
fn side(dialogue: &str, mark: &str) -> String {
    dialogue.split_inclusive('\n').filter_map(|line| line.strip_prefix(mark)).collect()
}

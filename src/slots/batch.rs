//! A user's policy that plays thousands of days at once, as one that works on arrays must.

use super::arcade::Arcade;
use super::lanes::{ByDay, DAYS, Till};
use super::policy::Setting;
use super::totals::{Abandoned, PlayedDays};
use crate::engine::{Block, Stream};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The most days in a batch. With ten machines, an array of them still fits a core's cache.
const MOST_DAYS: u64 = 1 << 12;
/// About the most pulls in a batch, times its machines: some seconds of array arithmetic.
const MOST_WORK: u64 = 1 << 28;

/// The player of one batch of days, each of which has a place in the slices. The days are independent.
pub trait BatchPlayer {
    /// Gives each day a machine that exists. Pulls and machines count from 0.
    fn choose(&mut self, pull: u32, machines: &mut [usize]) -> Result<(), StopRun>;

    /// Takes in what each day's machine paid.
    fn observe(&mut self, machines: &[usize], coins: &[f64]) -> Result<(), StopRun>;
}

/// A player's word that it cannot go on. Its run is [cancelled](crate::engine::Cancel), and the batch
/// does not count.
#[derive(Clone, Copy, Debug)]
pub struct StopRun;

type MakePlayer =
    dyn Fn(&Setting, usize, Stream) -> Result<Box<dyn BatchPlayer>, StopRun> + Send + Sync;

/// A named way to make [`BatchPlayer`]s.
///
/// ```
/// use tahur::engine::Run;
/// use tahur::slots::{BatchPlayer, BatchPolicy, Machines, Stats, StopRun};
///
/// struct InTurn(usize);
///
/// impl BatchPlayer for InTurn {
///     fn choose(&mut self, pull: u32, machines: &mut [usize]) -> Result<(), StopRun> {
///         machines.fill(pull as usize % self.0);
///         Ok(())
///     }
///
///     fn observe(&mut self, _: &[usize], _: &[f64]) -> Result<(), StopRun> {
///         Ok(())
///     }
/// }
///
/// let in_turn = BatchPolicy::new("in-turn", |setting, _, _| Ok(Box::new(InTurn(setting.machines()))));
/// let stats = Stats::new(Machines::stand_in(), 100, 50)?.batch_policy(in_turn)?;
/// let scores = stats.scores(&Run::new(1).trials(&stats, 500));
/// assert_eq!(scores[0].best_machine_share.value, 0.1);
/// # Ok::<(), tahur::slots::Error>(())
/// ```
#[derive(Clone)]
pub struct BatchPolicy {
    name: String,
    pub(super) version: String,
    make: Arc<MakePlayer>,
}

impl BatchPolicy {
    /// `make` gets the setting, the number of days in the batch, and a stream for the player's chance.
    pub fn new(
        name: &str,
        make: impl Fn(&Setting, usize, Stream) -> Result<Box<dyn BatchPlayer>, StopRun>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self { name: name.into(), version: String::new(), make: Arc::new(make) }
    }

    /// Tells it from other policies of its name. A stored run goes on, and merges, only with the same.
    #[must_use]
    pub fn version(self, version: &str) -> Self {
        Self { version: version.into(), ..self }
    }

    /// What a stored run keeps of one: enough to report and to merge, but not to play.
    pub(super) fn only_named(name: &str) -> Self {
        Self::new(name, |_, _, _| Err(StopRun))
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The days in a batch, which is a block.
    pub(super) fn days(machines: u64, pulls: u32) -> u64 {
        let days = MOST_WORK / (machines * u64::from(pulls));
        days.clamp(1, MOST_DAYS).next_multiple_of(DAYS as u64)
    }

    /// Plays the days with these numbers as one batch.
    pub(super) fn play(
        &self,
        arcade: &Arcade,
        block: &Block,
        numbers: Range<u64>,
    ) -> Result<PlayedDays, Abandoned> {
        let stop = |StopRun| {
            block.stop_run();
            Abandoned
        };
        let (mut tills, stream) = open_tills(arcade, block, numbers.clone());
        let days = numbers.count();
        let mut player = (self.make)(&arcade.setting, days, stream).map_err(stop)?;

        let mut played = PlayedDays::new(arcade);
        let (mut machines, mut coins) = (vec![0; days], vec![0.0; days]);
        let mut pulls = 0;
        for (&mark, sums) in arcade.marks.iter().zip(&mut played.curve) {
            while pulls < mark {
                if block.is_abandoned() {
                    return Err(Abandoned);
                }
                player.choose(pulls, &mut machines).map_err(stop)?;
                let parties = machines.chunks(DAYS).zip(coins.chunks_mut(DAYS));
                for (till, (machines, coins)) in tills.iter_mut().zip(parties) {
                    pull(till, arcade, machines, coins);
                }
                player.observe(&machines, &coins).map_err(stop)?;
                pulls += 1;
            }
            tills.iter_mut().for_each(|till| till.add_to(sums));
        }
        played.days.extend(tills.iter().flat_map(Till::totals));
        Ok(played)
    }
}

/// A till for each party of these days, and the first day's stream of choices.
fn open_tills<'a>(
    arcade: &'a Arcade,
    block: &Block,
    numbers: Range<u64>,
) -> (Vec<Till<'a>>, Stream) {
    let mut tills = Vec::new();
    let mut streams = Vec::new();
    for first in numbers.clone().step_by(DAYS) {
        let mut till = Till::new(arcade, block.backend);
        streams.extend(till.start_days(block.key, first..numbers.end.min(first + DAYS as u64)));
        tills.push(till);
    }
    (tills, streams.swap_remove(0))
}

/// Pulls the `machines` of one party, and gives the `coins` that each pays.
fn pull(till: &mut Till, arcade: &Arcade, machines: &[usize], coins: &mut [f64]) {
    let mut chosen = ByDay::all(0);
    for (chosen, &machine) in chosen.iter_mut().zip(machines) {
        assert!(
            machine < arcade.setting.machines(),
            "the policy chose a machine that does not exist"
        );
        *chosen = machine as i32;
    }
    let payouts = till.pull(&chosen);
    for (day, coins) in coins.iter_mut().enumerate() {
        *coins = payouts.prize(day, &arcade.prizes, arcade.setting.gaussian.as_ref()).coins();
    }
}

impl fmt::Debug for BatchPolicy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("BatchPolicy").field(&self.name).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Goal, Run, Stop};
    use crate::slots::{Machines, Policy, Prize, Stats};

    /// Stays while it wins, and moves on when it loses. It has a place for each day that it plays.
    struct WinStay {
        machines: usize,
        current: Vec<usize>,
    }

    impl WinStay {
        fn new(setting: &Setting, days: usize) -> Self {
            Self { machines: setting.machines(), current: vec![0; days] }
        }
    }

    impl BatchPlayer for WinStay {
        fn choose(&mut self, _: u32, machines: &mut [usize]) -> Result<(), StopRun> {
            machines.copy_from_slice(&self.current);
            Ok(())
        }

        fn observe(&mut self, machines: &[usize], coins: &[f64]) -> Result<(), StopRun> {
            let next = |(machine, &coins)| (machine + usize::from(coins <= 0.0)) % self.machines;
            self.current = machines.iter().zip(coins).map(next).collect();
            Ok(())
        }
    }

    impl Policy for WinStay {
        fn start_day(&mut self) {
            self.current[0] = 0;
        }

        fn choose(&mut self, _: &mut Stream) -> usize {
            self.current[0]
        }

        fn observe(&mut self, machine: usize, prize: Prize) {
            BatchPlayer::observe(self, &[machine], &[prize.coins()]).unwrap();
        }
    }

    #[test]
    fn a_batch_plays_as_single_days_do() {
        let on_arms = |arms: &str| Stats::on_arms(arms.parse().unwrap(), 60, 1);
        let on_table = Stats::new(Machines::stand_in(), 60, 1);
        for stats in [on_table, on_arms("gaussian:5xnormal"), on_arms("bernoulli:70xuniform")] {
            let batch = BatchPolicy::new("batch", |setting, days, _| {
                Ok(Box::new(WinStay::new(setting, days)))
            });
            let stats = stats.unwrap().batch_policy(batch).unwrap();
            let stats = stats.policy("single", |setting| WinStay::new(setting, 1)).unwrap();
            let scores = stats.scores(&Run::new(1).trials(&stats, 131));
            let [batch, single] = [&scores[0], &scores[1]].map(|score| {
                [score.coins_per_day, score.regret_per_day, score.best_machine_share]
                    .map(|estimate| estimate.value)
            });
            assert_eq!(batch, single);
        }
    }

    #[test]
    fn a_player_that_cannot_go_on_ends_the_run_without_its_days() {
        let stats = Stats::new(Machines::stand_in(), 10, 1).unwrap();
        let stats = stats.batch_policy(BatchPolicy::only_named("absent")).unwrap();
        let outcome = Run::new(1).observe(&stats, Goal::Trials(10_000), |_| ());
        assert_eq!((outcome.stop, outcome.trials), (Stop::Cancelled, 0));
    }
}

//! A slots policy of one's own, compared with two built-in ones on the same days.
//!
//! ```sh
//! cargo run --release --example own_policy
//! ```

use tahur::engine::{Run, Stream};
use tahur::slots::{Error, Machines, Policy, Prize, Stats, Strategy};

/// Gives each machine a purse. A pull costs a coin from it and its prize goes back in. When the
/// purse is empty, the policy moves on to the next machine.
struct Purse {
    machines: usize,
    current: usize,
    coins: f64,
}

impl Purse {
    const FULL: f64 = 10.0;
}

impl Policy for Purse {
    fn start_day(&mut self) {
        self.current = 0;
        self.coins = Self::FULL;
    }

    fn choose(&mut self, _: &mut Stream) -> usize {
        self.current
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        self.coins += prize.coins() - 1.0;
        if self.coins <= 0.0 {
            self.current = (machine + 1) % self.machines;
            self.coins = Self::FULL;
        }
    }
}

fn main() -> Result<(), Error> {
    let pulls_a_day = 1000;
    let days_in_a_season = 50;
    let stats = Stats::new(Machines::stand_in(), pulls_a_day, days_in_a_season)?
        .strategy(Strategy::epsilon_greedy(0.1)?)?
        .strategy(Strategy::LIKELIHOOD)?
        .policy("purse", |setting| Purse {
            machines: setting.machines(),
            current: 0,
            coins: 0.0,
        })?;

    // Plays until every policy's coins a day are known to within one.
    let tally = Run::new(1).until(&stats, 1.0);

    println!("{} days", tally.days());
    for score in stats.scores(&tally) {
        println!("{:20}{:>16} coins a day", score.policy, score.coins_per_day);
    }
    Ok(())
}

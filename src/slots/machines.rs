//! The table of prizes.
//!
//! An *outcome* is what a pull can pay: the loss, or one of the prizes. A *row* is a line of the
//! table, and a *machine* is the place where a row stands on some day.

use super::arms::MOST_ARMS;
use super::error::{Error, check_size};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::LazyLock;

/// Of a table that is given row by row. [`Arms`](super::Arms) may be more.
pub(crate) const MOST_MACHINES: usize = 64;
pub(crate) const MOST_PRIZES: u64 = 32;
/// Prizes are whole numbers of this part of a coin, so that they add exactly.
pub(super) const PARTS_OF_A_COIN: f64 = 1000.0;
/// Probabilities are kept to this many parts, so that tables typed differently compare equal.
const PARTS_OF_A_CHANCE: f64 = 1e12;
/// The judge's points for random play, and for the best machine's mean.
const LEAST_POINTS: f64 = 10.0;
const MOST_POINTS: f64 = 100.0;

/// Each machine's chance of each prize for a bet of one coin. What is left over loses.
///
/// ```
/// use tahur::slots::Machines;
///
/// let bernoulli = Machines::new(&[1.0], [[0.9], [0.6], [0.6]])?;
/// assert_eq!(bernoulli.means(), [0.9, 0.6, 0.6]);
/// # Ok::<(), tahur::slots::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Machines {
    /// In increasing order, from the loss.
    outcomes: Vec<f64>,
    /// Row after row, a chance for each outcome.
    chances: Vec<f64>,
}

impl Machines {
    /// From 2 to 64 machines, each a row with the chance of each of 1 to 32 `prizes`. A prize that
    /// no machine pays is left out, since policies scale their formulas by the prizes.
    pub fn new(prizes: &[f64], rows: impl IntoIterator<Item: AsRef<[f64]>>) -> Result<Self, Error> {
        Ok(Self::as_it_stands(prizes, rows, MOST_MACHINES)?.without_unpaid_prizes())
    }

    /// Machines that pay one coin with these chances.
    pub(super) fn bernoulli(chances: &[f64]) -> Result<Self, Error> {
        Self::as_it_stands(&[1.0], chances.chunks(1), MOST_ARMS)
    }

    fn as_it_stands(
        prizes: &[f64],
        rows: impl IntoIterator<Item: AsRef<[f64]>>,
        most_rows: usize,
    ) -> Result<Self, Error> {
        let outcomes = outcomes_of(prizes)?;
        let mut chances = Vec::new();
        for (number, row) in (1..).zip(rows) {
            let row = row.as_ref();
            Self::check_row(prizes, row)
                .map_err(|error| Error::Table(format!("machine {number}: {error}")))?;
            chances.extend(chances_by_outcome(&outcomes, prizes, row));
        }
        let machines = Self { outcomes, chances };
        check_size("machines", machines.len() as u64, 2, most_rows as u64)?;
        Ok(machines)
    }

    /// If nothing is ever paid, the least prize stays.
    fn without_unpaid_prizes(self) -> Self {
        let is_paid = |&outcome: &usize| self.rows().any(|row| row[outcome] > 0.0);
        let mut paid = Vec::from_iter((1..self.outcomes.len()).filter(is_paid));
        if paid.is_empty() {
            paid.push(1);
        }
        let kept = |row: &[f64]| Vec::from_iter([0].iter().chain(&paid).map(|&it| row[it]));
        Self { outcomes: kept(&self.outcomes), chances: self.rows().flat_map(kept).collect() }
    }

    pub(super) fn deserialize_as_it_stands<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Self, D::Error> {
        let stored = StoredMachines::deserialize(deserializer)?;
        Self::as_it_stands(&stored.prizes, stored.chances, MOST_ARMS)
            .map_err(serde::de::Error::custom)
    }

    /// A made-up table that fits what is known of the lost one of Jutge's problem P48520: ten
    /// machines whose means average 0.765, of which only one pays more than it costs, at 1.1.
    pub fn stand_in() -> Self {
        static STAND_IN: LazyLock<Machines> = LazyLock::new(|| {
            let numbers = |line: &str| -> Vec<f64> {
                let cells = line.split(',').skip(1);
                cells.filter_map(|cell| cell.trim_start_matches('x').parse().ok()).collect()
            };
            let mut lines = include_str!("../../data/machines-standin.csv").lines().map(numbers);
            let prizes = lines.next().unwrap_or_default();
            Machines::new(&prizes, lines).expect("the built-in table is valid")
        });
        STAND_IN.clone()
    }

    /// Whether this is the table of the judge's game, on which alone its points mean something.
    #[cfg(feature = "store")]
    pub(crate) fn is_stand_in(&self) -> bool {
        *self == Self::stand_in()
    }

    /// Each machine's mean prize.
    pub fn means(&self) -> Vec<f64> {
        self.rows().map(|row| mean(&self.outcomes, row)).collect()
    }

    /// Checks one machine's chances.
    pub(crate) fn check_row(prizes: &[f64], row: &[f64]) -> Result<(), Error> {
        let refuse = |fault: String| Err(Error::Table(fault));
        if row.len() != prizes.len() {
            return refuse(format!("expected {} probabilities, not {}", prizes.len(), row.len()));
        }
        for (prize, chance) in prizes.iter().zip(row) {
            if !(0.0..=1.0).contains(chance) {
                return refuse(format!(
                    "the probability of x{prize} is {chance}; expected 0 to 1, or 0% to 100%"
                ));
            }
        }
        // Decimals that add up to 1 may exceed it in binary.
        let total = (row.iter().sum::<f64>() * 1e9).round() / 1e9;
        if total > 1.0 {
            return refuse(format!("the probabilities add up to {total}, which is over 1"));
        }
        Ok(())
    }

    pub(crate) fn best_mean(&self) -> f64 {
        self.means().into_iter().fold(0.0, f64::max)
    }

    /// The mean prize of random play.
    pub(crate) fn average_mean(&self) -> f64 {
        self.means().iter().sum::<f64>() / self.len() as f64
    }

    /// The judge's points for a mean prize. `None` if the machines are all as good.
    pub(crate) fn judge_points(&self, mean: f64) -> Option<f64> {
        let average = self.average_mean();
        let best = self.best_mean();
        let earned = (MOST_POINTS - LEAST_POINTS) * (mean - average) / (best - average);
        let machines_differ = best - average > 1e-9 * best;
        machines_differ.then(|| (LEAST_POINTS + earned).clamp(LEAST_POINTS, MOST_POINTS))
    }

    pub(crate) fn len(&self) -> usize {
        self.chances.len() / self.outcomes.len()
    }

    pub(crate) fn outcomes(&self) -> &[f64] {
        &self.outcomes
    }

    /// Each row's chance of each outcome.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.chances.chunks_exact(self.outcomes.len())
    }
}

/// The loss and then `prizes`, in increasing order.
pub(super) fn outcomes_of(prizes: &[f64]) -> Result<Vec<f64>, Error> {
    check_size("prizes", prizes.len() as u64, 1, MOST_PRIZES)?;
    for prize in prizes {
        let parts = prize * PARTS_OF_A_COIN;
        let is_in_whole_parts = (parts - parts.round()).abs() < 1e-6;
        if !(0.001..=1e6).contains(prize) || !is_in_whole_parts {
            return Err(Error::Table(format!(
                "x{prize:?} is not a prize; expected 0.001 to 1000000 coins, to three decimals at most"
            )));
        }
    }
    let mut outcomes = [&[0.0], prizes].concat();
    outcomes.sort_by(f64::total_cmp);
    match outcomes.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(Error::Table(format!("the prize x{} is given twice", pair[0]))),
        None => Ok(outcomes),
    }
}

/// The chances of `prizes`, rounded and put in the order of `outcomes`. The loss gets the rest.
fn chances_by_outcome(outcomes: &[f64], prizes: &[f64], row: &[f64]) -> Vec<f64> {
    let parts_of = |outcome: &f64| match prizes.iter().position(|prize| prize == outcome) {
        // A chance of -0 would print with its sign.
        Some(column) => (row[column] * PARTS_OF_A_CHANCE).round().abs(),
        None => 0.0,
    };
    let mut parts: Vec<f64> = outcomes.iter().map(parts_of).collect();
    parts[0] = (PARTS_OF_A_CHANCE - parts.iter().sum::<f64>()).max(0.0);
    parts.into_iter().map(|parts| parts / PARTS_OF_A_CHANCE).collect()
}

pub(super) fn mean(outcomes: &[f64], chances: &[f64]) -> f64 {
    outcomes.iter().zip(chances).map(|(coins, chance)| coins * chance).sum()
}

/// The stored form: the arguments of [`Machines::new`].
#[derive(Serialize, Deserialize)]
struct StoredMachines {
    prizes: Vec<f64>,
    chances: Vec<Vec<f64>>,
}

impl Serialize for Machines {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let prizes = self.outcomes[1..].to_vec();
        let chances = self.rows().map(|row| row[1..].to_vec()).collect();
        StoredMachines { prizes, chances }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Machines {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::deserialize_as_it_stands(deserializer)?.without_unpaid_prizes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stand_in_fits_the_statement() {
        let machines = Machines::stand_in();
        assert!((machines.best_mean() - 1.1).abs() < 1e-12);
        assert!((machines.average_mean() - 0.765).abs() < 1e-12);
        assert_eq!(machines.means().iter().filter(|&&mean| mean > 1.0).count(), 1);
    }

    #[test]
    fn the_order_of_the_prizes_does_not_matter() {
        assert_eq!(
            Machines::new(&[5.0, 1.0], [[0.1, 0.2], [0.0, 1.0]]).unwrap(),
            Machines::new(&[1.0, 5.0], [[0.2, 0.1], [1.0, 0.0]]).unwrap()
        );
    }

    #[test]
    fn prizes_that_nobody_pays_are_left_out() {
        assert_eq!(
            Machines::new(&[0.5, 2.0, 3.0, 5.0], [[0.0, 0.9, 0.0, 0.0], [0.0, 0.0, 0.1, 1e-13]])
                .unwrap(),
            Machines::new(&[2.0, 3.0], [[0.9, 0.0], [0.0, 0.1]]).unwrap()
        );
        assert_eq!(Machines::new(&[5.0, 2.0], [[0.0; 2]; 2]).unwrap().outcomes(), [0.0, 2.0]);
    }

    #[test]
    fn impossible_tables_are_refused() {
        for row in [[0.6, 0.5], [-0.1, 0.5], [f64::NAN, 0.5]] {
            assert!(Machines::new(&[1.0, 2.0], [row, [0.1, 0.1]]).is_err());
        }
        assert!(Machines::new(&[1.0, 1.0], [[0.1, 0.1]; 2]).is_err());
        assert!(Machines::new(&[1.0], [[0.1]]).is_err());
    }
}

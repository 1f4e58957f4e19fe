//! The table of prizes.

use super::Error;
use super::error::check_size;
use serde::{Deserialize, Serialize};

/// Prizes are whole numbers of this part of a coin, so that they add exactly.
pub(super) const PARTS_OF_A_COIN: f64 = 1000.0;
/// Probabilities are kept to this many parts, so that tables typed differently compare equal.
const PARTS_OF_A_CHANCE: f64 = 1e12;
/// The random numbers that decide a pull are below this.
const LUCKS: f64 = (1u64 << 31) as f64;

/// Each machine's chance of each prize for a bet of one coin. What is left over loses.
///
/// ```
/// use tahur::slots::Machines;
///
/// let bernoulli = Machines::new(&[1.0], [[0.9], [0.6], [0.6]])?;
/// assert_eq!(bernoulli.means(), [0.9, 0.6, 0.6]);
/// # Ok::<(), tahur::slots::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Table", into = "Table")]
pub struct Machines {
    /// In increasing order, from the loss.
    prizes: Vec<f64>,
    /// A row for each machine, with a chance for each of the prizes.
    chances: Vec<Vec<f64>>,
}

/// The arguments of [`Machines::new`].
#[derive(Serialize, Deserialize)]
struct Table {
    prizes: Vec<f64>,
    chances: Vec<Vec<f64>>,
}

pub(super) fn check_machines(machines: usize) -> Result<(), Error> {
    check_size("machines", machines as u64, 2, 64)
}

/// The loss and then `prizes`, in increasing order.
pub(super) fn outcomes(prizes: &[f64]) -> Result<Vec<f64>, Error> {
    check_size("prizes", prizes.len() as u64, 1, 32)?;
    let is_whole = |parts: f64| (parts - parts.round()).abs() < 1e-6;
    if let Some(prize) = prizes
        .iter()
        .find(|&&prize| !(0.001..=1e6).contains(&prize) || !is_whole(prize * PARTS_OF_A_COIN))
    {
        return Err(Error::Table(format!(
            "x{prize:?} is not a prize; expected 0.001 to 1000000 coins, to three decimals at most"
        )));
    }
    let mut outcomes = [&[0.0], prizes].concat();
    outcomes.sort_by(f64::total_cmp);
    match outcomes.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(Error::Table(format!("the prize x{} is given twice", pair[0]))),
        None => Ok(outcomes),
    }
}

impl Machines {
    /// From 2 to 64 machines, each a row with the chance of each of 1 to 32 `prizes`.
    pub fn new(prizes: &[f64], rows: impl IntoIterator<Item: AsRef<[f64]>>) -> Result<Self, Error> {
        let outcomes = outcomes(prizes)?;
        let rows = (1..).zip(rows).map(|(number, row)| {
            let row = row.as_ref();
            Self::check_row(prizes, row)
                .map_err(|error| Error::Table(format!("machine {number}: {error}")))?;
            let parts = |outcome: &f64| {
                prizes
                    .iter()
                    .position(|prize| prize == outcome)
                    .map_or(0.0, |column| (row[column] * PARTS_OF_A_CHANCE).round())
            };
            let mut parts: Vec<_> = outcomes.iter().map(parts).collect();
            parts[0] = (PARTS_OF_A_CHANCE - parts.iter().sum::<f64>()).max(0.0);
            Ok(parts.iter().map(|parts| parts.abs() / PARTS_OF_A_CHANCE).collect())
        });
        let chances: Vec<_> = rows.collect::<Result<_, _>>()?;
        check_machines(chances.len())?;
        Ok(Self { prizes: outcomes, chances })
    }

    /// Checks one machine's chances.
    #[doc(hidden)]
    pub fn check_row(prizes: &[f64], row: &[f64]) -> Result<(), Error> {
        let total = (row.iter().sum::<f64>() * 1e9).round() / 1e9;
        let fault = match prizes.iter().zip(row).find(|(_, chance)| !(0.0..=1.0).contains(*chance))
        {
            _ if row.len() != prizes.len() => {
                format!("expected {} probabilities, not {}", prizes.len(), row.len())
            }
            Some((prize, chance)) => {
                format!("the probability of x{prize} is {chance}; expected 0 to 1, or 0% to 100%")
            }
            None if total > 1.0 => format!("the probabilities add up to {total}, which is over 1"),
            None => return Ok(()),
        };
        Err(Error::Table(fault))
    }

    /// A made-up table that fits what is known of the lost one of Jutge's problem P48520: ten
    /// machines whose means average 0.765, of which only one pays more than it costs, at 1.1.
    pub fn stand_in() -> Self {
        let mut lines = include_str!("../../data/machines-standin.csv").lines().map(|line| {
            line.split(',')
                .skip(1)
                .filter_map(|cell| cell.trim_start_matches('x').parse().ok())
                .collect::<Vec<f64>>()
        });
        Self::new(&lines.next().unwrap_or_default(), lines).expect("the built-in table is valid")
    }

    /// Each machine's mean prize.
    pub fn means(&self) -> Vec<f64> {
        self.chances.iter().map(|row| mean(&self.prizes, row)).collect()
    }

    /// The best machine's mean, and the average of all the means.
    #[doc(hidden)]
    pub fn benchmarks(&self) -> (f64, f64) {
        (self.best_mean(), self.means().iter().sum::<f64>() / self.len() as f64)
    }

    /// The judge's points for a mean prize: from 10 at random play to 100 at the best machine's mean.
    /// `None` if the machines are all as good.
    #[doc(hidden)]
    pub fn judge_points(&self, mean: f64) -> Option<f64> {
        let (best, average) = self.benchmarks();
        (best - average > 1e-9 * best)
            .then(|| (10.0 + 90.0 * (mean - average) / (best - average)).clamp(10.0, 100.0))
    }

    pub(super) fn len(&self) -> usize {
        self.chances.len()
    }

    pub(super) fn prizes(&self) -> &[f64] {
        &self.prizes
    }

    pub(super) fn chances(&self) -> &[Vec<f64>] {
        &self.chances
    }

    pub(super) fn best_mean(&self) -> f64 {
        self.means().into_iter().fold(0.0, f64::max)
    }

    /// For each prize after the loss, the luck that a row must exceed to pay at least that.
    pub(super) fn thresholds(&self, row: usize) -> impl Iterator<Item = i32> {
        self.chances[row][..self.prizes.len() - 1].iter().scan(0.0, |below, chance| {
            *below += chance;
            Some(((*below * LUCKS).round() - 1.0) as i32)
        })
    }
}

pub(super) fn mean(prizes: &[f64], chances: &[f64]) -> f64 {
    prizes.iter().zip(chances).map(|(prize, chance)| prize * chance).sum()
}

#[doc(hidden)]
impl TryFrom<Table> for Machines {
    type Error = Error;

    fn try_from(table: Table) -> Result<Self, Error> {
        Self::new(&table.prizes, table.chances)
    }
}

impl From<Machines> for Table {
    fn from(machines: Machines) -> Self {
        Self {
            prizes: machines.prizes[1..].to_vec(),
            chances: machines.chances.iter().map(|row| row[1..].to_vec()).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stand_in_fits_the_statement() {
        let machines = Machines::stand_in();
        let (best, average) = machines.benchmarks();
        assert!((best - 1.1).abs() < 1e-12 && (average - 0.765).abs() < 1e-12);
        assert_eq!(machines.means().iter().filter(|&&mean| mean > 1.0).count(), 1);
    }

    #[test]
    fn the_order_of_the_prizes_does_not_matter() {
        assert_eq!(
            Machines::new(&[5.0, 1.0], [[0.1, 0.2], [0.0, 1.0]]),
            Machines::new(&[1.0, 5.0], [[0.2, 0.1], [1.0, 0.0]])
        );
    }

    #[test]
    fn impossible_tables_are_refused() {
        for rows in
            [[[0.6, 0.5], [0.1, 0.1]], [[-0.1, 0.5], [0.1, 0.1]], [[f64::NAN, 0.5], [0.1, 0.1]]]
        {
            assert!(Machines::new(&[1.0, 2.0], rows).is_err());
        }
        assert!(
            Machines::new(&[1.0, 1.0], [[0.1, 0.1]; 2]).is_err()
                && Machines::new(&[1.0], [[0.1]]).is_err()
        );
    }
}

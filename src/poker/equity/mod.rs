//! Hold'em equity.
//!
//! Every deal without a card conflict weighs the product of its hands' weights. Three methods add
//! those weights up: [`sample`] draws deals, [`matchups`] plays every board for each way to deal the
//! hands, and [`sweep`] plays two whole ranges against each other on each board.

mod matchups;
mod pairs;
mod picker;
mod sample;
mod spot;
mod sweep;
mod symmetry;
mod tally;

pub use tally::{EquityTally, PlayerEquity};

use super::{CardSet, Error, Range};
use crate::engine::{Block, Experiment, TallyError};
use matchups::Matchups;
use picker::Picker;
use serde::{Deserialize, Serialize, Serializer};
use spot::Spot;
use sweep::Sweep;

/// Nominal nanoseconds of one core: the work in a block, and the most that is enumerated unasked.
const BLOCK_WORK: f64 = 4e6;
const QUICK_WORK: f64 = 1.2e9;
/// The fewest trials whose intervals may end a run.
const FEWEST_TRIALS: f64 = 4096.0;

/// A Hold'em situation: each player's range, the board so far, and the cards known to be out.
///
/// ```
/// use tahur::engine::Run;
/// use tahur::poker::Holdem;
///
/// let holdem = Holdem::new(["AhKh".parse()?, "QsQc".parse()?]).board("2h7hQd".parse()?);
/// let exact = Run::new(0).all(&holdem.exact()?).players()[0].equity.value;
/// assert!((exact - 0.255_555_556).abs() < 1e-9);
///
/// let sampled = Run::new(1).until(&holdem.sampled()?, 0.005);
/// assert!(sampled.players()[0].equity.covers(exact));
/// # Ok::<(), tahur::poker::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Holdem {
    pub(crate) ranges: Vec<Range>,
    pub(crate) board: CardSet,
    pub(crate) dead: CardSet,
}

impl Holdem {
    /// Two to ten players, before the flop.
    pub fn new(ranges: impl IntoIterator<Item = Range>) -> Self {
        Self { ranges: ranges.into_iter().collect(), board: CardSet::EMPTY, dead: CardSet::EMPTY }
    }

    /// With these cards on the board, five at most.
    #[must_use]
    pub fn board(self, board: CardSet) -> Self {
        Self { board, ..self }
    }

    /// With these cards out of the deck.
    #[must_use]
    pub fn dead(self, dead: CardSet) -> Self {
        Self { dead, ..self }
    }

    /// The experiment that enumerates every deal. Run it with [`Run::all`](crate::engine::Run::all).
    pub fn exact(&self) -> Result<Equity, Error> {
        let mut equity = self.sampled()?;
        let too_many = || {
            Error::Size("the ranges can be dealt in too many ways to number in 64 bits; sample them instead".into())
        };
        equity.method = Method::exact(&equity.spot).ok_or_else(too_many)?;
        Ok(equity)
    }

    /// The experiment that draws random deals. Run it with [`Run::trials`](crate::engine::Run::trials)
    /// or [`Run::until`](crate::engine::Run::until).
    pub fn sampled(&self) -> Result<Equity, Error> {
        let spot = Spot::new(self)?;
        Ok(Equity { holdem: self.clone(), method: Method::Sample(Picker::new(&spot)?), spot })
    }

    /// The exact experiment if it takes about a second or less, judged by counting its work, and
    /// otherwise the sampled one.
    pub fn quickest(&self) -> Result<Equity, Error> {
        let mut equity = self.sampled()?;
        if let Some(exact) =
            Method::exact(&equity.spot).filter(|method| method.work() <= QUICK_WORK)
        {
            equity.method = exact;
        }
        Ok(equity)
    }
}

/// The experiment behind `tahur poker equity`, made from a [`Holdem`].
#[derive(Debug, Deserialize)]
#[serde(try_from = "Parameters")]
pub struct Equity {
    pub(crate) holdem: Holdem,
    spot: Spot,
    method: Method,
}

#[derive(Debug)]
enum Method {
    Sample(Picker),
    Matchups(Matchups),
    Sweep(Sweep),
}

impl Method {
    /// The cheaper of the two exact methods.
    fn exact(spot: &Spot) -> Option<Self> {
        let sweep = Sweep::new(spot).map(Self::Sweep);
        let matchups = || Matchups::new(spot).map(Self::Matchups);
        match sweep {
            Some(sweep) if sweep.work() <= Matchups::least_work(spot) => Some(sweep),
            _ => sweep.into_iter().chain(matchups()).min_by(|a, b| a.work().total_cmp(&b.work())),
        }
    }

    /// The number of trials if they are enumerated, and the nominal nanoseconds that each takes.
    fn size(&self) -> (Option<u64>, f64) {
        match self {
            Self::Sample(picker) => (None, 40.0 + picker.work()),
            Self::Matchups(matchups) => (Some(matchups.count), matchups.work_each),
            Self::Sweep(sweep) => (Some(sweep.boards), sweep.work_each),
        }
    }

    fn work(&self) -> f64 {
        let (trials, each) = self.size();
        trials.map_or(f64::INFINITY, |trials| trials as f64 * each)
    }
}

impl Equity {
    /// Whether it enumerates.
    pub fn is_exact(&self) -> bool {
        self.population().is_some()
    }

    pub(crate) fn asks_the_same_as(&self, other: &Self) -> bool {
        self.is_exact() == other.is_exact() && self.holdem == other.holdem
    }
}

impl Experiment for Equity {
    type Tally = EquityTally;

    fn block_size(&self) -> u64 {
        ((BLOCK_WORK / self.method.size().1) as u64 / 2 + 1).next_power_of_two()
    }

    fn population(&self) -> Option<u64> {
        self.method.size().0
    }

    fn run(&self, block: &Block, tally: &mut EquityTally) {
        let sums = match &self.method {
            Method::Sample(picker) => sample::run(&self.spot, picker, block),
            Method::Matchups(matchups) => matchups.run(&self.spot, block),
            Method::Sweep(sweep) => sweep.run(&self.spot, block),
        };
        tally.merge(sums.into_tally(self.is_exact()));
    }

    fn merge(&self, total: &mut EquityTally, part: EquityTally) {
        total.merge(part);
    }

    fn margin(&self, tally: &EquityTally) -> Option<f64> {
        let margins = tally
            .players()
            .into_iter()
            .flat_map(|player| player.metrics())
            .map(|(_, share)| share.margin());
        Some(if self.is_exact() || tally.weight() < FEWEST_TRIALS {
            f64::INFINITY
        } else {
            margins.fold(0.0, f64::max)
        })
    }

    fn check(&self, tally: &EquityTally, trials: u64) -> Result<(), TallyError> {
        TallyError::unless_counts(
            tally.is_sound(self.spot.players())
                && (self.is_exact() || tally.weight() == trials as f64),
        )
    }
}

/// The text of a [`Holdem`], and whether it is enumerated.
#[derive(Serialize, Deserialize)]
struct Parameters {
    ranges: Vec<String>,
    board: String,
    dead: String,
    exact: bool,
}

impl Parameters {
    fn holdem(&self) -> Result<Holdem, Error> {
        let ranges: Result<Vec<_>, _> = self.ranges.iter().map(|range| range.parse()).collect();
        Ok(Holdem::new(ranges?).board(self.board.parse()?).dead(self.dead.parse()?))
    }
}

impl Serialize for Equity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let parameters = Parameters {
            ranges: self.holdem.ranges.iter().map(Range::to_string).collect(),
            board: self.holdem.board.to_string(),
            dead: self.holdem.dead.to_string(),
            exact: self.is_exact(),
        };
        parameters.serialize(serializer)
    }
}

impl TryFrom<Parameters> for Equity {
    type Error = Error;

    fn try_from(stored: Parameters) -> Result<Self, Error> {
        let holdem = stored.holdem()?;
        if stored.exact { holdem.exact() } else { holdem.sampled() }
    }
}

#[cfg(test)]
mod tests;

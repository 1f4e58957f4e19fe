//! An [`Equity`] as the parameters of a stored run.

use super::experiment::Equity;
use super::holdem::Holdem;
use super::method::Enumeration;
use super::parts::Breakdown;
use crate::poker::{Error, Game, Range};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::borrow::Cow;

#[derive(Serialize, Deserialize)]
struct StoredEquity<'a> {
    #[serde(default, skip_serializing_if = "Game::is_holdem")]
    game: Game,
    ranges: Vec<Cow<'a, str>>,
    board: String,
    dead: String,
    exact: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    enumeration: Option<Enumeration>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by: Option<Breakdown>,
    /// Whose figures the breakdown gives, unless they are the first player's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    player: Option<usize>,
}

impl<'a> StoredEquity<'a> {
    fn of(equity: &'a Equity) -> Self {
        let question = &equity.question;
        let partition = question.partition.as_deref();
        Self {
            game: question.game,
            ranges: question.seats.iter().map(|seat| Cow::from(&seat.range)).collect(),
            board: question.board.to_string(),
            dead: question.dead.to_string(),
            exact: equity.is_exact(),
            enumeration: equity.method.enumeration(),
            by: partition.map(|partition| partition.by),
            player: partition.map(|partition| partition.followed + 1).filter(|&player| player > 1),
        }
    }

    fn holdem(&self) -> Result<Holdem, Error> {
        let ranges: Result<Vec<Range>, _> =
            self.ranges.iter().map(|range| Range::for_game(range, self.game)).collect();
        let holdem = Holdem::new(ranges?).board(self.board.parse()?).dead(self.dead.parse()?);
        Ok(Holdem { game: self.game, by: self.by, player: self.player.unwrap_or(1), ..holdem })
    }

    fn equity(&self) -> Result<Equity, Error> {
        let holdem = self.holdem()?;
        if self.exact { holdem.enumerated_by(self.enumeration) } else { holdem.sampled() }
    }

    /// Whether both are the same situation, however its ranges are spelt.
    fn asks_the_same_as(&self, other: &Self) -> bool {
        matches!((self.holdem(), other.holdem()), (Ok(one), Ok(other)) if one == other)
    }
}

impl Serialize for Equity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredEquity::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Equity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredEquity::deserialize(deserializer)?.equity().map_err(serde::de::Error::custom)
    }
}

#[cfg(feature = "store")]
impl Equity {
    /// Whether it is the equity of this situation, by whichever method.
    pub(crate) fn answers(&self, holdem: &Holdem) -> bool {
        StoredEquity::of(self).holdem().is_ok_and(|own| own == *holdem)
    }

    /// Whether both ask the same question by the same trials.
    pub(crate) fn has_the_trials_of(&self, other: &Self) -> bool {
        let [one, other] = [self, other].map(StoredEquity::of);
        one.exact == other.exact
            && one.enumeration == other.enumeration
            && one.asks_the_same_as(&other)
    }
}

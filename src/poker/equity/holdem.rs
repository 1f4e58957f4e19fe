//! A situation in any game with a board, and the choice of a method for it.

use super::deal::DealingPlan;
use super::exact;
use super::experiment::{Equity, QUICK_WORK};
use super::method::{Enumeration, EquityMethod};
use super::omaha::OmahaEnumeration;
use super::parts::{Breakdown, Partition};
use super::question::{Question, SeatedRange};
use super::sampler::Sampler;
use super::spot::Spot;
use crate::poker::{CardSet, Error, Game, Range};
use std::sync::Arc;
use std::time::Duration;

/// A situation in Texas Hold'em or [another game](Self::game) of its family: each player's range,
/// the board so far, and the cards known to be out.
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
    pub(super) game: Game,
    pub(super) ranges: Vec<Range>,
    pub(super) board: CardSet,
    pub(super) dead: CardSet,
    pub(super) by: Option<Breakdown>,
    /// Whose figures the breakdown gives, from 1.
    pub(super) player: usize,
}

impl Holdem {
    /// Two to ten players of Texas Hold'em, before the flop.
    pub fn new(ranges: impl IntoIterator<Item = Range>) -> Self {
        let ranges = ranges.into_iter().collect();
        let [board, dead] = [CardSet::EMPTY; 2];
        Self { game: Game::Holdem, ranges, board, dead, by: None, player: 1 }
    }

    /// In this game, for as many players as [it allows](Game::most_players). Read the ranges with
    /// [`Range::for_game`].
    ///
    /// ```
    /// use tahur::engine::Run;
    /// use tahur::poker::{Game, Holdem, Range};
    ///
    /// let range = |text| Range::for_game(text, Game::Omaha);
    /// let omaha = Holdem::new([range("AsAhKsKh")?, range("JdTd9c8c")?]).game(Game::Omaha);
    /// let equity = Run::new(0).all(&omaha.exact()?).players()[0].equity.value;
    /// assert!((equity - 0.614_813_151).abs() < 1e-9);
    /// # Ok::<(), tahur::poker::Error>(())
    /// ```
    #[must_use]
    pub fn game(self, game: Game) -> Self {
        Self { game, ..self }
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

    /// With one player's equity in each part of the deals too, which
    /// [`EquityTally::hands`](crate::poker::EquityTally::hands) then gives.
    ///
    /// ```
    /// use tahur::engine::Run;
    /// use tahur::poker::{Breakdown, Holdem};
    ///
    /// let holdem = Holdem::new(["AhKh".parse()?, "QsQc".parse()?]).board("2h7hQd".parse()?);
    /// let turns = Run::new(0).all(&holdem.by(Breakdown::Next).player(2).exact()?).hands();
    /// let queen = turns.iter().find(|turn| turn.hand == "Qh").unwrap();
    /// assert_eq!((turns.len(), queen.equity.value), (45, 1.0));
    /// # Ok::<(), tahur::poker::Error>(())
    /// ```
    #[must_use]
    pub fn by(self, breakdown: Breakdown) -> Self {
        Self { by: Some(breakdown), ..self }
    }

    /// With the figures of this player in the [breakdown](Self::by). Players count from 1, which is
    /// the default.
    #[must_use]
    pub fn player(self, player: usize) -> Self {
        Self { player, ..self }
    }

    /// The experiment that enumerates every deal. Run it with [`Run::all`](crate::engine::Run::all).
    pub fn exact(&self) -> Result<Equity, Error> {
        self.enumerated_by(None)
    }

    /// The enumeration that is `named`, or else the one with the least work.
    pub(super) fn enumerated_by(&self, named: Option<Enumeration>) -> Result<Equity, Error> {
        let is_by_board = self.by.is_some_and(Breakdown::is_by_board);
        let needed = is_by_board.then(|| Enumeration::board_by_board(self.game));
        let will_do = |named: Enumeration| {
            named.is_for_omaha() == self.game.is_omaha() && needed.is_none_or(|way| way == named)
        };
        if !named.is_none_or(will_do) {
            return Err(Error::Notation(format!("{} has no such enumeration", self.game)));
        }
        let named = named.or(needed);
        let spot = Spot::of(self)?;
        let partition = spot.partition.clone();
        // Most ranges can be dealt by taking the first hand that fits.
        if !spot.has_first_fit() {
            DealingPlan::best(&spot)?;
        }
        let method = if self.game.is_omaha() {
            OmahaEnumeration::new(spot, named).map(|method| Box::new(method) as _)
        } else {
            exact::method(spot, named)
        };
        let method = method.ok_or_else(|| {
            let reason = "the ranges can be dealt in too many ways to number in 64 bits";
            Error::Size(format!("{reason}; sample them instead"))
        })?;
        Ok(self.answered_by(method, partition))
    }

    /// The experiment that draws random deals. Run it with [`Run::trials`](crate::engine::Run::trials)
    /// or [`Run::until`](crate::engine::Run::until).
    pub fn sampled(&self) -> Result<Equity, Error> {
        let spot = Spot::of(self)?;
        let partition = spot.partition.clone();
        Ok(self.answered_by(Box::new(Sampler::new(spot)?), partition))
    }

    /// The exact experiment if it takes about a second or less, judged by counting its work, and
    /// otherwise the sampled one.
    pub fn quickest(&self) -> Result<Equity, Error> {
        self.quickest_within(Duration::MAX)
    }

    /// The same for a run that ends after `time`. Part of an enumeration is no fair sample, so one
    /// is chosen only if it fits twice over.
    pub(crate) fn quickest_within(&self, time: Duration) -> Result<Equity, Error> {
        let most_work = QUICK_WORK.min(time.as_nanos() as f64 / 2.0);
        if self.game.is_omaha() && OmahaEnumeration::least_work(Spot::of(self)?) > most_work {
            return self.sampled();
        }
        match self.exact() {
            Ok(exact) if exact.work() <= most_work => Ok(exact),
            _ => self.sampled(),
        }
    }

    pub(super) fn answered_by(
        &self,
        method: Box<dyn EquityMethod>,
        partition: Option<Arc<Partition>>,
    ) -> Equity {
        let seat = |range: &Range| {
            let combos = range.count_within(self.game.deck() - self.board - self.dead);
            SeatedRange { range: range.to_string(), combos }
        };
        let seats = self.ranges.iter().map(seat).collect();
        let question =
            Question { game: self.game, seats, board: self.board, dead: self.dead, partition };
        Equity { question, method }
    }
}

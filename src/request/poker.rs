//! The runs of `tahur poker`.

use super::preparing::{Context, Prepared, one_at_most};
use super::range_files::respell;
use super::{Result, refuse, text};
use crate::engine::Goal;
use crate::engine::stats::thousands;
use crate::poker::{
    Breakdown, CardSet, Count, Equity, Error, Game, Hits, Holdem, Range, Rules, Stats,
};
use serde::{Deserialize, Serialize};
use std::time::Duration;

const FINEST_PRECISION: f64 = 1e-8;
const NANOSECONDS_A_DAY: f64 = 86_400e9;

/// The hands of each category, counted exactly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PokerCount {
    /// The cards in a hand: 5, the default, 6 or 7.
    #[serde(with = "text")]
    pub cards: u64,
    /// The standard ones by default.
    #[serde(with = "text")]
    pub rules: Rules,
}

/// Five cards to each player: what comes, and what wins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PokerStats {
    /// Plays this many deals.
    #[serde(with = "text")]
    pub deals: Option<u64>,
    /// From 2 to 10, the default.
    #[serde(with = "text")]
    pub players: u64,
    /// The standard ones by default.
    #[serde(with = "text")]
    pub rules: Rules,
}

/// The equity of hands and ranges.
///
/// Without `exact`, `trials` or `precision` it does as the stored run does. If there is none it is
/// exact where that is quick, and otherwise a sample of about a second.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PokerEquity {
    /// The text of each player's [`Range`], or `@FILE` for a file that holds it.
    #[serde(with = "text")]
    pub ranges: Vec<String>,
    /// Hold'em by default.
    #[serde(with = "text")]
    pub game: Game,
    /// Up to five cards.
    #[serde(with = "text")]
    pub board: Option<CardSet>,
    /// Cards that are out of the deck.
    #[serde(with = "text")]
    pub dead: Option<CardSet>,
    /// Also gives one player's equity in each part of the deals.
    #[serde(with = "text")]
    pub by: Option<Breakdown>,
    /// Whose equity `by` gives, from 1, the default.
    #[serde(with = "text")]
    pub player: Option<u64>,
    /// Enumerates every deal.
    pub exact: bool,
    /// Samples this many deals.
    #[serde(with = "text")]
    pub trials: Option<u64>,
    /// Samples until every interval is within this share.
    #[serde(with = "text")]
    pub precision: Option<f64>,
}

/// How a Hold'em range hits a board: its share in each class of hands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PokerHits {
    /// The text of the [`Range`], or `@FILE` for a file that holds it.
    #[serde(with = "text")]
    pub range: String,
    /// Three to five cards. Without them, every flop.
    #[serde(with = "text")]
    pub board: Option<CardSet>,
    /// Cards that are out of the deck.
    #[serde(with = "text")]
    pub dead: Option<CardSet>,
}

impl Default for PokerCount {
    fn default() -> Self {
        Self { cards: 5, rules: Rules::Standard }
    }
}

impl Default for PokerStats {
    fn default() -> Self {
        Self { deals: None, players: 10, rules: Rules::Standard }
    }
}

impl PokerCount {
    pub(super) fn prepare(&self) -> Result<Prepared> {
        let cards = self.cards.try_into().unwrap_or(usize::MAX);
        Ok(Prepared::new(Count::new(cards, self.rules)?, Goal::Open))
    }
}

impl PokerStats {
    pub(super) fn prepare(&self, context: &Context) -> Result<Prepared> {
        let stats = Stats::new(self.players.try_into().unwrap_or(usize::MAX), self.rules)?;
        Ok(Prepared::new(stats, context.counted(self.deals, "--deals")?))
    }
}

impl PokerHits {
    pub(super) fn prepare(&mut self, context: &mut Context) -> Result<Prepared> {
        let in_file = context.range_in_file(&self.range, Game::Holdem)?;
        let range =
            in_file.map_or_else(|| self.range.parse(), Ok).map_err(|error| match error {
                // Its advice is to give --game, which is not an option here.
                Error::HandSize { cards, .. } => Hits::not_holdem(cards),
                other => other,
            })?;
        respell(&mut self.range, &range.to_string());
        let hits = Hits::new(range, self.board.unwrap_or_default(), self.dead.unwrap_or_default());
        Ok(Prepared::new(hits?, Goal::Open))
    }
}

impl PokerEquity {
    pub(super) fn prepare(&mut self, context: &mut Context) -> Result<Prepared> {
        let sampling_goal = self.sampling_goal()?;
        let holdem = self.situation(context)?;
        let (equity, goal) = match sampling_goal {
            Some(goal) => (holdem.sampled()?, goal),
            None => self.by_default(&holdem, context)?,
        };
        self.exact = equity.is_exact();
        for (given, seat) in self.ranges.iter_mut().zip(&equity.question.seats) {
            respell(given, &seat.range);
        }

        let days = equity.work() / NANOSECONDS_A_DAY;
        if equity.is_exact() && days >= 1.0 {
            context.findings.advice = Some(format!(
                "enumerating every deal takes about {} days of one core; --trials or --precision \
                 would sample them instead",
                thousands(days.ceil())
            ));
        }
        Ok(Prepared::new(equity, goal))
    }

    /// Whether it enumerates the turns and rivers of few deals.
    pub(super) fn is_brief(&self) -> bool {
        /// Longer texts, and files, can take a while to read.
        const LONGEST_TEXT: usize = 1000;

        let hole_cards = self.game.hole_cards();
        let is_short = |text: &String| text.len() <= LONGEST_TEXT && !text.contains('@');
        let is_one_hand =
            |text: &&String| text.parse::<CardSet>().is_ok_and(|cards| cards.len() == hole_cards);
        let most_ranges = if hole_cards == 2 { 2 } else { 0 };
        self.board.is_some_and(|board| board.len() >= 3)
            && (self.trials, self.precision) == (None, None)
            && self.ranges.iter().all(is_short)
            && self.ranges.iter().filter(|text| !is_one_hand(text)).count() <= most_ranges
    }

    fn sampling_goal(&self) -> Result<Option<Goal>> {
        one_at_most([
            ("--exact", self.exact),
            ("--trials", self.trials.is_some()),
            ("--precision", self.precision.is_some()),
        ])?;
        match self.precision {
            Some(precision) if !(FINEST_PRECISION..1.0).contains(&precision) => refuse(format!(
                "invalid value '{precision}' for --precision: expected a share from 1e-8 to below \
                 1, such as 0.001 or 0.1%"
            )),
            precision => Ok(self.trials.map(Goal::Trials).or(precision.map(Goal::Precision))),
        }
    }

    fn situation(&self, context: &mut Context) -> Result<Holdem> {
        let read = |(player, text): (u32, &String)| match context.range_in_file(text, self.game)? {
            Some(range) => Ok(range),
            None => Range::for_game(text, self.game)
                .or_else(|error| refuse(format!("player {player}: {error}"))),
        };
        let ranges: Vec<_> = (1..).zip(&self.ranges).map(read).collect::<Result<_>>()?;
        if ranges.len() == 1 {
            return refuse("a table has at least 2 players; for an unknown opponent, add random");
        }
        let holdem = Holdem::new(ranges)
            .game(self.game)
            .board(self.board.unwrap_or_default())
            .dead(self.dead.unwrap_or_default());
        let player = self.player.map(|player| player.try_into().unwrap_or(usize::MAX));
        match (self.by, player) {
            (Some(breakdown), player) => Ok(holdem.by(breakdown).player(player.unwrap_or(1))),
            (None, Some(_)) => refuse("--player says whose figures --by gives, so give --by too"),
            (None, None) => Ok(holdem),
        }
    }

    /// The experiment and its goal, where neither a count nor a precision is given.
    fn by_default(&self, holdem: &Holdem, context: &Context) -> Result<(Equity, Goal)> {
        let will_do = |(stored, _): &(Equity, Goal)| {
            stored.answers(holdem) && (stored.is_exact() || !self.exact)
        };
        // A sweep that runs out of time leaves out the case under way.
        let time = context.options.time.filter(|_| !context.is_a_case);
        let (equity, stored_goal) = match context.stored().filter(will_do) {
            Some(stored) => stored,
            None if self.exact => (holdem.exact()?, Goal::Open),
            None => (holdem.quickest_within(time.unwrap_or(Duration::MAX))?, Goal::Open),
        };
        let goal = match stored_goal {
            _ if equity.is_exact() => Goal::Open,
            _ if context.options.set_an_end() && !context.is_a_case => Goal::Open,
            Goal::Open => Goal::Trials(equity.default_trials()),
            stored => stored,
        };
        Ok((equity, goal))
    }
}

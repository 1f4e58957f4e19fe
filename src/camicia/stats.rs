//! Statistics over random deals, or over all the deals of a deck.

use super::fast::position::Finish;
use super::lists::{LongGame, Longest, Looping, MAX_LISTED, Measure};
use super::{Deal, Deck, Error, Seat};
use crate::camicia::fast::dealer;
use crate::engine::stats::{Histogram, thousands};
use crate::engine::{Block, Estimate, Experiment, TallyError};
use serde::{Deserialize, Serialize};

/// The experiment behind `tahur camicia stats`. A trial is an even deal.
///
/// ```
/// use tahur::{camicia::Stats, engine::Run};
///
/// let tally = Run::new(0).all(&Stats::all("2,1,0,0,8".parse()?)?);
/// assert_eq!((tally.deals(), tally.loops()), (495, 16));
/// # Ok::<(), tahur::camicia::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Parameters")]
pub struct Stats {
    pub(crate) deck: Deck,
    pub(crate) all: bool,
    top: usize,
}

impl Stats {
    /// Uniform random deals.
    pub fn random(deck: Deck) -> Self {
        Self { deck, all: false, top: 10 }
    }

    /// Every deal once. Refused if their number does not fit a `u64`.
    pub fn all(deck: Deck) -> Result<Self, Error> {
        if deck.deals().is_none() {
            let deals = thousands(deck.arrangements());
            return Err(Error::Deck(format!(
                "deck {deck} has {deals} deals, too many to number in 64 bits; sample them instead"
            )));
        }
        Ok(Self { all: true, ..Self::random(deck) })
    }

    /// Keeps this many of the longest games, up to 100,000. The default is 10.
    #[must_use]
    pub fn top(self, top: usize) -> Self {
        Self { top: top.min(MAX_LISTED), ..self }
    }
}

/// What a run of [`Stats`] found. Lengths and wins are those of the games that finished.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StatsTally {
    pub(crate) cards: Histogram,
    pub(crate) tricks: Histogram,
    first_player_wins: u64,
    loops: u64,
    longest: Longest,
    pub(crate) looping: Looping,
}

impl StatsTally {
    /// The deals played.
    pub fn deals(&self) -> u64 {
        self.cards.total().saturating_add(self.loops)
    }

    /// How many of them loop.
    pub fn loops(&self) -> u64 {
        self.loops
    }

    /// The mean number of cards in a game.
    pub fn mean_cards(&self) -> Option<Estimate> {
        self.cards.mean()
    }

    /// The mean number of tricks in a game.
    pub fn mean_tricks(&self) -> Option<Estimate> {
        self.tricks.mean()
    }

    /// The share of games that A won.
    pub fn first_player_wins(&self) -> Option<Estimate> {
        Estimate::proportion(self.first_player_wins, self.cards.total())
    }

    /// Each number of cards that a game had, and how many games had it.
    pub fn cards(&self) -> impl Iterator<Item = (u64, u64)> + Clone {
        self.cards.iter()
    }

    /// Each number of tricks that a game had, and how many games had it.
    pub fn tricks(&self) -> impl Iterator<Item = (u64, u64)> + Clone {
        self.tricks.iter()
    }

    /// The games with the most cards, the longest first.
    pub fn longest(&self) -> impl Iterator<Item = LongGame> + Clone {
        self.longest.games(Measure::Cards)
    }

    /// The first 100,000 distinct deals that loop, in deal order.
    pub fn looping_deals(&self) -> impl Iterator<Item = &Deal> {
        self.looping.deals()
    }
}

impl Experiment for Stats {
    type Tally = StatsTally;

    fn block_size(&self) -> u64 {
        dealer::block_size(&self.deck)
    }

    fn population(&self) -> Option<u64> {
        self.deck.deals().filter(|_| self.all)
    }

    fn run(&self, block: &Block, tally: &mut StatsTally) {
        let batch = if self.all {
            dealer::numbered(&self.deck, block.trials())
        } else {
            dealer::random(&self.deck, &mut block.stream(), block.len(), block.backend)
        };
        let (mut floor, mut wins) = (tally.longest.floor(self.top), 0);
        batch.play(
            block.backend,
            #[inline(always)]
            |index, finish| {
                let Some(Finish { length, winner }) = finish else {
                    tally.loops += 1;
                    return tally.looping.add(batch.deal(index));
                };
                tally.cards.add(length.cards, 1);
                tally.tricks.add(length.tricks, 1);
                wins += u64::from(winner == Seat::A);
                if length.cards >= floor.0 {
                    tally.longest.offer_as_played(
                        Measure::Cards.key(length),
                        batch.deal(index),
                        self.top,
                    );
                    floor = tally.longest.floor(self.top);
                }
            },
        );
        tally.first_player_wins += wins;
    }

    fn merge(&self, total: &mut StatsTally, part: StatsTally) {
        total.cards.merge(&part.cards);
        total.tricks.merge(&part.tricks);
        total.first_player_wins += part.first_player_wins;
        total.loops += part.loops;
        total.longest.merge(part.longest, self.top);
        total.looping.merge(part.looping);
    }

    fn check(&self, tally: &StatsTally, trials: u64) -> Result<(), TallyError> {
        let games = tally.cards.total();
        TallyError::unless_counts(
            tally.deals() == trials
                && tally.tricks.total() == games
                && tally.first_player_wins <= games,
        )?;
        let best = tally.longest().next().map(|game| game.cards);
        TallyError::unless(
            self.top == 0 || best == tally.cards.max(),
            "its longest game is not listed",
        )?;
        TallyError::unless(
            tally.loops >= tally.looping.deals().len() as u64,
            "it lists more loops than it counts",
        )?;
        tally.longest.verify(&self.deck, Measure::Cards)?;
        tally.looping.verify(&self.deck)
    }
}

/// The fields of [`Stats`], before they are checked.
#[derive(Deserialize)]
struct Parameters {
    deck: Deck,
    all: bool,
    top: usize,
}

impl TryFrom<Parameters> for Stats {
    type Error = Error;

    fn try_from(stored: Parameters) -> Result<Self, Error> {
        let stats = if stored.all { Self::all(stored.deck)? } else { Self::random(stored.deck) };
        Ok(stats.top(stored.top))
    }
}

//! Statistics over random deals, or over all the deals of a deck.

use super::fast::position::Finish;
use super::lists::{LongGame, Longest, Looping, MAX_LISTED, Measure, hand_sizes, report_longest};
use super::{Deal, Deck, Error, Seat, tail};
use crate::camicia::fast::dealer;
use crate::engine::findings::{Cell, Findings, Table, thousands};
use crate::engine::stats::Histogram;
use crate::engine::study::{Study, ensure};
use crate::engine::{Block, Estimate, Experiment};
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
pub struct Stats {
    deck: Deck,
    all: bool,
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
    cards: Histogram,
    tricks: Histogram,
    first_player_wins: u64,
    loops: u64,
    longest: Longest,
    looping: Looping,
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
                    tally.longest.offer(Measure::Cards.key(length), batch.deal(index), self.top);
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
}

impl Study for Stats {
    const KIND: &'static str = "camicia stats";
    const UNIT: &'static str = "deals";
    type Parameters = Self;

    fn parameters(&self) -> Self {
        self.clone()
    }

    fn from_parameters(Self { deck, all, top }: Self) -> Result<Self, String> {
        Ok(if all {
            Self::all(deck).map_err(|error| error.to_string())?
        } else {
            Self::random(deck)
        }
        .top(top))
    }

    fn verify(&self, tally: &StatsTally, trials: u64) -> Result<(), String> {
        let games = tally.cards.total();
        ensure(
            tally.deals() == trials
                && tally.tricks.total() == games
                && tally.first_player_wins <= games,
            "its counts do not add up",
        )?;
        let best = tally.longest().next().map(|game| game.cards);
        ensure(self.top == 0 || best == tally.cards.max(), "its longest game is not listed")?;
        ensure(
            tally.loops >= tally.looping.deals().len() as u64,
            "it lists more loops than it counts",
        )?;
        tally.longest.verify(&self.deck, Measure::Cards)?;
        tally.looping.verify(&self.deck)
    }

    fn findings<'a>(&'a self, tally: &'a StatsTally) -> Findings<'a> {
        let (deals, is_exact) = (tally.deals(), self.population() == Some(tally.deals()));
        // A part of an enumeration is no random sample, so it has no intervals either.
        let settle =
            |estimate: Option<Estimate>| estimate.map(|estimate| estimate.exact_if(self.all));
        let loops = settle(Estimate::proportion(tally.loops, deals))
            .and_then(|share| share.map(|share| share * deals as f64).interval);
        let title = if is_exact { "Camicia: all deals" } else { "Camicia: statistics" };
        let mut findings = Findings::new(title, [self.deck.label()]);
        findings.measure_all([
            ("deals", deals.into()),
            ("loops", Cell::Events(tally.loops, loops)),
            ("mean_cards", Cell::real(settle(tally.mean_cards()))),
            ("mean_tricks", Cell::real(settle(tally.mean_tricks()))),
            (
                "median_cards",
                settle(tally.cards.median()).map_or(Cell::Empty, |median| {
                    Cell::Events(median.value as u64, median.interval)
                }),
            ),
            ("max_cards", tally.cards.max().into()),
            ("max_tricks", tally.tricks.max().into()),
            ("first_player_wins", Cell::share(settle(tally.first_player_wins()))),
        ]);
        for (name, lengths) in [("cards", &tally.cards), ("tricks", &tally.tricks)] {
            findings.files.push(Table::lazy(
                name,
                [name, "games"],
                lengths.iter().map(|(length, games)| vec![length.into(), games.into()]),
            ));
        }
        findings.bars = bars(&tally.cards).map(|bars| ("Games by cards played", bars));
        findings.charts = Box::new(|| {
            let lengths =
                tail::chart("games played", &tally.cards, None, &self.deck, Measure::Cards);
            [lengths].into_iter().chain(tally.longest().next().map(hand_sizes)).collect()
        });
        report_longest(tally.longest(), &self.deck, Measure::Cards, &mut findings);
        tally.looping.report(&mut findings);
        findings
    }
}

/// About ten round ranges of length that cover 99% of the games, and one for the rest.
fn bars(cards: &Histogram) -> Option<Vec<(String, u64)>> {
    let reach = cards.at_rank(cards.total() - cards.total() / 100)?;
    let mut widths = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let width = widths.find(|width| reach / width < 12)?;
    let mut counts = vec![0; (reach / width + 2).min(cards.max()? / width + 1) as usize];
    let last = counts.len() - 1;
    cards.iter().for_each(|(length, games)| counts[last.min((length / width) as usize)] += games);
    let name =
        |bar: usize| match (thousands(bar as u64 * width), thousands((bar as u64 + 1) * width - 1))
        {
            (from, _) if bar == last => format!("{from}+"),
            (from, _) if width == 1 => from,
            (from, to) => format!("{from}-{to}"),
        };
    Some(counts.into_iter().enumerate().map(|(bar, games)| (name(bar), games)).collect())
}

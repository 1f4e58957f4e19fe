//! The hunt for endless games.
//!
//! A round plays many candidates, made from what earlier rounds learnt. Each new cycle among them is
//! played backward to collect its even deals, and joins the stock that later candidates are made from.

mod cycle;
mod neighbours;
mod pieces;

use super::fast::packed::Packed;
use super::fast::position::Position;
use super::lists::{Looping, cycle_of};
use super::{Deal, Deck, Error, records};
use crate::camicia::fast::dealer;
use crate::engine::{Block, Experiment, Stream, TallyError};
use cycle::Cycle;
use neighbours::Stock;
use pieces::{Pieces, pieces_of};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The batches in a round, which is as many threads as a round can keep busy.
const BATCHES: u64 = 64;
/// The most deals of a deck that is enumerated, with and without the vector kernel.
const SMALL_DECK: [u64; 2] = [1 << 31, 1 << 24];
/// The most cycles that a hunt records, which bounds its memory.
pub(crate) const MAX_CYCLES: usize = 100_000;

/// The experiment behind `tahur camicia loops`. A trial is a round of the hunt.
///
/// ```
/// use tahur::{camicia::Loops, engine::Run};
///
/// // A small deck is enumerated.
/// let tally = Run::new(1).all(&Loops::from_scratch("2,1,0,0,8".parse()?));
/// assert_eq!(tally.deals(), 16);
/// # Ok::<(), tahur::camicia::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Parameters")]
pub struct Loops {
    pub(crate) deck: Deck,
    /// The names of the cycles that the hunt starts from.
    pub(crate) given: BTreeSet<Deal>,
}

/// What a run of [`Loops`] found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LoopsTally {
    pub(crate) rounds: u64,
    /// Each cycle that an even deal leads into, by name, and how many do.
    cycles: BTreeMap<Deal, u64>,
    pub(crate) looping: Looping,
    stock: Stock,
    pieces: Pieces,
}

impl LoopsTally {
    /// Each cycle that an even deal leads into, as its least position, and how many even deals do.
    pub fn cycles(&self) -> impl Iterator<Item = (&Deal, u64)> {
        self.cycles.iter().map(|(name, &deals)| (name, deals))
    }

    /// How many even deals lead into those cycles.
    pub fn deals(&self) -> u64 {
        self.cycles.values().fold(0, |total, &deals| total.saturating_add(deals))
    }

    /// The first 100,000 of those deals, in deal order.
    pub fn looping_deals(&self) -> impl Iterator<Item = &Deal> {
        self.looping.deals()
    }

    fn add(&mut self, cycle: Cycle) {
        if cycle.even_deals > 0 && self.cycles.len() < MAX_CYCLES {
            self.cycles.insert(cycle.name, cycle.even_deals);
            self.looping.merge(cycle.looping);
        }
    }
}

impl Loops {
    /// A hunt that starts from the published loops of the deck, if there are any.
    pub fn new(deck: Deck) -> Self {
        let published = records::of(&deck).filter_map(|record| cycle_of(&record.deal));
        Self { deck, given: published.collect() }
    }

    /// A hunt that is given no loop.
    pub fn from_scratch(deck: Deck) -> Self {
        Self { deck, given: BTreeSet::new() }
    }

    /// Also starts from the cycle that `deal` ends in. The deal may be uneven.
    pub fn given(mut self, deal: &Deal) -> Result<Self, Error> {
        let deck = Deck::of(deal.cards());
        if deck != self.deck {
            return Err(Error::Deck(format!(
                "{deal} is a deal of deck {deck}, but the hunt is on deck {}",
                self.deck
            )));
        }
        let name = cycle_of(deal);
        self.given.insert(name.ok_or_else(|| Error::NotALoop(deal.to_string()))?);
        Ok(self)
    }

    /// The number of deals, if they are few enough to play them all.
    fn enumerated(&self) -> Option<u64> {
        self.deck
            .deals()
            .filter(|&deals| deals <= SMALL_DECK[usize::from(!Packed::can_hold(&self.deck))])
    }

    fn batch_size(&self) -> u64 {
        dealer::block_size(&self.deck)
    }

    /// The deals in a round of an enumeration.
    fn round_size(&self) -> u64 {
        4 * BATCHES * self.batch_size()
    }

    fn round<P: Position>(&self, block: &Block, tally: &mut LoopsTally) {
        let stream = &mut block.stream();
        let mut keys: BTreeSet<P> = match self.enumerated() {
            Some(deals) => self.enumerate(block, deals),
            None => self.hunt(block, tally),
        };
        if tally.rounds == 0 {
            keys.extend(self.given.iter().map(P::from_deal));
        }
        let is_new = |key: &P| match self.enumerated() {
            Some(_) => {
                cycle_of(&key.to_deal()).is_some_and(|name| !tally.cycles.contains_key(&name))
            }
            None => !tally.stock.holds(&key.to_deal()),
        };
        let cycles: Vec<_> =
            keys.into_par_iter().filter(is_new).filter_map(|key| Cycle::survey(&key)).collect();
        if self.enumerated().is_none() {
            let reached = cycles
                .iter()
                .filter(|cycle| cycle.even_deals > 0 || self.given.contains(&cycle.name));
            let pieces = reached
                .filter_map(|cycle| P::from_deal(&cycle.key).cycle())
                .flat_map(|cycle| pieces_of(&cycle));
            tally.pieces.add(pieces.collect(), stream);
            tally.stock.add(cycles.iter().map(|cycle| (cycle.key.clone(), cycle.miss)), stream);
        }
        cycles.into_iter().for_each(|cycle| tally.add(cycle));
    }

    /// Plays a round's share of all the `deals`. Returns the cycles that they reach.
    fn enumerate<P: Position>(&self, block: &Block, deals: u64) -> BTreeSet<P> {
        let first = block.number * self.round_size();
        let starts: Vec<_> = (first..deals.min(first + self.round_size()))
            .step_by(self.batch_size() as usize)
            .collect();
        let batch =
            |start| dealer::numbered(&self.deck, start..deals.min(start + self.batch_size()));
        starts
            .into_par_iter()
            .flat_map_iter(|start| cycle::reached::<P>(&batch(start), block.backend))
            .collect()
    }

    /// Plays a round's candidates, and looks for more pieces. Returns the cycles reached.
    fn hunt<P: Position>(&self, block: &Block, tally: &mut LoopsTally) -> BTreeSet<P> {
        let (count, backend) = (self.batch_size() as usize, block.backend);
        let stream = |task| block.trial_stream(block.number, task);
        let parents = tally.stock.parents::<P>(&mut stream(BATCHES), 256);
        let catalogue = tally.pieces.catalogue(&self.deck);
        let candidates = |task, stream: &mut Stream| match (&catalogue, task % 2) {
            (Some(catalogue), 1) => {
                P::batch(&self.deck, catalogue.assemble(stream, count.div_ceil(8)))
            }
            (_, 0) if task > 0 && !parents.is_empty() => P::batch(
                &self.deck,
                neighbours::mutants(&self.deck, &parents, stream, count.div_ceil(8)),
            ),
            // Random deals are the only start on a deck that has no pieces.
            _ => dealer::random(&self.deck, stream, count, backend),
        };
        let cycles = (0..BATCHES)
            .into_par_iter()
            .flat_map_iter(|task| {
                cycle::reached::<P>(&candidates(task, &mut stream(task)), backend)
            })
            .collect();
        if let Some(catalogue) = catalogue {
            let prospect =
                |task| catalogue.prospect(&mut stream(BATCHES + task), count.div_ceil(64), backend);
            let pieces = (1..=count as u64 / 2).into_par_iter().flat_map_iter(prospect).collect();
            tally.pieces.add(pieces, &mut stream(u64::from(u32::MAX)));
        }
        cycles
    }

    pub(crate) fn found(&self, tally: &LoopsTally) -> u64 {
        tally.cycles.keys().filter(|name| !self.given.contains(name)).count() as u64
    }
}

impl Experiment for Loops {
    type Tally = LoopsTally;

    fn block_size(&self) -> u64 {
        1
    }

    fn is_chained(&self) -> bool {
        true
    }

    fn population(&self) -> Option<u64> {
        self.enumerated().map(|deals| deals.div_ceil(self.round_size()))
    }

    fn run(&self, block: &Block, tally: &mut LoopsTally) {
        if Packed::can_hold(&self.deck) {
            self.round::<Packed>(block, tally)
        } else {
            self.round::<Deal>(block, tally)
        }
        tally.rounds += 1;
    }

    fn merge(&self, total: &mut LoopsTally, part: LoopsTally) {
        total.rounds += part.rounds;
        total.cycles.extend(part.cycles);
        total.looping.merge(part.looping);
        total.stock.merge(part.stock);
        total.pieces.merge(part.pieces);
    }

    fn check(&self, tally: &LoopsTally, trials: u64) -> Result<(), TallyError> {
        TallyError::unless_counts(tally.rounds == trials)?;
        TallyError::unless(tally.stock.is_of(&self.deck), "it works with cards of another deck")?;
        let survey = |name: &Deal| {
            if Packed::can_hold(&self.deck) {
                Cycle::survey(&Packed::from_deal(name))
            } else {
                Cycle::survey(name)
            }
        };
        tally.cycles.par_iter().try_for_each(|(name, &deals)| {
            let cycle = (Deck::of(name.cards()) == self.deck).then(|| survey(name)).flatten();
            let holds = cycle.is_some_and(|cycle| cycle.name == *name && cycle.even_deals == deals);
            TallyError::unless(holds, format!("{name} is not a cycle with {deals} even deals"))
        })?;
        tally.looping.verify(&self.deck)
    }
}

/// The fields of [`Loops`], before they are checked.
#[derive(Deserialize)]
struct Parameters {
    deck: Deck,
    given: BTreeSet<Deal>,
}

impl TryFrom<Parameters> for Loops {
    type Error = Error;

    fn try_from(stored: Parameters) -> Result<Self, Error> {
        stored.given.iter().try_fold(Self::from_scratch(stored.deck), Self::given)
    }
}

//! The hunt for endless games.
//!
//! A round plays many candidates, made from what earlier rounds learnt. Each new cycle among them is
//! played backward to collect its even deals, and joins the stock that later candidates are made from.

mod neighbours;
mod pieces;
mod round;

use super::kernel::batch::{Batched, with_position};
use super::kernel::packed::Narrow;
use super::lists::{Looping, cycle_name, cycle_of};
use super::survey::{MAX_CYCLES, Survey, check_cycle};
use super::{Deal, Deck, Error, records};
use crate::engine::threads::Threads;
use crate::engine::{Block, Experiment, TallyError};
use neighbours::Stock;
use pieces::Pieces;
use rayon::prelude::*;
use round::HuntRound;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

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
#[serde(try_from = "StoredLoops")]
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

    fn add_round(&mut self, cycles: Vec<Survey>) {
        self.rounds += 1;
        for cycle in cycles {
            if cycle.even_deals > 0 && self.cycles.len() < MAX_CYCLES {
                self.cycles.insert(cycle.name, cycle.even_deals);
                self.looping.merge(cycle.looping);
            }
        }
    }
}

impl Loops {
    /// A hunt that starts from the published loops of the deck, if there are any. Those that took an
    /// enumeration to find are left for it to find again, as a measure of it.
    pub fn new(deck: Deck) -> Self {
        let hunted = records::published(&deck).filter(|record| !record.is_from_an_enumeration());
        Self { deck, given: hunted.filter_map(|record| cycle_of(&record.deal)).collect() }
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
        let most = if Narrow::can_hold(&self.deck) { 1 << 31 } else { 1 << 24 };
        self.deck.deals().filter(|&deals| deals <= most)
    }

    /// Plays a round, and adds what it found unless it was abandoned.
    fn round<P: Batched>(&self, block: &Block, tally: &mut LoopsTally) {
        let round = HuntRound { deck: &self.deck, block };
        let given = self.given.iter().filter(|_| tally.rounds == 0).map(P::from_deal);
        if let Some(deals) = self.enumerated() {
            let mut keys = round.enumerate::<P>(deals);
            keys.extend(given);
            let is_new = |key: &P| {
                let name = key.cycle().and_then(|cycle| cycle_name(&cycle));
                name.is_some_and(|name| !tally.cycles.contains_key(&name))
            };
            let cycles = round.survey(keys, is_new);
            if !block.is_abandoned() {
                tally.add_round(cycles);
            }
            return;
        }

        let catalogue = tally.pieces.catalogue(&self.deck);
        let mut keys = round.hunt::<P>(&tally.stock, catalogue.as_ref());
        keys.extend(given);
        let prospected = catalogue.map(|catalogue| round.prospect(&catalogue));
        let cycles = round.survey(keys, |key| !tally.stock.holds(&key.to_deal()));
        let is_fruitful =
            |cycle: &&Survey| cycle.even_deals > 0 || self.given.contains(&cycle.name);
        let met = round.pieces::<P>(cycles.iter().filter(is_fruitful));
        if block.is_abandoned() {
            return;
        }
        if let Some(prospected) = prospected {
            tally.pieces.add(prospected, &mut round.culling_stream());
        }
        let mut stream = block.stream();
        tally.pieces.add(met, &mut stream);
        tally.stock.add(cycles.iter().map(|cycle| (cycle.key.clone(), cycle.miss)), &mut stream);
        tally.add_round(cycles);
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

    fn stream(&self) -> u32 {
        if self.enumerated().is_some() { 1 } else { 2 }
    }

    fn is_chained(&self) -> bool {
        true
    }

    fn population(&self) -> Option<u64> {
        self.enumerated().map(|deals| deals.div_ceil(round::deals_in_a_round(&self.deck)))
    }

    fn run(&self, block: &Block, tally: &mut LoopsTally) {
        with_position!(&self.deck, P => self.round::<P>(block, tally));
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
        let check = |(name, &deals)| check_cycle(&self.deck, name, Some(deals));
        // Not on rayon's global pool, whose threads a forked process would wait for in vain.
        Threads::OwnPool(None).install(|_| tally.cycles.par_iter().try_for_each(check))?;
        tally.looping.verify(&self.deck)
    }
}

/// The fields of [`Loops`], before they are checked.
#[derive(Deserialize)]
struct StoredLoops {
    deck: Deck,
    given: BTreeSet<Deal>,
}

impl TryFrom<StoredLoops> for Loops {
    type Error = Error;

    fn try_from(stored: StoredLoops) -> Result<Self, Error> {
        stored.given.iter().try_fold(Self::from_scratch(stored.deck), Self::given)
    }
}

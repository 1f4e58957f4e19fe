//! The search for long games: sample, then play backward from the longest.
//!
//! A deal from [`starts`] lands anywhere in its family's tree, seldom at the top, so a long game
//! usually has longer kin. They branch off near its start: a branch near its end would have to grow the
//! whole way. So each block [measures](walker) only the top of the tree of each of its longest games, the
//! part above the length that made it promising. The tallest few then have their whole family walked.
//!
//! The other [`Method`] gets its games by [cloning](clone), and walks their families in the same way.

mod clone;
mod cycles;
mod history;
mod method;
mod odds;
mod promising;
mod starts;
mod walker;

use super::kernel::batch::{Batched, with_position};
use super::kernel::packed::{Narrow, Wide};
use super::lists::{LongGame, Longest, Looping, MAX_LISTED, Measure, end_of};
use super::position::{Finish, Length, Position};
use super::{Deal, Deck, records};
use crate::camicia::deal::dealer;
use crate::engine::simd::levels::with_bit_instructions;
use crate::engine::stats::Histogram;
use crate::engine::{Block, Experiment, TallyError};
use clone::{CloningRules, Harvest};
use cycles::{Cycles, Surveys};
use history::History;
use promising::Promising;
use serde::{Deserialize, Serialize};
use starts::Starts;
use std::collections::BTreeSet;
use walker::{MeasuredGame, Relative, Walked, Walker};

pub use method::Method;

/// One game in so many is promising.
const ONE_IN: usize = 128;
/// The positions after which a block starts no further walk of a whole family.
const FAMILY_BUDGET: u64 = 4000;
/// The same for a wide deck, whose families are larger and whose blocks last longer.
const WIDE_FAMILY_BUDGET: u64 = 8 * FAMILY_BUDGET;
/// A block of clones may walk more: a position for every so many games.
const CLONES_PER_POSITION: u64 = 16;
/// The budget while the first block fills a list of up to [`USUAL_LIST`] families.
const FILLING_BUDGET: u64 = 1000 * FAMILY_BUDGET;
const USUAL_LIST: usize = 100;
/// The longest deals of a small deck that are kept for each family wanted, since many are kin.
const DEALS_PER_FAMILY: usize = 50;

/// The experiment behind `tahur camicia search`. A trial is a game, and the [`Method`] says
/// where it comes from.
///
/// ```
/// use tahur::camicia::{Deck, Search};
/// use tahur::engine::Run;
///
/// let tally = Run::new(1).trials(&Search::new(Deck::STANDARD).top(3), 200_000);
/// let best = tally.longest().next().unwrap();
/// assert!(best.cards > 2000 && best.deal.play().cards == best.cards);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredSearch")]
pub struct Search {
    pub(crate) deck: Deck,
    pub(crate) by: Measure,
    pub(crate) top: usize,
    #[serde(skip_serializing_if = "Method::is_sample")]
    pub(crate) method: Method,
    /// Whether it stands for a pool of searches by both methods.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_mixed: bool,
    #[serde(skip)]
    surveys: Surveys,
}

/// What a run of [`Search`] found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SearchTally {
    deals: u64,
    /// The lengths of the blind deals, and of the best even deal of each family walked.
    pub(crate) sampled: Histogram,
    pub(crate) families: Histogram,
    /// The most cards and the most tricks of any game found.
    pub(crate) most: Length,
    by_cards: Longest,
    by_tricks: Longest,
    pub(crate) looping: Looping,
    #[serde(default)]
    pub(crate) history: History,
    #[serde(default)]
    cycles: Cycles,
    /// Whether its games came by both methods, so that no one law tells what a deal is worth.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_mixed: bool,
}

impl SearchTally {
    /// The games played: random deals, and their clones.
    pub fn deals(&self) -> u64 {
        self.deals
    }

    /// The families walked. One that is met in several blocks counts in each.
    pub fn families(&self) -> u64 {
        self.families.total()
    }

    /// The best even deal of each of the best families, the longest first.
    pub fn longest(&self) -> impl Iterator<Item = LongGame> + Clone {
        self.by_cards.games(Measure::Cards).chain(self.by_tricks.games(Measure::Tricks))
    }

    /// Each cycle that a game fell into, as its least position, and how many even deals lead into it.
    /// On a deck of hundreds of cards those can be too many to count.
    pub fn cycles(&self) -> impl Iterator<Item = (&Deal, Option<u64>)> {
        self.cycles.0.iter().map(|(name, &deals)| (name, deals))
    }

    /// The first 100,000 even deals that lead into those cycles, in deal order.
    pub fn looping_deals(&self) -> impl Iterator<Item = &Deal> {
        self.looping.deals()
    }
}

impl Search {
    /// A search for the ten families with the most cards, by cloning if the deck allows it.
    pub fn new(deck: Deck) -> Self {
        let method = if CloningRules::of(&deck).is_some() { Method::Clone } else { Method::Sample };
        let surveys = Surveys::default();
        Self { deck, by: Measure::Cards, top: 10, method, is_mixed: false, surveys }
    }

    /// Ranks games by this measure.
    #[must_use]
    pub fn by(self, by: Measure) -> Self {
        Self { by, ..self }
    }

    /// Keeps this many families, up to 100,000.
    #[must_use]
    pub fn top(self, top: usize) -> Self {
        Self { top: top.min(MAX_LISTED), ..self }
    }

    /// Searches by this method.
    ///
    /// ```
    /// use tahur::camicia::{Deck, Method, Search};
    /// use tahur::engine::Run;
    ///
    /// let tally = Run::new(1).trials(&Search::new(Deck::STANDARD).method(Method::Sample), 200_000);
    /// assert!(tally.longest().next().unwrap().cards > 2000);
    /// ```
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// `None` if this search samples, by its method or for want of a deck that can be cloned.
    pub(crate) fn cloning(&self) -> Option<CloningRules> {
        CloningRules::of(&self.deck).filter(|_| self.method == Method::Clone)
    }

    /// The search that stands for this one and `other` together, if they have one deck and ranking.
    /// Each may have dropped the families below its own list, so only the shorter length is sure.
    pub(crate) fn pool(&self, other: &Self) -> Option<Self> {
        let clones = [self, other].map(|search| search.cloning().is_some());
        let is_mixed = self.is_mixed || other.is_mixed || clones[0] != clones[1];
        let method = if clones == [false; 2] { Method::Sample } else { Method::Clone };
        let pool = Self { top: self.top.min(other.top), method, is_mixed, ..self.clone() };
        (self.deck == other.deck && self.by == other.by).then_some(pool)
    }

    fn list<'a>(&self, tally: &'a mut SearchTally) -> &'a mut Longest {
        if self.by == Measure::Cards { &mut tally.by_cards } else { &mut tally.by_tricks }
    }

    /// How many families the first block walks, whatever they cost.
    fn first_families(&self) -> usize {
        self.top.min(USUAL_LIST)
    }

    /// How many of a block's games are promising. The first block gives enough to fill a usual list,
    /// and a small deck gives more, because its longest games come again and again.
    fn quota(&self, block: &Block) -> usize {
        let wanted = (block.len() * DEALS_PER_FAMILY * self.first_families()) as u64;
        let repeats = self.deck.deals().map_or(0, |deals| wanted / deals);
        let first = if block.number == 0 { 4 * self.first_families() } else { 0 };
        block.len().div_ceil(ONE_IN).max(repeats as usize).max(first)
    }

    /// Plays a block's random deals, and picks out the promising ones, and the indices of the loops.
    fn sample(
        &self,
        block: &Block,
        starts: &Starts,
        tally: &mut SearchTally,
    ) -> (Promising, Vec<usize>) {
        let mut promising = Promising::new(self.quota(block));
        let mut looping = Vec::new();
        starts.batch.play(
            block.backend,
            #[inline(always)]
            |index, finish| {
                let Some(Finish { length, .. }) = finish else {
                    return looping.push(index);
                };
                if starts.are_blind {
                    tally.sampled.add(self.by.of(length), 1);
                }
                promising.offer(self.by.of(length), index, length);
            },
        );
        tally.deals += block.len() as u64;
        (promising, looping)
    }

    /// Samples, measures the promising games, and walks the families of the tallest.
    fn climb<P: Batched>(&self, block: &Block, tally: &mut SearchTally) {
        let starts = starts::deal(&self.deck, block);
        let (promising, looping) = self.sample(block, &starts, tally);
        let (promising, floor) = promising.finish();
        let positions = P::all_in(&starts.batch);
        let looping = looping.into_iter().map(|index| positions[index].clone());
        self.keep_loops(looping.collect(), block, tally);
        let mut walker = Walker::<P>::new(self.by, &self.deck, block);
        let mut contenders = Vec::with_capacity(promising.len());
        with_bit_instructions(
            block.backend,
            #[inline(always)]
            || {
                for game in promising {
                    let position = positions[game.index].clone();
                    let game = Relative { position, length: game.length };
                    contenders.extend(walker.measure(game, floor));
                }
            },
        );
        let is_wide = Wide::can_hold(&self.deck) && !Narrow::can_hold(&self.deck);
        let budget = if is_wide { WIDE_FAMILY_BUDGET } else { FAMILY_BUDGET };
        self.walk(contenders, budget, block, tally);
    }

    /// Plays a block's generations of clones, and walks the families of the tallest.
    fn breed(&self, rules: &CloningRules, block: &Block, tally: &mut SearchTally) {
        let harvest = Harvest::of(block, rules, self.by, self.quota(block));
        tally.deals += block.len() as u64;
        tally.sampled.merge(&harvest.blind);
        self.keep_loops(harvest.looping, block, tally);
        let budget = FAMILY_BUDGET.max(block.len() as u64 / CLONES_PER_POSITION);
        self.walk(harvest.contenders, budget, block, tally);
    }

    fn keep_loops<P: Position>(&self, games: BTreeSet<P>, block: &Block, tally: &mut SearchTally) {
        tally.cycles.add(games, &self.surveys, &mut tally.looping, block);
    }

    /// Walks the families of the tallest `contenders`, until a `budget` of positions is spent.
    fn walk<P: Position>(
        &self,
        contenders: Vec<MeasuredGame<P>>,
        budget: u64,
        block: &Block,
        tally: &mut SearchTally,
    ) {
        let goes_on = |walked: Walked| {
            let is_filling = block.number == 0 && walked.families < self.first_families();
            walked.positions <= if is_filling { FILLING_BUDGET } else { budget }
        };
        let mut walker = Walker::<P>::new(self.by, &self.deck, block);
        let bests = with_bit_instructions(
            block.backend,
            #[inline(always)]
            || walker.best_of_families(contenders, goes_on),
        );
        for best in bests.into_iter().take_while(|_| !block.is_abandoned()) {
            tally.families.add(self.by.of(best.length), 1);
            self.record(best.length, best.position.to_deal(), tally);
        }
    }

    fn record(&self, length: Length, deal: Deal, tally: &mut SearchTally) {
        let is_published = records::published(&self.deck).any(|record| {
            !record.loops
                && self.by.of(record.length) == self.by.of(length)
                && end_of(&record.deal) == end_of(&deal)
        });
        if !is_published {
            tally.most = tally.most.each_max(length);
            self.list(tally).offer(self.by.key(length), deal, self.top);
        }
    }
}

impl Experiment for Search {
    type Tally = SearchTally;

    fn block_size(&self) -> u64 {
        match self.cloning() {
            Some(rules) => clone::block_size(&rules),
            None => dealer::block_size(&self.deck),
        }
    }

    /// The two methods never share a number, so that their runs of one seed are independent, and pool.
    fn stream(&self) -> u32 {
        if self.cloning().is_some() { 4 } else { 2 }
    }

    fn run(&self, block: &Block, tally: &mut SearchTally) {
        match self.cloning() {
            Some(rules) => self.breed(&rules, block, tally),
            None => with_position!(&self.deck, P => self.climb::<P>(block, tally)),
        }
        tally.history.note(self.stream(), block, self.by.of(tally.most));
    }

    fn merge(&self, total: &mut SearchTally, mut part: SearchTally) {
        total.sampled.merge(&part.sampled);
        total.families.merge(&part.families);
        total.most = total.most.each_max(part.most);
        total.deals += part.deals;
        total.history.merge(std::mem::take(&mut part.history));
        let list = std::mem::take(self.list(&mut part));
        self.list(total).merge(list, self.top);
        total.looping.merge(part.looping);
        total.cycles.merge(part.cycles);
        total.is_mixed |= self.is_mixed;
    }

    fn check(&self, tally: &SearchTally, trials: u64) -> Result<(), TallyError> {
        let counted = tally.sampled.total().max(tally.families());
        TallyError::unless_counts(tally.deals == trials && counted <= trials)?;
        let best = tally.longest().next().map_or(0, |game| self.by.of(game.length()));
        TallyError::unless(
            self.top == 0 || best == self.by.of(tally.most),
            "its longest game is not listed",
        )?;
        tally.by_cards.verify(&self.deck, Measure::Cards)?;
        tally.by_tricks.verify(&self.deck, Measure::Tricks)?;
        tally.cycles.verify(&self.deck)?;
        tally.looping.verify(&self.deck)
    }
}

/// The fields of [`Search`], before they are checked.
#[derive(Deserialize)]
struct StoredSearch {
    deck: Deck,
    by: Measure,
    top: usize,
    #[serde(default)]
    method: Method,
    #[serde(default)]
    is_mixed: bool,
}

impl From<StoredSearch> for Search {
    fn from(stored: StoredSearch) -> Self {
        let search = Self::new(stored.deck).by(stored.by).top(stored.top).method(stored.method);
        Self { is_mixed: stored.is_mixed, ..search }
    }
}

//! The lists that a deal's hands are picked from, one after another.

use super::hot::Steering;
use super::lot::{CARDS_IN_WORD, Lot, WeightedCards};
use crate::poker::CardSet;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The tickets of a list that fit the second-level cache, a few lists at a time.
pub(super) const MOST_TICKETS: u64 = 1 << 17;
/// The mean tickets of an entry, at least and at most, where weights differ. With 32, one draw in 33
/// at most is of a partial ticket.
const TICKETS_EACH: (u64, u64) = (2, 32);

/// The cards that some players may be given, of which no entry has one twice.
#[derive(Clone, Debug)]
pub(super) struct Listing {
    /// The player who gets each card of an entry.
    pub owners: Vec<usize>,
    pub entries: Arc<Vec<WeightedCards>>,
}

/// A listing, ready to draw from.
#[derive(Debug)]
pub(super) struct Stage {
    pub owners: Vec<usize>,
    pub lots: Arc<Lots>,
    /// Chooses the lot, if any card is hot.
    pub steering: Option<Steering>,
}

/// A lot for each set of hot cards that some entry has.
#[derive(Debug)]
pub(super) struct Lots {
    pub hot: Vec<CardSet>,
    pub lots: Vec<Lot>,
}

impl Listing {
    /// The `sets` of `size` cards that one player may be given.
    pub fn new(player: usize, size: usize, sets: impl Iterator<Item = (CardSet, u64)>) -> Self {
        let entries = sets.map(|(set, weight)| WeightedCards::new(set, weight)).collect();
        Self { owners: vec![player; size], entries: Arc::new(entries) }
    }

    pub fn weight(&self) -> u64 {
        self.entries.iter().map(|entry| entry.weight).sum()
    }

    /// Joins neighbours two by two, where their entries fit one word and have at most so many
    /// tickets. That saves a draw, and the tries in which the two would have clashed. `None` if two always do.
    pub fn joined(mut listings: &[Self], most_tickets: u64) -> Option<Vec<Self>> {
        let mut joined = Vec::<Self>::new();
        let mut last_pair = None;
        while let Some((first, later)) = listings.split_first() {
            let Some(second) = later.first().filter(|second| first.can_join(second, most_tickets))
            else {
                joined.push(first.clone());
                (listings, last_pair) = (later, None);
                continue;
            };
            let pair = Some((&first.entries, &second.entries));
            let entries = match joined.last() {
                Some(last) if pair == last_pair => last.entries.clone(),
                _ => Arc::new(first.entries_with(second)),
            };
            joined.push(Self { owners: [&first.owners[..], &second.owners].concat(), entries });
            (listings, last_pair) = (&later[1..], pair);
        }
        joined.iter().all(|listing| !listing.entries.is_empty()).then_some(joined)
    }

    fn can_join(&self, other: &Self, most_tickets: u64) -> bool {
        self.owners.len() + other.owners.len() <= CARDS_IN_WORD
            && self.weight().saturating_mul(other.weight()) <= most_tickets
    }

    fn entries_with(&self, other: &Self) -> Vec<WeightedCards> {
        let others: Vec<_> = other.entries.iter().map(|&entry| (entry, entry.set())).collect();
        let mut entries = Vec::with_capacity(self.entries.len() * others.len());
        for &own in self.entries.iter() {
            let taken = own.set();
            let fitting = others.iter().filter(|(_, set)| !set.overlaps(taken));
            entries.extend(fitting.map(|&(other, _)| own.followed_by(self.owners.len(), other)));
        }
        entries
    }

    fn is_like(&self, other: &Self) -> bool {
        self.owners.len() == other.owners.len() && self.entries == other.entries
    }

    fn lots(&self, hot: CardSet) -> Lots {
        let words = self.owners.len().div_ceil(CARDS_IN_WORD);
        let tickets_each = MOST_TICKETS / self.entries.len() as u64;
        let tickets_each = tickets_each.clamp(TICKETS_EACH.0, TICKETS_EACH.1);
        let lot = |entries: &Vec<WeightedCards>| Lot::new(entries, words, tickets_each);
        if hot.is_empty() {
            return Lots { hot: vec![hot], lots: vec![lot(&self.entries)] };
        }
        let mut by_hot_cards = FxHashMap::<CardSet, Vec<WeightedCards>>::default();
        for &entry in self.entries.iter() {
            by_hot_cards.entry(entry.set() & hot).or_default().push(entry);
        }
        let mut hot: Vec<_> = by_hot_cards.keys().copied().collect();
        hot.sort_unstable_by_key(|cards| cards.0);
        Lots { lots: hot.iter().map(|cards| lot(&by_hot_cards[cards])).collect(), hot }
    }
}

impl Stage {
    /// The stages of `listings`, each of which must have entries. They are not steered yet.
    pub fn all(listings: &[Listing], hot: CardSet) -> Vec<Self> {
        let mut stages = Vec::<Self>::new();
        for (nth, listing) in listings.iter().enumerate() {
            // Players on one range share their tickets, and so the cache.
            let lots = match listings[..nth].iter().position(|earlier| earlier.is_like(listing)) {
                Some(earlier) => stages[earlier].lots.clone(),
                None => Arc::new(listing.lots(hot)),
            };
            stages.push(Self { owners: listing.owners.clone(), lots, steering: None });
        }
        stages
    }

    /// Whether it lists more hands of five or six cards than the second-level cache holds.
    pub fn is_long(&self) -> bool {
        let tickets: u64 = self.lots.lots.iter().map(Lot::tickets).sum();
        self.words() > 1 && tickets > MOST_TICKETS
    }

    /// The words of an entry.
    pub fn words(&self) -> usize {
        self.owners.len().div_ceil(CARDS_IN_WORD)
    }
}

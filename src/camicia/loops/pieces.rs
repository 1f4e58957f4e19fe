//! Loops assembled from pieces, after Casella and others (arXiv:2403.13855).
//!
//! A run `P` without jacks is a piece if `PJ-` against `J-` loops. Pieces joined by jacks, as in
//! `P1 J P2 J P3 J -` against `J-`, often loop too, and an even deal leads into a few of those that
//! have a long piece. Long pieces lie far apart, but they begin as shorter ones do, so new ones are
//! sought by keeping the start of a known piece and dealing the rest at random.

use super::cycle;
use crate::camicia::fast::batch::Batch;
use crate::camicia::fast::dealer::Layout;
use crate::camicia::fast::dealer::Stretch::{Fixed, Shuffled};
use crate::camicia::fast::packed::Packed;
use crate::camicia::fast::position::Position;
use crate::camicia::{Card, Deal, Deck};
use crate::engine::Stream;
use crate::engine::simd::Backend;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The most pieces kept with their payment cards in the same places, and in all.
const PER_SHAPE: usize = 4;
const MAX_PIECES: usize = 20_000;
/// The longest run that is tried, and the most of its cards that are dealt at random.
const MAX_RUN: usize = 44;
const MAX_REST: usize = 16;

const END: [Card; 2] = [Card::Jack, Card::Number];
const PAYMENTS: [Card; 3] = [Card::Queen, Card::King, Card::Ace];

/// Pieces, each as the deal `PJ-/J-`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pieces(BTreeSet<Deal>);

/// `runs` joined by jacks and ended by `J-`, against `J-`.
fn frame(runs: &[&[Card]]) -> Deal {
    let cards = [&runs.join(&Card::Jack)[..], &END, &END].concat();
    let split = cards.len() - END.len();
    Deal::split(cards, split)
}

fn run_of(framed: &Deal) -> Option<&[Card]> {
    framed.a().strip_suffix(&END).filter(|_| framed.b() == END)
}

/// A run's number cards and payment cards.
fn size_of(run: &[Card]) -> (usize, usize) {
    let payments = Deck::of(run).payments();
    (run.len() - payments, payments)
}

/// What the pieces of an assembly must hold between them. `None` if the deck has no assemblies.
fn room_in(deck: &Deck) -> Option<(usize, usize)> {
    let jacks = Some(deck.count(Card::Jack)).filter(|&jacks| jacks >= 2)?;
    without((deck.count(Card::Number), deck.payments() - jacks), (2, 0))
}

fn without(room: (usize, usize), size: (usize, usize)) -> Option<(usize, usize)> {
    room.0.checked_sub(size.0).zip(room.1.checked_sub(size.1))
}

/// The pieces that the positions of a cycle are made of.
pub(super) fn pieces_of<P: Position>(cycle: &[P]) -> Vec<Deal> {
    let positions: Vec<_> = cycle.iter().map(P::to_deal).collect();
    let runs =
        positions.iter().filter_map(run_of).flat_map(|runs| runs.split(|&card| card == Card::Jack));
    runs.map(|run| frame(&[run])).collect()
}

impl Pieces {
    pub fn merge(&mut self, other: Self) {
        self.add(other.0, &mut Stream::new(0));
    }

    /// Adds `new` pieces. Where there is no room, they replace others at random.
    pub fn add(&mut self, new: BTreeSet<Deal>, stream: &mut Stream) {
        self.0.extend(new);
        let mut all: Vec<_> = std::mem::take(&mut self.0).into_iter().collect();
        stream.shuffle(&mut all);
        let mut counts = BTreeMap::new();
        all.retain(|piece| {
            let count = counts
                .entry(piece.a().iter().map(|&card| card == Card::Number).collect::<Vec<_>>())
                .or_insert(0);
            *count += 1;
            *count <= PER_SHAPE
        });
        self.0 = all.into_iter().take(MAX_PIECES).collect();
    }

    /// The pieces that fit `deck`, ready for use. `None` if the deck has no assemblies.
    pub fn catalogue(&self, deck: &Deck) -> Option<Catalogue<'_>> {
        let room = room_in(deck)?;
        let fits =
            |run: &&[Card]| without(room, size_of(run)).is_some() && !run.contains(&Card::Jack);
        let runs: Vec<_> = self.0.iter().filter_map(run_of).chain([&[][..]]).filter(fits).collect();
        let mut by_size = BTreeMap::<_, Vec<_>>::new();
        runs.iter().for_each(|&run| by_size.entry(size_of(run)).or_default().push(run));
        Some(Catalogue {
            deck: *deck,
            room,
            sizes: by_size.keys().copied().collect(),
            runs,
            by_size,
        })
    }
}

pub(super) struct Catalogue<'a> {
    deck: Deck,
    room: (usize, usize),
    runs: Vec<&'a [Card]>,
    sizes: Vec<(usize, usize)>,
    by_size: BTreeMap<(usize, usize), Vec<&'a [Card]>>,
}

impl Catalogue<'_> {
    /// Plays `count` runs that share a start and a mix of cards. Returns the pieces that come of them.
    pub fn prospect(&self, stream: &mut Stream, count: usize, backend: Backend) -> Vec<Deal> {
        let known = *stream.pick(&self.runs);
        let start = &known[..stream.index(known.len().min(MAX_RUN) + 1)];
        let (numbers, payments) = without(self.room, size_of(start)).unwrap_or_default();
        let len = stream.index((MAX_RUN - start.len()).min(MAX_REST) + 1);
        let payments = stream.index(payments.min(len) + 1);
        let mut rest = vec![Card::Number; numbers.min(len - payments)];
        rest.extend((0..payments).map(|_| *stream.pick(&PAYMENTS)));
        let split = start.len() + rest.len() + END.len();
        let stretches = vec![Fixed(start), Shuffled(&rest), Fixed(&END), Fixed(&END)];
        let layout = Layout { stretches, split };
        // A short rest has few orders, and more deals would only repeat them.
        let count =
            Deck::of(&rest).deals().map_or(count, |orders| orders.min(count as u64) as usize);
        match layout.deal(stream, count, backend) {
            batch @ Batch::Packed(_) => found::<Packed>(&batch, backend),
            batch @ Batch::Plain(_) => found::<Deal>(&batch, backend),
        }
    }

    /// The assemblies that come of `attempts` attempts to use up the deck.
    pub fn assemble<P: Position>(&self, stream: &mut Stream, attempts: usize) -> Vec<P> {
        let attempt = |_| {
            // The longer of two, because only a long piece lets the hands come near even.
            let first =
                std::cmp::max_by_key(*stream.pick(&self.runs), *stream.pick(&self.runs), |run| {
                    run.len()
                });
            let (mut room, mut runs) = (self.room, Vec::new());
            for left in (0..self.deck.count(Card::Jack) - 1).rev() {
                let run = match left {
                    0 => *stream.pick(self.by_size.get(&room)?),
                    _ if runs.is_empty() => first,
                    _ => {
                        let fitting =
                            &self.sizes[..self.sizes.partition_point(|&size| size <= room)];
                        let size = stream.pick(fitting);
                        *stream.pick(&self.by_size[size])
                    }
                };
                room = without(room, size_of(run))?;
                runs.push(run);
            }
            stream.shuffle(&mut runs);
            Some(P::from_deal(&self.revalue(&frame(&runs), stream)))
        };
        (0..attempts).filter_map(attempt).collect()
    }

    /// Changes as few queens, kings and aces as it takes to make `assembly` a position of the deck.
    fn revalue(&self, assembly: &Deal, stream: &mut Stream) -> Deal {
        let (mut cards, mut left) =
            (assembly.cards().to_vec(), PAYMENTS.map(|card| self.deck.count(card)));
        let mut places: Vec<_> =
            (0..cards.len()).filter(|&place| PAYMENTS.contains(&cards[place])).collect();
        stream.shuffle(&mut places);
        places.retain(|&place| {
            let left = &mut left[cards[place].penalty() - 2];
            std::mem::replace(left, left.saturating_sub(1)) == 0
        });
        let missing = PAYMENTS
            .into_iter()
            .zip(left)
            .flat_map(|(card, count)| std::iter::repeat_n(card, count));
        places.into_iter().zip(missing).for_each(|(place, card)| cards[place] = card);
        Deal::split(cards, assembly.a().len())
    }
}

fn found<P: Position>(batch: &Batch, backend: Backend) -> Vec<Deal> {
    let cycles = cycle::reached::<P>(batch, backend)
        .into_iter()
        .take(PER_SHAPE * 4)
        .filter_map(|key| key.cycle());
    cycles.flat_map(|cycle| pieces_of(&cycle)).collect()
}

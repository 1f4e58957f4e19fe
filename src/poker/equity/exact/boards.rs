//! Exact equity of two ranges, board by board.
//!
//! On each board, every hand is evaluated once and the hands are swept from the weakest up. Running
//! totals of the opponent's weight, in all and by card, give each hand the weight that it beats less
//! the hands that share a card with it. Of the boards that differ only in suits, one is played.

use super::pairs::Pairs;
use super::symmetry::Symmetry;
use crate::engine::Block;
use crate::engine::combinations::{binomial, members, subsets};
use crate::engine::simd::vectorize;
use crate::poker::equity::spot::Spot;
use crate::poker::equity::sums::Sums;
use crate::poker::eval::tables::Key;
use crate::poker::rules::CATEGORIES;
use crate::poker::{Card, CardSet, Rules};
use std::collections::BTreeMap;

/// A hand of either range, with its weight in each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub cards: [Card; 2],
    pub set: CardSet,
    pub key: Key,
    pub weights: [u64; 2],
}

impl Entry {
    /// Its strength on a board with this key. Meaningless if they share a card.
    #[inline(always)]
    pub fn strength(&self, board: CardSet, key: Key) -> i32 {
        (key + self.key).strength(7, Rules::Standard, || board | self.set).0.into()
    }
}

#[derive(Debug)]
pub(in crate::poker::equity) struct Boards {
    symmetry: Symmetry,
    entries: Vec<Entry>,
    /// If the ranges are narrow enough for this to be quicker.
    pub pairs: Option<Box<Pairs>>,
    pub boards: u64,
    pub work_each: f64,
}

/// The weight of some hands in each range: in all, and of those that have each card.
struct Totals {
    all: [u64; 2],
    by_card: [[u64; 2]; 64],
}

impl Totals {
    const NONE: Self = Self { all: [0; 2], by_card: [[0; 2]; 64] };

    #[inline(always)]
    fn add(&mut self, entry: &Entry) {
        for player in 0..2 {
            self.all[player] += entry.weights[player];
            entry.cards.iter().for_each(|card| {
                self.by_card[usize::from(card.0) % 64][player] += entry.weights[player]
            });
        }
    }

    /// The weight in a player's range that shares no card with `entry`. If `entry` is among the
    /// hands, it is taken off for both of its cards, so it must be given back once.
    #[inline(always)]
    fn apart_from(&self, entry: &Entry, is_among: bool, player: usize) -> u64 {
        let [one, other] = entry.cards.map(|card| self.by_card[usize::from(card.0) % 64][player]);
        self.all[player] + u64::from(is_among) * entry.weights[player] - one - other
    }
}

/// The weights of some boards, for the first player unless by player. A product of two weights
/// takes up to 101 bits.
#[derive(Default)]
pub(super) struct Scores {
    pub beats: u128,
    pub beats_or_ties: u128,
    pub categories: [[u128; CATEGORIES]; 2],
}

impl Boards {
    /// `None` unless there are two players.
    pub fn new(spot: &Spot) -> Option<Self> {
        let mut entries = BTreeMap::new();
        for (player, range) in <&[_; 2]>::try_from(&spot.ranges[..]).ok()?.iter().enumerate() {
            for combo in range {
                let entry = Entry {
                    cards: combo.cards,
                    set: combo.set,
                    key: Key::of(combo.cards),
                    weights: [0; 2],
                };
                entries.entry(combo.cards).or_insert(entry).weights[player] = combo.weight;
            }
        }
        let (symmetry, entries) = (Symmetry::of(spot), Vec::from_iter(entries.into_values()));
        let (by_sweep, by_pairs) = (60.0 + 20.0 * entries.len() as f64, Pairs::work(&entries));
        let pairs = if by_pairs < by_sweep { Pairs::new(&entries).map(Box::new) } else { None };
        let work_each =
            3.0 + if pairs.is_some() { by_pairs } else { by_sweep } / f64::from(symmetry.order());
        Some(Self {
            symmetry,
            entries,
            pairs,
            boards: binomial(spot.deck.len(), spot.to_come()),
            work_each,
        })
    }

    /// The boards of a block that are played, by how many each stands for.
    #[inline(always)]
    fn boards(&self, spot: &Spot, block: &Block) -> [Vec<CardSet>; 25] {
        // A board is a subset of the deck's cards, which are listed suit by suit. Exchangeable suits
        // have the same ranks left, so their stretches of the subset can be compared as they are.
        let deck: Vec<_> = spot.deck.iter().collect();
        let sizes = spot.deck.suits().map(u16::count_ones);
        let stretches: [_; 4] =
            std::array::from_fn(|suit| (sizes[..suit].iter().sum::<u32>(), (1 << sizes[suit]) - 1));
        let mut by_orbit: [Vec<_>; 25] = Default::default();
        for subset in subsets(spot.to_come(), block.trials().start).take(block.len()) {
            let orbit = self.symmetry.orbit(&stretches.map(|(start, mask)| subset >> start & mask));
            if orbit > 0 {
                by_orbit[orbit as usize].push(
                    members(subset).fold(spot.board, |board, index| board | deck[index].into()),
                );
            }
        }
        by_orbit
    }

    pub fn run(&self, spot: &Spot, block: &Block) -> Sums {
        let (mut sums, mut hands) = (spot.sums(), vec![0; self.entries.len()]);
        let by_orbit = vectorize!(block.backend, _ => self.boards(spot, block));
        for (orbit, boards) in
            (0..).map(f64::from).zip(by_orbit).filter(|(_, boards)| !boards.is_empty())
        {
            let mut scores = Scores::default();
            if let Some(pairs) = &self.pairs {
                scores =
                    vectorize!(block.backend, simd => pairs.score(simd, &self.entries, &boards));
            } else {
                boards
                    .into_iter()
                    .for_each(|board| self.score(self.in_order(board, &mut hands), &mut scores));
            }
            let Scores { beats, beats_or_ties, categories } = scores;
            let (ties, losses) =
                (beats_or_ties - beats, categories[0].iter().sum::<u128>() - beats_or_ties);
            for (player, wins) in [beats, losses].into_iter().enumerate() {
                sums.add_pot(player, 1, orbit * wins as f64);
                sums.add_pot(player, 2, orbit * ties as f64);
                (0..CATEGORIES).for_each(|category| {
                    sums.add_category(player, category, orbit * categories[player][category] as f64)
                });
            }
        }
        sums
    }

    /// `strength << 11 | index` for each hand that is possible on `board`, the weakest first.
    fn in_order<'a>(&self, board: CardSet, hands: &'a mut [i32]) -> &'a [i32] {
        let (key, mut count) = (Key::of(board.iter()), 0);
        for (index, entry) in self.entries.iter().enumerate() {
            hands[count] = entry.strength(board, key) << 11 | index as i32;
            count += usize::from(!entry.set.overlaps(board));
        }
        hands[..count].sort_unstable();
        &hands[..count]
    }

    #[inline(always)]
    fn score(&self, hands: &[i32], scores: &mut Scores) {
        let entry = |hand: i32| &self.entries[hand as usize % 2048];
        let product = |a: u64, b: u64| u128::from(a) * u128::from(b);
        let (mut weaker, mut beats, mut beats_or_ties) = (Totals::NONE, 0, 0);
        for tied in hands.chunk_by(|a, b| a >> 11 == b >> 11) {
            let tied = || tied.iter().map(|&hand| entry(hand));
            beats += tied()
                .map(|entry| product(entry.weights[0], weaker.apart_from(entry, false, 1)))
                .sum::<u128>();
            tied().for_each(|entry| weaker.add(entry));
            beats_or_ties += tied()
                .map(|entry| product(entry.weights[0], weaker.apart_from(entry, true, 1)))
                .sum::<u128>();
        }
        scores.beats += beats;
        scores.beats_or_ties += beats_or_ties;
        for &hand in hands {
            let (entry, category) = (entry(hand), hand as usize >> 23);
            for player in 0..2 {
                scores.categories[player][category] +=
                    product(entry.weights[player], weaker.apart_from(entry, true, 1 - player));
            }
        }
    }
}

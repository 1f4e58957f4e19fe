//! All the deals of two players on one board, by bundles of hands and not hand by hand.
//!
//! A *bundle* is the hands of two ranks that are equally strong: all of them, unless some make a
//! flush. It is known by each player's weight in it with each card, a vector of four suits to a rank.
//!
//! ```text
//!   sort the bundles by strength, and go through them from the weakest:
//!       each player wins  (their weight in it) × (the other's weight so far), less, card by card,
//!                         (their weight in it with the card) × (the other's so far with the card)
//! ```
//!
//! The same against all the bundles gives a player's deals in each category, once the deals that
//! give both players one hand, which were taken off twice, are put back. What nobody wins is tied.

use crate::engine::simd::{Backend, vectorize};
use crate::poker::CardSet;
use crate::poker::card::RANKS;
use crate::poker::equity::spot::Spot;
use crate::poker::equity::sums::Sums;
use crate::poker::eval::scoring::Scoring;
use crate::poker::eval::tables::Key;
use crate::poker::range::combo::{Combo, RANK_PAIRS};
use fearless_simd::f64x4;
use fearless_simd::prelude::*;

/// Nominal nanoseconds, fitted on a Zen 5: for a board, and for each two ranks that a hand has.
const BOARD_WORK: f64 = 200.0;
const RANKS_WORK: f64 = 50.0;
/// The cards of a suit on a board that make a flush with two hole cards.
const FLUSH_BOARD: u32 = 3;

/// A number for each suit.
type BySuit = [f64; 4];

/// 1 for each of the suits in a mask, and 0 for the others.
const SUITS_OF_MASK: [BySuit; 16] = {
    let (mut table, mut place) = ([[0.0; 4]; 16], 0);
    while place < 64 {
        table[place / 4][place % 4] = ((place / 4) >> (place % 4) & 1) as f64;
        place += 1;
    }
    table
};

/// The weights of the hands of two ranks. Each table is by the suit of one card, and then the other.
#[derive(Clone, Default)]
struct HandsOfRanks {
    /// The higher first.
    ranks: [usize; 2],
    key: Key,
    /// For each player.
    by_low_and_high: [[BySuit; 4]; 2],
    by_high_and_low: [[BySuit; 4]; 2],
    /// The product of the players' weights, by the low suit and the high.
    for_both: [BySuit; 4],
}

/// The weights of some hands of two ranks.
#[derive(Clone, Copy)]
struct Bundle {
    ranks: [usize; 2],
    /// For each player, by the suit of the higher card, and by that of the lower.
    with_high: [BySuit; 2],
    with_low: [BySuit; 2],
    /// Of the deals that would give both players the same hand.
    for_both: BySuit,
}

/// A player's weight in the bundles so far.
#[derive(Clone, Copy, Default)]
struct Passed {
    all: f64,
    with_card: [BySuit; RANKS],
}

pub(super) struct HeadsUp {
    backend: Backend,
    scoring: Scoring,
    hands: Vec<HandsOfRanks>,
    bundles: Vec<Bundle>,
    /// For each bundle, its strength above its place in `bundles`.
    by_strength: Vec<u32>,
    pub sums: Sums,
}

impl HeadsUp {
    /// Whether there are two players, no range is broken down, and floats keep every sum exact.
    pub fn serves(spot: &Spot) -> bool {
        const EXACT_BELOW: f64 = (1u64 << 51) as f64;

        let weight =
            |range: &Vec<Combo>| range.iter().map(|combo| combo.weight as f64).sum::<f64>();
        spot.players() == 2
            && spot.split_player().is_none()
            && spot.combos().iter().map(weight).product::<f64>() < EXACT_BELOW
    }

    /// The nominal nanoseconds of a board.
    pub fn work(spot: &Spot) -> f64 {
        BOARD_WORK + RANKS_WORK * HandsOfRanks::all(spot).len() as f64
    }

    pub fn new(spot: &Spot, backend: Backend) -> Self {
        Self {
            backend,
            scoring: spot.scoring(),
            hands: HandsOfRanks::all(spot),
            bundles: Vec::new(),
            by_strength: Vec::new(),
            sums: spot.sums(),
        }
    }

    /// Adds the deals on `board`, `times` over.
    pub fn add(&mut self, board: CardSet, times: u32) {
        vectorize!(self.backend, simd => {
            self.bundle(simd, board);
            self.by_strength.sort_unstable();
            self.settle(simd, times.into());
        });
        self.sums.end_board(board);
    }

    #[inline(always)]
    fn bundle<S: Simd>(&mut self, simd: S, board: CardSet) {
        // For each rank, a bit for each suit that the board leaves.
        let mut free = [0b1111; RANKS];
        for card in board.iter() {
            free[usize::from(card.rank_index())] ^= 1 << card.suit_index();
        }
        let board_key = Key::of(board.iter());
        let suit = (0..4).max_by_key(|&suit| board.in_suit(suit).count_ones()).unwrap_or(0);
        let suited = board.in_suit(suit);
        // Whether the higher card is of the suit, and the lower, in each way to hold a flush.
        let ways_to_flush: &[[bool; 2]] = match suited.count_ones() {
            ..FLUSH_BOARD => &[],
            FLUSH_BOARD => &[[true, true]],
            _ => &[[true, true], [true, false], [false, true]],
        };
        let flushes = self.scoring.flushes();

        self.bundles.clear();
        self.by_strength.clear();
        let mut push = |bundle: Bundle, strength: u16| {
            self.by_strength.push(u32::from(strength) << 16 | self.bundles.len() as u32);
            self.bundles.push(bundle);
        };
        for hands in &self.hands {
            let [high, low] = hands.ranks;
            let by_ranks = self.scoring.of_ranks(board_key + hands.key);
            let mut others = hands.in_suits(simd, [free[high], free[low]]);
            for &[is_high, is_low] in ways_to_flush {
                let only = |is_of_suit: bool| if is_of_suit { 1 << suit } else { !(1 << suit) };
                let suits = [free[high] & only(is_high), free[low] & only(is_low)];
                if !suits.contains(&0) {
                    let flush = hands.in_suits(simd, suits);
                    others.remove(simd, &flush);
                    let held = u16::from(is_high) << high | u16::from(is_low) << low;
                    push(flush, by_ranks.max(flushes.with(suited | held)));
                }
            }
            push(others, by_ranks.max(flushes.with(suited)));
        }
    }

    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, times: f64) {
        let bundle = |&entry: &u32| &self.bundles[usize::from(entry as u16)];
        let none = f64x4::splat(simd, 0.0);

        let mut passed = [Passed::default(); 2];
        let mut wins = [none; 2];
        for equals in self.by_strength.chunk_by(|one, other| one >> 16 == other >> 16) {
            for bundle in equals.iter().map(bundle) {
                wins[0] += bundle.meet(simd, 0, &passed[1]);
                wins[1] += bundle.meet(simd, 1, &passed[0]);
            }
            for bundle in equals.iter().map(bundle) {
                passed[0].add(simd, bundle, 0);
                passed[1].add(simd, bundle, 1);
            }
        }

        let place = |entry: u32| (entry >> 28) as usize;
        let mut all_deals = 0.0;
        for category in self.by_strength.chunk_by(|&one, &other| place(one) == place(other)) {
            let mut deals = [none; 2];
            for bundle in category.iter().map(bundle) {
                let for_both = lanes(simd, bundle.for_both);
                deals[0] += bundle.meet(simd, 0, &passed[1]) + for_both;
                deals[1] += bundle.meet(simd, 1, &passed[0]) + for_both;
            }
            for (player, deals) in deals.into_iter().enumerate() {
                self.sums.add_category(player, place(category[0]), times * total(deals.into()));
            }
            all_deals += total(deals[0].into());
        }

        let wins = [total(wins[0].into()), total(wins[1].into())];
        for (player, won) in wins.into_iter().enumerate() {
            self.sums.add_pot(player, 1, times * won);
            self.sums.add_pot(player, 2, times * (all_deals - wins[0] - wins[1]));
        }
    }
}

impl HandsOfRanks {
    /// For each two ranks that either player has.
    fn all(spot: &Spot) -> Vec<Self> {
        let mut places = [None; RANK_PAIRS];
        let mut all = Vec::new();
        for (player, range) in spot.combos().iter().enumerate() {
            for combo in range {
                let place = *places[combo.ranks_index()].get_or_insert_with(|| {
                    let ranks = combo.cards.map(|card| card.rank_index().into());
                    all.push(Self { ranks, key: Key::of_ranks(ranks), ..Self::default() });
                    all.len() - 1
                });
                let hands = &mut all[place];
                let [high, low] = combo.cards.map(|card| usize::from(card.suit_index()));
                hands.by_low_and_high[player][low][high] = combo.weight as f64;
                hands.by_high_and_low[player][high][low] = combo.weight as f64;
                let [first, second] = &hands.by_low_and_high;
                hands.for_both[low][high] = first[low][high] * second[low][high];
            }
        }
        all
    }

    /// Those whose higher card and whose lower one are in these masks of suits.
    #[inline(always)]
    fn in_suits<S: Simd>(&self, simd: S, masks: [usize; 2]) -> Bundle {
        let (high, low) = (&SUITS_OF_MASK[masks[0] % 16], &SUITS_OF_MASK[masks[1] % 16]);
        let ([first_high, second_high], [first_low, second_low]) =
            (&self.by_low_and_high, &self.by_high_and_low);
        Bundle {
            ranks: self.ranks,
            with_high: [
                add_rows(simd, first_high, low, high),
                add_rows(simd, second_high, low, high),
            ],
            with_low: [add_rows(simd, first_low, high, low), add_rows(simd, second_low, high, low)],
            for_both: add_rows(simd, &self.for_both, low, high),
        }
    }
}

impl Bundle {
    /// Takes out some of its hands.
    #[inline(always)]
    fn remove<S: Simd>(&mut self, simd: S, some: &Self) {
        for player in 0..2 {
            subtract(simd, &mut self.with_high[player], some.with_high[player]);
            subtract(simd, &mut self.with_low[player], some.with_low[player]);
        }
        subtract(simd, &mut self.for_both, some.for_both);
    }

    /// Four terms that add up to the deals of a `player`'s hands with the `other`'s passed ones.
    #[inline(always)]
    fn meet<S: Simd>(&self, simd: S, player: usize, other: &Passed) -> f64x4<S> {
        let [high, low] = self.ranks;
        let without_high = f64x4::splat(simd, other.all) - lanes(simd, other.with_card[high]);
        lanes(simd, self.with_high[player]) * without_high
            - lanes(simd, self.with_low[player]) * lanes(simd, other.with_card[low])
    }
}

impl Passed {
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, bundle: &Bundle, player: usize) {
        self.all += total(bundle.with_high[player]);
        for (rank, weights) in bundle.ranks.into_iter().zip([&bundle.with_high, &bundle.with_low]) {
            let sum = lanes(simd, self.with_card[rank]) + lanes(simd, weights[player]);
            self.with_card[rank] = sum.into();
        }
    }
}

/// The sum of the `rows` of `table` that are 1, in the `columns` that are.
#[inline(always)]
fn add_rows<S: Simd>(simd: S, table: &[BySuit; 4], rows: &BySuit, columns: &BySuit) -> BySuit {
    let first_two = lanes(simd, table[0]) * rows[0] + lanes(simd, table[1]) * rows[1];
    let last_two = lanes(simd, table[2]) * rows[2] + lanes(simd, table[3]) * rows[3];
    ((first_two + last_two) * lanes(simd, *columns)).into()
}

#[inline(always)]
fn subtract<S: Simd>(simd: S, whole: &mut BySuit, part: BySuit) {
    *whole = (lanes(simd, *whole) - lanes(simd, part)).into();
}

#[inline(always)]
fn lanes<S: Simd>(simd: S, numbers: BySuit) -> f64x4<S> {
    f64x4::simd_from(simd, numbers)
}

#[inline(always)]
fn total([a, b, c, d]: BySuit) -> f64 {
    (a + c) + (b + d)
}

#[cfg(test)]
mod tests {
    use super::super::table::{DealsOnBoard, Roles};
    use super::*;
    use crate::engine::{Block, Stream};
    use crate::poker::Game;
    use crate::poker::equity::tests::situation;

    #[test]
    fn bundles_settle_a_board_as_its_hands_do_one_by_one() {
        let mut stream = Stream::new(1);
        for (game, ranges, dead) in [
            (Game::Holdem, ["random,A*:0.25,*h*h:0.03", "40%,KK:0.7,Qs*:0.11"], "9d"),
            (Game::Holdem, ["AhKh", "22+,T9s"], ""),
            (Game::ShortDeckTrips, ["random", "A*:0.5,77,98s"], ""),
        ] {
            let spot = Spot::of(&situation(game, &ranges, "", dead)).unwrap();
            assert!(HeadsUp::serves(&spot));
            let (roles, block) = (Roles::of(&spot), Block::first(0, 1, Backend::chosen()));
            let mut deck = Vec::from_iter(spot.deck.iter());
            for _ in 0..200 {
                // The boards are often of few ranks or few suits.
                stream.shuffle(&mut deck);
                let [ranks, suits] = [13, 4].map(|bound| stream.below(bound) as u8);
                deck.sort_by_key(|card| card.rank_index() < ranks || card.suit_index() < suits);
                let board = deck[..5].iter().copied().collect();
                let mut table = DealsOnBoard::new(&spot, &roles, &block);
                table.add(board, 3, 0, 0..1);
                for backend in Backend::available() {
                    let mut heads_up = HeadsUp::new(&spot, backend);
                    heads_up.add(board, 3);
                    assert_eq!(heads_up.sums.weights, table.sums.weights, "{board}");
                }
            }
        }
    }
}

//! Exact equity, matchup by matchup: for each way to deal the hands, every board in vector lanes.
//!
//! The matchups of the first few players are listed without their conflicts. A trial is one of those
//! and a hand of each later player. Of the matchups that differ only in suits, one is played.

use super::symmetry::Symmetry;
use crate::engine::Block;
use crate::engine::combinations::{binomial, members, subsets};
use crate::engine::simd::{load, vectorize};
use crate::poker::equity::spot::Spot;
use crate::poker::equity::sums::Sums;
use crate::poker::eval::lane_counts::LaneCounts;
use crate::poker::eval::lanes::{Hands, Showdown};
use crate::poker::eval::tables::Key;
use crate::poker::range::combo::Combo;
use crate::poker::rules::MAX_PLAYERS;
use crate::poker::{CardSet, Rules};
use fearless_simd::prelude::*;

const MAX_LISTED: usize = 1 << 17;
/// The most board cards that vary across lanes. The others vary from one pass to the next.
const LANE_CARDS: usize = 3;

/// For each player, an index into the range.
type Choice = [u16; MAX_PLAYERS];

#[derive(Debug)]
pub(in crate::poker::equity) struct Matchups {
    symmetry: Symmetry,
    listed: Vec<Choice>,
    listed_players: usize,
    pub count: u64,
    pub work_each: f64,
}

/// Nominal nanoseconds for all the boards of a matchup.
fn board_work(spot: &Spot) -> f64 {
    let dealt = (0..spot.players()).filter(|&player| spot.known_hand(player).is_none()).count();
    let boards = binomial(spot.deck.len() - 2 * dealt, spot.to_come()) as f64;
    spot.players() as f64 * if spot.to_come() == 0 { 8.0 } else { 100.0 + 1.5 * boards }
}

impl Matchups {
    /// `None` if the trials cannot be numbered.
    pub fn new(spot: &Spot) -> Option<Self> {
        let (mut listed, mut listed_players) = (vec![(Choice::default(), CardSet::EMPTY)], 0);
        for range in &spot.ranges {
            let longer = listed.iter().flat_map(|&(mut choice, taken)| {
                (0..).zip(range).filter(move |(_, combo)| !combo.set.overlaps(taken)).map(
                    move |(index, combo)| {
                        choice[listed_players] = index;
                        (choice, taken | combo.set)
                    },
                )
            });
            let longer: Vec<_> = longer.take(MAX_LISTED + 1).collect();
            if longer.len() > MAX_LISTED {
                break;
            }
            (listed, listed_players) = (longer, listed_players + 1);
        }
        let (symmetry, mut listed) =
            (Symmetry::of(spot), Vec::from_iter(listed.into_iter().map(|(choice, _)| choice)));
        // A matchup's suits are in order only if those of its first few players are.
        listed.retain(|choice| orbit(symmetry, &spot.ranges[..listed_players], choice) > 0);
        let count = spot.ranges[listed_players..]
            .iter()
            .try_fold(listed.len() as u64, |count, range| count.checked_mul(range.len() as u64))?;
        Some(Self { symmetry, listed, listed_players, count, work_each: 30.0 + board_work(spot) })
    }

    /// About the least work that two players' matchups can be, found without listing them.
    pub fn least_work(spot: &Spot) -> f64 {
        spot.ranges.iter().map(|range| range.len() as f64).product::<f64>() * board_work(spot)
            / 48.0
    }

    /// The hands of a trial, and the weight that it stands for. `None` if it is not played.
    fn matchup<'a>(
        &self,
        spot: &'a Spot,
        mut trial: u64,
    ) -> Option<([&'a Combo; MAX_PLAYERS], CardSet, f64)> {
        let mut later = Choice::default();
        for (index, range) in later.iter_mut().zip(&spot.ranges).skip(self.listed_players) {
            (*index, trial) = ((trial % range.len() as u64) as u16, trial / range.len() as u64);
        }
        let choice: Choice =
            std::array::from_fn(|player| self.listed[trial as usize][player] | later[player]);
        let (mut hands, mut taken, mut weight) =
            ([&spot.ranges[0][0]; MAX_PLAYERS], CardSet::EMPTY, 1.0);
        for (player, range) in spot.ranges.iter().enumerate() {
            hands[player] = Some(&range[usize::from(choice[player])])
                .filter(|combo| !combo.set.overlaps(taken))?;
            (taken, weight) = (taken | hands[player].set, weight * hands[player].weight as f64);
        }
        let orbit = orbit(self.symmetry, &spot.ranges, &choice);
        (orbit > 0).then_some((hands, spot.deck - taken, weight * f64::from(orbit)))
    }

    pub fn run(&self, spot: &Spot, block: &Block) -> Sums {
        let (players, mut sums) = (spot.players(), spot.sums());
        let matchups = block.trials().filter_map(|trial| self.matchup(spot, trial));
        if spot.to_come() == 0 {
            let (board, mut strengths) = (Key::of(spot.board.iter()), [0; MAX_PLAYERS]);
            for (hands, _, weight) in matchups {
                for (strength, hand) in strengths.iter_mut().zip(&hands[..players]) {
                    *strength = (board + Key::of(hand.cards))
                        .strength(7, Rules::Standard, || spot.board | hand.set)
                        .0;
                }
                sums.add_deal(&strengths[..players], weight);
            }
            return sums;
        }
        vectorize!(block.backend, simd => {
            let (mut showdown, mut counts, mut boards) = (
                Showdown::new(simd, players, Rules::Standard),
                sums.slots.lane_counts(simd),
                Boards::default(),
            );
            for (hands, deck, weight) in matchups {
                boards.list(deck, spot.to_come().min(LANE_CARDS));
                boards.play(simd, spot, &hands[..players], &sums, &mut showdown, &mut counts);
                sums.take(&mut counts, weight);
            }
        });
        sums
    }
}

fn orbit(symmetry: Symmetry, ranges: &[Vec<Combo>], choice: &Choice) -> u32 {
    if symmetry.order() == 1 {
        return 1;
    }
    let mut suits = [[0; MAX_PLAYERS]; 4];
    for (player, range) in ranges.iter().enumerate() {
        suits
            .iter_mut()
            .zip(range[usize::from(choice[player])].set.suits())
            .for_each(|(suit, ranks)| suit[player] = ranks);
    }
    symmetry.orbit(&suits)
}

/// Every set of a few cards of a deck, with a column for each suit. Those that use only the first
/// so many cards come first.
#[derive(Default)]
struct Boards {
    deck: Vec<CardSet>,
    size: usize,
    suits: [Vec<i16>; 4],
    smaller: Vec<i16>,
}

impl Boards {
    #[inline(always)]
    fn list(&mut self, deck: CardSet, size: usize) {
        self.deck.clear();
        self.deck.extend(deck.iter().map(CardSet::from));
        self.size = size;
        for (suit, column) in self.suits.iter_mut().enumerate() {
            column.clear();
            column.push(0);
            for smaller_size in 0..size {
                std::mem::swap(column, &mut self.smaller);
                column.clear();
                for (top, card) in self.deck.iter().enumerate() {
                    let bit = card.suits()[suit] as i16;
                    column.extend(
                        self.smaller[..binomial(top, smaller_size) as usize]
                            .iter()
                            .map(|ranks| ranks | bit),
                    );
                }
            }
            // Room for the last vector.
            column.extend([0; 32]);
        }
    }

    #[inline(always)]
    fn play<S: Simd>(
        &self,
        simd: S,
        spot: &Spot,
        hands: &[&Combo],
        sums: &Sums,
        showdown: &mut Showdown<S>,
        counts: &mut LaneCounts<S>,
    ) {
        let (others, lanes) =
            (spot.to_come() - self.size, S::i16s::from_fn(simd, |lane| lane as i16));
        for subset in subsets(others, 0).take(binomial(self.deck.len(), others) as usize) {
            let shared = members(subset).fold(spot.board, |board, index| board | self.deck[index]);
            let count =
                binomial(self.deck.len().min(subset.trailing_zeros() as usize), self.size) as usize;
            for at in (0..count).step_by(S::i16s::LEN) {
                let [c, d, h, s] = &self.suits;
                let boards = Hands::<S>([
                    load(simd, c, at),
                    load(simd, d, at),
                    load(simd, h, at),
                    load(simd, s, at),
                ]);
                for (player, hand) in hands.iter().enumerate() {
                    showdown.show(
                        player,
                        boards.union(Hands::splat(simd, shared | hand.set)).pattern(),
                    );
                }
                sums.slots.count_showdown(
                    showdown,
                    lanes.simd_lt((count - at) as i16).to_vector(),
                    counts,
                );
            }
        }
    }
}

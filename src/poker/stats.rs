//! Five-card showdowns: how often each category comes, and how often it wins.

use super::eval::lane_counts::LaneCounts;
use super::eval::lanes::{Part, Pattern, Showdown, count_slots};
use super::rules::{CATEGORIES, MAX_PLAYERS, check_players};
use super::{Card, Category, Error, Rules, evaluate, standings};
use crate::engine::simd::draws::{WIDTH, decode, draw_digits};
use crate::engine::simd::vectorize;
use crate::engine::stats::{Moments, add_each};
use crate::engine::{Block, Estimate, Experiment, TallyError};
use fearless_simd::prelude::*;
use serde::{Deserialize, Serialize};

/// The experiment behind `tahur poker stats`. A trial deals five cards to each player.
///
/// ```
/// use tahur::engine::Run;
/// use tahur::poker::{Category, Rules, Stats};
///
/// let tally = Run::new(1).trials(&Stats::new(10, Rules::Standard)?, 100_000);
/// assert!((tally.frequency(Category::Pair).unwrap().value - 0.4226).abs() < 0.002);
/// # Ok::<(), tahur::poker::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Parameters")]
pub struct Stats {
    pub(crate) players: usize,
    pub(crate) rules: Rules,
}

/// Sums over the deals. The hands of a deal are not independent, so an interval needs the squares
/// and the products too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct CategoryTally {
    hands: u64,
    hands_squared: u64,
    /// The deals that this category took. Hands that split a pot are of one category.
    wins: u64,
    hands_in_wins: u64,
}

/// What a run of [`Stats`] found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StatsTally {
    deals: u64,
    categories: [CategoryTally; CATEGORIES],
    /// For each seat, the pots that it took alone, shared two ways, and so on.
    pots: [[u64; MAX_PLAYERS]; MAX_PLAYERS],
}

impl StatsTally {
    /// The deals played.
    pub fn deals(&self) -> u64 {
        self.deals
    }

    /// The hands of a category.
    pub fn hands(&self, category: Category) -> u64 {
        self.categories[category as usize].hands
    }

    /// The deals that a category took.
    pub fn wins(&self, category: Category) -> u64 {
        self.categories[category as usize].wins
    }

    /// The share of hands that are of a category.
    pub fn frequency(&self, category: Category) -> Option<Estimate> {
        let (own, all) = (
            self.categories[category as usize],
            self.categories.iter().map(|category| category.hands).sum::<u64>(),
        );
        let (players, hands) = (i128::from(all.checked_div(self.deals)?), i128::from(own.hands));
        Moments {
            samples: self.deals,
            n: all,
            nn: i128::from(all) * players,
            x: hands,
            xn: hands * players,
            xx: own.hands_squared.into(),
        }
        .share()
    }

    /// How often a hand of a category takes the table. A split pot counts in equal shares.
    pub fn win_rate(&self, category: Category) -> Option<Estimate> {
        let CategoryTally { hands, hands_squared, wins, hands_in_wins } =
            self.categories[category as usize];
        Moments {
            samples: self.deals,
            n: hands,
            nn: hands_squared.into(),
            x: wins.into(),
            xn: hands_in_wins.into(),
            xx: wins.into(),
        }
        .share()
    }

    /// The share of the pots that a seat takes, counting seats from 0.
    pub fn seat_win_rate(&self, seat: usize) -> Option<Estimate> {
        let pots = self.pots.get(seat).filter(|_| self.deals > 0)?;
        Some(share_of_pots(&pots.map(|pots| pots as f64), self.deals as f64))
    }

    fn add(&mut self, other: &Self) {
        self.deals += other.deals;
        for (total, part) in self.categories.iter_mut().zip(other.categories) {
            total.hands += part.hands;
            total.hands_squared += part.hands_squared;
            total.wins += part.wins;
            total.hands_in_wins += part.hands_in_wins;
        }
        add_each(self.pots.as_flattened_mut(), other.pots.as_flattened());
    }
}

/// A player's mean share of the pot over `deals`, from the pots taken alone, two ways, and so on.
pub(super) fn share_of_pots(pots: &[f64], deals: f64) -> Estimate {
    mean_share((1..).map(|ways| 1.0 / f64::from(ways)).zip(pots.iter().copied()), deals)
}

/// A player's mean share of the pot over `deals`, from each share and the deals that gave it.
pub(super) fn mean_share(
    takings: impl Iterator<Item = (f64, f64)> + Clone,
    deals: f64,
) -> Estimate {
    let shares = || takings.clone().map(|(share, pots)| (share, pots / deals));
    let mean: f64 = shares().map(|(share, chance)| share * chance).sum();
    let square: f64 = shares().map(|(share, chance)| share * share * chance).sum();
    Estimate::bounded(mean.min(1.0), square - mean * mean, deals)
}

impl Stats {
    /// A table of 2 to 10 players.
    pub fn new(players: usize, rules: Rules) -> Result<Self, Error> {
        check_players(players).map(|()| Self { players, rules })
    }

    #[inline(always)]
    fn play<S: Simd>(&self, simd: S, block: &Block) -> StatsTally {
        let (players, mut stream) = (self.players, block.stream());
        let (mut rows, mut showdown) =
            (vec![[0; WIDTH]; 5 * players], Showdown::new(simd, players, self.rules));
        let mut counts = LaneCounts::new(simd, count_slots(players, 4), (players * players) as u32);
        for first in (0..block.len()).step_by(WIDTH) {
            draw_digits(simd, &mut stream, 52, &mut rows);
            decode(&mut rows, 0);
            for part in Part::all::<S>() {
                for (seat, cards) in rows.as_chunks::<5>().0.iter().enumerate() {
                    showdown.show(seat, Pattern::of(simd, cards, part));
                }
                let live = part.first(simd, block.len() - first);
                let best = showdown.settle(live, &mut counts);
                let mut hands = [S::i16s::splat(simd, 0); CATEGORIES];
                for seat in 0..players {
                    let own = showdown.category(seat, live);
                    for (category, hands) in hands.iter_mut().enumerate() {
                        *hands -= own.simd_eq(category as i16).to_vector();
                    }
                }
                for (category, hands) in hands.into_iter().enumerate() {
                    let wins = best.simd_eq(category as i16).to_vector();
                    for (field, amount) in
                        [hands, hands * hands, -wins, hands & wins].into_iter().enumerate()
                    {
                        counts.add(players * players + 4 * category + field, amount);
                    }
                }
                counts.end_step();
            }
        }
        let mut tally = StatsTally { deals: block.len() as u64, ..StatsTally::default() };
        let (pots, categories) = counts.totals().split_at(players * players);
        tally
            .pots
            .iter_mut()
            .zip(pots.chunks(players))
            .for_each(|(total, pots)| add_each(total, pots));
        for (category, &[hands, hands_squared, wins, hands_in_wins]) in
            tally.categories.iter_mut().zip(categories.as_chunks().0)
        {
            *category = CategoryTally { hands, hands_squared, wins, hands_in_wins };
        }
        tally
    }

    /// The plain twin of the lane kernel: the same deals, one at a time.
    #[doc(hidden)]
    pub fn run_plain(&self, block: &Block, tally: &mut StatsTally) {
        let (mut stream, mut digits) = (block.stream(), vec![[0; WIDTH]; 5 * self.players]);
        for trial in 0..block.len() {
            if trial % WIDTH == 0 {
                vectorize!(block.backend, simd => draw_digits(simd, &mut stream, 52, &mut digits));
            }
            let mut deck: Vec<_> = (0..52).map(Card).collect();
            let cards: Vec<_> =
                digits.iter().map(|row| deck.remove(row[trial % WIDTH] as usize)).collect();
            let strengths: Vec<_> =
                cards.as_chunks::<5>().0.iter().map(|hand| evaluate(hand, self.rules)).collect();
            let winners: Vec<_> = (0..)
                .zip(standings(&strengths, self.rules))
                .filter(|&(_, place)| place == 1)
                .map(|(seat, _)| seat)
                .collect();
            winners.iter().for_each(|&seat: &usize| tally.pots[seat][winners.len() - 1] += 1);
            for category in Category::ALL {
                let hands =
                    strengths.iter().filter(|strength| strength.category() == category).count()
                        as u64;
                let (wins, total) = (
                    u64::from(strengths[winners[0]].category() == category),
                    &mut tally.categories[category as usize],
                );
                total.hands += hands;
                total.hands_squared += hands * hands;
                total.wins += wins;
                total.hands_in_wins += hands * wins;
            }
            tally.deals += 1;
        }
    }
}

impl Experiment for Stats {
    type Tally = StatsTally;

    fn block_size(&self) -> u64 {
        1 << 16
    }

    fn run(&self, block: &Block, tally: &mut StatsTally) {
        tally.add(&vectorize!(block.backend, simd => self.play(simd, block)));
    }

    fn merge(&self, total: &mut StatsTally, part: StatsTally) {
        total.add(&part);
    }

    fn check(&self, tally: &StatsTally, trials: u64) -> Result<(), TallyError> {
        let sum = |count: fn(&CategoryTally) -> u64| {
            tally.categories.iter().map(|category| u128::from(count(category))).sum::<u128>()
        };
        let counts = (tally.deals, sum(|category| category.wins), sum(|category| category.hands));
        TallyError::unless_counts(
            counts == (trials, trials.into(), u128::from(trials) * self.players as u128),
        )
    }
}

/// The fields of [`Stats`], before they are checked.
#[derive(Deserialize)]
struct Parameters {
    players: usize,
    rules: Rules,
}

impl TryFrom<Parameters> for Stats {
    type Error = Error;

    fn try_from(stored: Parameters) -> Result<Self, Error> {
        Self::new(stored.players, stored.rules)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::simd::Backend;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::engine::seeded(40))]

        #[test]
        fn the_kernel_equals_the_plain_twin(
            seed: u64,
            players in 2..=10usize,
            is_jutge: bool,
            deals in 1..9000u64,
        ) {
            let stats =
                Stats::new(players, if is_jutge { Rules::Jutge } else { Rules::Standard }).unwrap();
            for backend in Backend::available() {
                let (block, mut tallies) =
                    (Block::first(seed, deals, backend), [(); 2].map(|()| StatsTally::default()));
                stats.run(&block, &mut tallies[0]);
                stats.run_plain(&block, &mut tallies[1]);
                prop_assert_eq!(&tallies[0], &tallies[1]);
            }
        }
    }
}

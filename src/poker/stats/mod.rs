//! Five-card showdowns: how often each category comes, and how often it wins.

mod dealer;
mod kernel;
#[cfg(test)]
mod plain;

use super::rules::{CATEGORIES, MAX_PLAYERS};
use super::{Category, Error, Rules};
use crate::engine::simd::vectorize;
use crate::engine::stats::{Moments, add_each};
use crate::engine::{Block, Estimate, Experiment, TallyError};
use serde::{Deserialize, Deserializer, Serialize};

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
pub struct Stats {
    #[serde(deserialize_with = "stored_players")]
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
        let own = self.categories[category as usize];
        let all: u64 = self.categories.iter().map(|category| category.hands).sum();
        let players = i128::from(all.checked_div(self.deals)?);
        let hands = i128::from(own.hands);
        share_of_hands(Moments {
            samples: self.deals,
            n: all,
            nn: i128::from(all) * players,
            x: hands,
            xn: hands * players,
            xx: own.hands_squared.into(),
        })
    }

    /// How often a hand of a category takes the table. A split pot counts in equal shares.
    pub fn win_rate(&self, category: Category) -> Option<Estimate> {
        let CategoryTally { hands, hands_squared, wins, hands_in_wins } =
            self.categories[category as usize];
        share_of_hands(Moments {
            samples: self.deals,
            n: hands,
            nn: hands_squared.into(),
            x: wins.into(),
            xn: hands_in_wins.into(),
            xx: wins.into(),
        })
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

/// A share of hands, of which a deal has several. Few deals cannot show how much they vary, so then
/// the interval is as wide as if the hands of a deal always fared alike.
fn share_of_hands(moments: Moments) -> Option<Estimate> {
    const FEW_DEALS: u64 = 50;

    let share = moments.share()?;
    if moments.samples >= FEW_DEALS {
        return Some(share);
    }
    let deals = moments.samples.min(moments.n) as f64;
    Some(Estimate::bounded(share.value, share.value * (1.0 - share.value), deals))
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
    // The sum of no floats would be -0.
    let mean = shares().fold(0.0, |mean, (share, chance)| mean + share * chance);
    let square: f64 = shares().map(|(share, chance)| share * share * chance).sum();
    Estimate::bounded(mean.min(1.0), square - mean * mean, deals)
}

impl Stats {
    /// A table of 2 to 10 players.
    pub fn new(players: usize, rules: Rules) -> Result<Self, Error> {
        Ok(Self { players: table_size(players)?, rules })
    }
}

fn table_size(players: usize) -> Result<usize, Error> {
    match players {
        2..=MAX_PLAYERS => Ok(players),
        _ => Err(Error::Size(format!("a table has 2 to {MAX_PLAYERS} players, not {players}"))),
    }
}

fn stored_players<'de, D: Deserializer<'de>>(stored: D) -> Result<usize, D::Error> {
    table_size(usize::deserialize(stored)?).map_err(serde::de::Error::custom)
}

impl Experiment for Stats {
    type Tally = StatsTally;

    fn block_size(&self) -> u64 {
        1 << 17
    }

    fn stream(&self) -> u32 {
        2
    }

    fn run(&self, block: &Block, tally: &mut StatsTally) {
        tally.add(&vectorize!(block.backend, simd => kernel::play(simd, self, block)));
    }

    fn merge(&self, total: &mut StatsTally, part: StatsTally) {
        total.add(&part);
    }

    /// That of the frequencies and of the seats' win rates. A category's win rate is left out, since
    /// it rests on as few deals as have that category.
    fn margin(&self, tally: &StatsTally) -> Option<f64> {
        let frequencies = Category::ALL.map(|category| tally.frequency(category));
        let seats = (0..self.players).map(|seat| tally.seat_win_rate(seat));
        let margin = |share: Option<Estimate>| share.map_or(f64::INFINITY, |share| share.margin());
        Some(frequencies.into_iter().chain(seats).map(margin).fold(0.0, f64::max))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::simd::Backend;
    use proptest::prelude::*;

    #[test]
    fn the_intervals_of_a_few_deals_hold_nine_times_in_ten() {
        const SEEDS: u64 = 500;

        let stats = Stats::new(10, Rules::Standard).unwrap();
        for deals in [1, 2, 8, 50] {
            let mut held = [0; 3];
            for seed in 0..SEEDS {
                let mut tally = StatsTally::default();
                stats.run(&Block::first(seed, deals, Backend::chosen()), &mut tally);
                let truths = [
                    (Category::HighCard, 1_302_540),
                    (Category::Pair, 1_098_240),
                    (Category::Flush, 5108),
                ];
                for (held, (category, hands)) in held.iter_mut().zip(truths) {
                    let truth = f64::from(hands) / 2_598_960.0;
                    *held += u64::from(tally.frequency(category).unwrap().covers(truth));
                }
            }
            assert!(held.iter().all(|held| 10 * held >= 9 * SEEDS), "{deals}: {held:?}");
        }
    }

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
                let block = Block::first(seed, deals, backend);
                let mut tally = StatsTally::default();
                stats.run(&block, &mut tally);
                prop_assert_eq!(tally, plain::plain_stats(&stats, &block));
            }
        }
    }
}

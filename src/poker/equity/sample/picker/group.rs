//! Some hands of a range, of which one is drawn by weight.

use crate::engine::simd::draws::{Row, WIDTH};
use crate::poker::CardSet;
use crate::poker::range::combo::Combo;

/// The mean weight of a hand up to which every point of the weight has an entry.
const MOST_LISTED: u64 = 8;

/// A hand in one word, so that a draw is one load:
///
/// ```text
///   [ a bit for each of the 52 cards | the lower card : 6 | the higher card : 6 ]
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pick(u64);

/// The low bits of a player's pick, in each lane.
pub(super) type Picks = [u16; WIDTH];

impl Pick {
    const CARD_BITS: u32 = 6;
    const FIRST_MARK: u64 = 1 << (2 * Self::CARD_BITS);

    fn of(combo: &Combo) -> Self {
        let [high, low] = combo.cards.map(|card| u64::from(card.0));
        Self(Self::FIRST_MARK << high | Self::FIRST_MARK << low | low << Self::CARD_BITS | high)
    }

    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 >= Self::FIRST_MARK
    }

    /// The cards of both, which can only be asked whether they overlap others.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn put(self, picks: &mut Picks, lane: usize) {
        picks[lane % WIDTH] = self.0 as u16;
    }

    /// The higher cards of `picks`, and the lower ones.
    #[inline(always)]
    pub fn unpack(picks: &Picks, [high, low]: &mut [Row; 2]) {
        const CARD: u16 = (1 << Pick::CARD_BITS) - 1;

        for lane in 0..WIDTH {
            high[lane] = (picks[lane] & CARD) as i8;
            low[lane] = (picks[lane] >> Self::CARD_BITS & CARD) as i8;
        }
    }
}

/// The hands of a range that have the same hot cards. Each has as many of the *points* below
/// `weight` as it weighs.
#[derive(Debug)]
pub(super) struct Group {
    pub hot: CardSet,
    pub weight: u64,
    /// One for each point, if there are no `ends`.
    hands: Vec<Pick>,
    /// The running total of the weights.
    ends: Vec<u64>,
}

impl Group {
    /// The groups of `range`, in the order of their cards among the `hot` ones.
    pub fn all(range: &[Combo], hot: CardSet) -> Vec<Self> {
        let mut combos = range.to_vec();
        combos.sort_by_key(|combo| (combo.set & hot).0);
        let groups = combos.chunk_by(|one, other| one.set & hot == other.set & hot);
        groups.map(|combos| Self::new(combos, combos[0].set & hot)).collect()
    }

    fn new(combos: &[Combo], hot: CardSet) -> Self {
        let mut weight = 0;
        let mut ends = Vec::with_capacity(combos.len());
        for combo in combos {
            weight += combo.weight;
            ends.push(weight);
        }
        if weight > MOST_LISTED * combos.len() as u64 {
            return Self { hot, weight, hands: combos.iter().map(Pick::of).collect(), ends };
        }
        let points = |combo: &Combo| std::iter::repeat_n(Pick::of(combo), combo.weight as usize);
        Self { hot, weight, hands: combos.iter().flat_map(points).collect(), ends: Vec::new() }
    }

    /// The hand of each point, if they are listed.
    pub fn points(&self) -> Option<&[Pick]> {
        self.ends.is_empty().then_some(&self.hands)
    }
}

/// Hands that share out some points.
pub(super) trait Weighted {
    fn weight(&self) -> u64;

    /// The hand that has a point.
    fn at(&self, point: u64) -> Pick;
}

/// A hand for each point.
impl Weighted for [Pick] {
    #[inline(always)]
    fn weight(&self) -> u64 {
        self.len() as u64
    }

    #[inline(always)]
    fn at(&self, point: u64) -> Pick {
        self[point as usize]
    }
}

impl Weighted for Group {
    #[inline(always)]
    fn weight(&self) -> u64 {
        self.weight
    }

    #[inline(always)]
    fn at(&self, point: u64) -> Pick {
        match self.points() {
            Some(points) => points.at(point),
            None => self.hands[self.ends.partition_point(|&end| end <= point)],
        }
    }
}

//! The table evaluator. `build.rs` writes the tables at build time, from the rules in `ranking.rs`.
//!
//! A hand's key is the sum of its cards' keys:
//!
//! ```text
//!   63      48 47      32 31      16 15         0
//!   [ bucket ][  carry  ][   home   ][ ♠  ♥  ♦  ♣ ]
//! ```
//!
//! Each suit has a count, and five make a flush, which is looked up by the suit's ranks. Any other hand
//! depends on its ranks alone. Each rank adds a random number to the *bucket* and another to the
//! *home*, and the bucket has an offset that takes each of its homes to a slot of its own.
//! Each hand size has its own table, so five-card hands stay in the first-level cache.

use super::short_deck::{FILLER, ShortDeck};
use crate::poker::card::RANKS;
use crate::poker::{Card, CardSet, Rules, Strength};

struct PerfectHash<const BUCKETS: usize, const SLOTS: usize> {
    offsets: [u16; BUCKETS],
    /// By [`Rules`], or by [`ShortDeck`].
    strengths: [[u16; SLOTS]; 2],
}

include!(concat!(env!("OUT_DIR"), "/poker_tables.rs"));

/// A table of something of each card. It is longer than the deck, so that any byte is a valid index.
macro_rules! by_card {
    ($card:ident => $value:expr) => {{
        let (mut table, mut $card) = ([0; 256], 0);
        while $card < 52 {
            table[$card] = $value;
            $card += 1;
        }
        table
    }};
}
static CARD_KEYS: [u64; 256] = by_card!(card => RANK_KEYS[card / 4] | 1 << (4 * (card % 4)));
static CARD_SETS: [u64; 256] = by_card!(card => 1 << (16 * (card % 4) + card / 4));

const BUCKET_SHIFT: u32 = 48;
const HOME_SHIFT: u32 = 16;

/// What each rank adds to a key's bucket and to its home.
pub(super) const BUCKET_OF_RANK: WordTable = field_of_each_rank(BUCKET_SHIFT);
pub(super) const HOME_OF_RANK: WordTable = field_of_each_rank(HOME_SHIFT);

/// Sixteen words, as a vector looks them up: a byte at a time.
#[derive(Clone, Copy)]
pub(super) struct WordTable {
    pub low_bytes: [u8; 16],
    pub high_bytes: [u8; 16],
}

const fn field_of_each_rank(shift: u32) -> WordTable {
    let mut table = WordTable { low_bytes: [0; 16], high_bytes: [0; 16] };
    let mut rank = 0;
    while rank < RANKS {
        table.low_bytes[rank] = (RANK_KEYS[rank] >> shift) as u8;
        table.high_bytes[rank] = (RANK_KEYS[rank] >> (shift + 8)) as u8;
        rank += 1;
    }
    table
}

impl<const BUCKETS: usize, const SLOTS: usize> PerfectHash<BUCKETS, SLOTS> {
    #[inline(always)]
    fn strength(&self, key: u64, order: usize) -> u16 {
        let offset = self.offsets[(key >> (64 - BUCKETS.ilog2())) as usize];
        self.strengths[order][((key >> HOME_SHIFT) as usize ^ usize::from(offset)) % SLOTS]
    }
}

/// The sum of some cards' keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key(u64);

impl Key {
    #[inline(always)]
    pub fn of(cards: impl IntoIterator<Item = Card>) -> Self {
        cards.into_iter().fold(Self(0), |key, card| key + Self(CARD_KEYS[usize::from(card.0)]))
    }

    /// The key of these ranks in suits that make no flush.
    pub fn of_ranks(ranks: impl IntoIterator<Item = usize>) -> Self {
        ranks.into_iter().fold(Self(0), |key, rank| key + Self(RANK_KEYS[rank]))
    }

    /// The key of some ranks whose [`BUCKET_OF_RANK`] and [`HOME_OF_RANK`] have these sums.
    #[inline(always)]
    pub fn of_sums(bucket: u16, home: u16) -> Self {
        Self(u64::from(bucket) << BUCKET_SHIFT | u64::from(home) << HOME_SHIFT)
    }

    /// The key of the same ranks in suits that make no flush.
    #[inline(always)]
    pub fn unsuited(self) -> Self {
        Self(self.0 & !0xffff)
    }

    /// The strength of the `size` cards of this key. `cards` is called only for a flush.
    #[inline(always)]
    pub fn strength(self, size: usize, rules: Rules, cards: impl FnOnce() -> CardSet) -> Strength {
        Strength(match (self.flushes(), size) {
            (0, 5) => FIVE.strength(self.0, rules as usize),
            (0, 6) => SIX.strength(self.0, rules as usize),
            (0, _) => SEVEN.strength(self.0, rules as usize),
            _ => FLUSHES[rules as usize][self.flush_ranks(cards())],
        })
    }

    /// The strength of seven cards in short deck, with its category's place in the top four bits.
    #[inline(always)]
    pub fn short_deck_strength(self, order: ShortDeck, cards: impl FnOnce() -> CardSet) -> u16 {
        match self.flushes() {
            0 => SHORT_DECK.strength(self.0, order as usize),
            _ => SHORT_DECK_FLUSHES[order as usize][self.flush_ranks(cards())],
        }
    }

    /// The key of `size` cards of the short deck, filled up to seven.
    #[inline(always)]
    pub fn filled_from(self, size: usize) -> Self {
        self + Self::of_ranks((size..7).map(|_| FILLER.into()))
    }

    /// The top bit of the count of the suit that makes a flush, if one does.
    #[inline(always)]
    fn flushes(self) -> u64 {
        // Three more than five is eight.
        self.0.wrapping_add(0x3333) & 0x8888
    }

    #[inline(always)]
    fn flush_ranks(self, cards: CardSet) -> usize {
        let suit = self.flushes().trailing_zeros() as usize / 4;
        // The remainders change nothing, and spare the checks of two indices.
        usize::from(cards.suits()[suit % 4]) % (1 << RANKS)
    }
}

/// The strengths of a game's flushes.
#[derive(Clone, Copy)]
pub(crate) struct Flushes(&'static [u16; 1 << RANKS]);

impl Flushes {
    /// Those of short deck, or else of Hold'em.
    #[inline(always)]
    pub fn of(short_deck: Option<ShortDeck>) -> Self {
        Self(match short_deck {
            None => &FLUSHES[Rules::Standard as usize],
            Some(order) => &SHORT_DECK_FLUSHES[order as usize],
        })
    }

    /// The strength of a suit with the `ranks` of a mask: 0 unless there are five to seven.
    #[inline(always)]
    pub fn with(self, ranks: u16) -> u16 {
        self.0[usize::from(ranks) % self.0.len()]
    }
}

impl std::ops::Add for Key {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Strength {
    /// Its number in the order of the `rules` that gave it: from 1 for 7-5-4-3-2 to 7,462 for a
    /// royal flush.
    ///
    /// ```
    /// use tahur::poker::{Hand, Rules};
    ///
    /// let royal_flush: Hand = "Ah Kh Qh Jh Th".parse()?;
    /// assert_eq!(royal_flush.strength(Rules::Standard).absolute(Rules::Standard), 7462);
    /// # Ok::<(), tahur::poker::Error>(())
    /// ```
    #[inline]
    pub fn absolute(self, rules: Rules) -> u16 {
        self.counted_from(&BELOW[rules as usize])
    }

    /// The same for what [`Key::short_deck_strength`] gave.
    #[inline]
    pub(super) fn absolute_in_short_deck(self, order: ShortDeck) -> u16 {
        self.counted_from(&SHORT_DECK_BELOW[order as usize])
    }

    /// `below` has the number of the strengths in lower categories.
    #[inline]
    fn counted_from(self, below: &[u16; 16]) -> u16 {
        below[self.place()] + (self.0 & 0x0fff) + 1
    }
}

/// The strength of `N` bytes, or `None` unless they are different cards.
#[inline(always)]
pub(super) fn evaluate_bytes<const N: usize>(bytes: &[u8; N], rules: Rules) -> Option<Strength> {
    // A byte that is no card has the empty set.
    let cards = CardSet(bytes.iter().fold(0, |set, &byte| set | CARD_SETS[usize::from(byte)]));
    let key = Key::of(bytes.iter().copied().map(Card));
    (cards.len() == N).then(|| key.strength(N, rules, || cards))
}

/// The strength of 5, 6 or 7 different cards: the fastest way to evaluate a hand.
///
/// The cards are not checked, and a repeated one gives a meaningless strength. A
/// [`Hand`](crate::poker::Hand) checks.
///
/// ```
/// use tahur::poker::{Card, Category, Rules, evaluate};
///
/// let cards = ["Ah", "Ad", "7c", "7s", "7h"].map(Card::literal);
/// assert_eq!(evaluate(&cards, Rules::Standard).category(), Category::FullHouse);
/// ```
#[inline]
pub fn evaluate<const N: usize>(cards: &[Card; N], rules: Rules) -> Strength {
    const { assert!(N >= 5 && N <= 7, "a hand has 5, 6 or 7 cards") };
    Key::of(cards.iter().copied()).strength(N, rules, || {
        CardSet(cards.iter().fold(0, |set, card| set | CARD_SETS[usize::from(card.0)]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::combinations::{binomial, members, subsets};
    use crate::poker::Hand;
    use crate::poker::card::any_cards;
    use crate::poker::eval::ranking::{self, Ranking, rank_five};
    use proptest::prelude::*;

    fn best_ranking(cards: &[Card], rules: Rules) -> Ranking {
        let fives = subsets(5, 0).take(binomial(cards.len(), 5) as usize).map(|subset| {
            let five: Vec<_> = members(subset).map(|index| cards[index]).collect();
            let ranks: Vec<_> = five.iter().map(|card| card.rank_index()).collect();
            rank_five(
                &ranks,
                five.iter().all(|card| card.suit_index() == five[0].suit_index()),
                (rules == Rules::Standard).then_some(ranking::FIVE),
            )
        });
        fives.max().unwrap()
    }

    #[test]
    fn absolute_strengths_number_the_hands_in_order_without_a_gap() {
        // With no rank held more than four times, the lowest suits give every kind of hand.
        let multisets = subsets(5, 0).take(binomial(RANKS + 4, 5) as usize);
        let mut hands = Vec::new();
        for multiset in multisets {
            let ranks = (0..).zip(members(multiset)).map(|(nth, place)| place as u8 - nth);
            let ranks: Vec<_> = ranks.collect();
            for suits in [[0, 1, 2, 3, 0], [0; 5]] {
                let cards = (0..5).map(|nth| Card::from_indices(ranks[nth], suits[nth]));
                hands.extend(Hand::new(&Vec::from_iter(cards)));
            }
        }
        for rules in [Rules::Standard, Rules::Jutge] {
            let mut strengths: Vec<_> = hands.iter().map(|hand| hand.strength(rules)).collect();
            strengths.sort();
            assert!(strengths.iter().map(|strength| strength.absolute(rules)).eq(1..=7462));
        }
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(5000))]

        #[test]
        fn the_tables_order_hands_as_the_rules_do(
            one in any_cards(5..=7),
            other in any_cards(5..=7),
        ) {
            for rules in [Rules::Standard, Rules::Jutge] {
                let [strength, other_strength] =
                    [&one, &other].map(|cards| Hand::new(cards).unwrap().strength(rules));
                let [ranking, other_ranking] =
                    [&one, &other].map(|cards| best_ranking(cards, rules));
                prop_assert_eq!(strength.category() as u8, ranking.0);
                prop_assert_eq!(strength.cmp(&other_strength), ranking.cmp(&other_ranking));
            }
        }
    }
}

//! The lane evaluator: a showdown in every 16-bit lane, with no table and no branch.
//!
//! A hand's [`Pattern`] is masks of the ranks that it holds once, twice, thrice and four times, and of
//! its flush. Seven cards get there by way of a mask for each suit. A straight is five bits in a row.
//! A hand's score is
//!
//! ```text
//!   [ category : 4 | ranks that make it : 13 | kickers : 13 ]      in two lanes of 15 bits
//! ```
//!
//! and masks with equally many bits compare as their ranks do. A flag is a lane of all ones or zeros.

use crate::engine::simd::draws::Row;
use crate::engine::simd::{load, look_up_bytes};
use crate::poker::eval::lane_counts::LaneCounts;
use crate::poker::eval::short_deck::{LOW_ACE, ShortDeck};
use crate::poker::rules::CATEGORIES;
use crate::poker::{CardSet, Category, Rules};
use fearless_simd::prelude::*;

#[inline(always)]
fn splat<S: Simd>(simd: S, value: i16) -> S::i16s {
    S::i16s::splat(simd, value)
}

/// Which lanes of a [`Row`] fill a vector: the even or the odd ones of a stretch of bytes.
#[derive(Clone, Copy)]
pub(crate) struct Part(usize);

impl Part {
    /// Parts that cover a row once. Which trial falls in which lane depends on the back end.
    #[inline(always)]
    pub fn all<S: Simd>() -> impl Iterator<Item = Self> {
        (0..size_of::<Row>() / S::i16s::LEN).map(Self)
    }

    #[inline(always)]
    pub fn of<S: Simd>(self, simd: S, row: &Row) -> S::i16s {
        let pairs: S::i16s = load::<S, S::i8s>(simd, row, self.0 / 2 * S::i8s::LEN).bitcast();
        (pairs >> (self.0 as u32 % 2 * 8)) & 0xff
    }

    /// The bit of each card's rank, and its suit.
    #[inline(always)]
    fn cards<S: Simd>(self, simd: S, row: &Row) -> (S::i16s, S::i16s) {
        const POWERS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let card = self.of(simd, row);
        // The low byte of 1 << rank is POWERS[rank], and the high byte is POWERS[rank ^ 8].
        (
            look_up_bytes::<S>(POWERS, (((card >> 2) * 0x0101) ^ 0x0800).bitcast()).bitcast(),
            card & 3,
        )
    }

    /// Flags the lanes of a row's first `count` trials.
    #[inline(always)]
    pub fn first<S: Simd>(self, simd: S, count: usize) -> S::i16s {
        self.of(simd, &std::array::from_fn(|lane| lane as i8))
            .simd_lt(count.min(size_of::<Row>()) as i16)
            .to_vector()
    }
}

/// A flag for each suit, of which at most one is set in a lane.
#[derive(Clone, Copy)]
pub(crate) struct FlushSuit<S: Simd>([S::i16s; 4]);

/// The ranks in each suit.
#[derive(Clone, Copy)]
pub(crate) struct Hands<S: Simd>(pub [S::i16s; 4]);

impl<S: Simd> Hands<S> {
    #[inline(always)]
    pub fn splat(simd: S, cards: CardSet) -> Self {
        let [c, d, h, s] = cards.suits();
        Self([
            splat(simd, c as i16),
            splat(simd, d as i16),
            splat(simd, h as i16),
            splat(simd, s as i16),
        ])
    }

    /// Adds the card of each of `rows` to each hand.
    #[inline(always)]
    pub fn with(mut self, rows: &[Row], part: Part) -> Self {
        for row in rows {
            let (bit, suit) = part.cards(self.0[0].token(), row);
            for (index, ranks) in self.0.iter_mut().enumerate() {
                *ranks |= bit & suit.simd_eq(index as i16).to_vector();
            }
        }
        self
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        let (Self(a), Self(b)) = (self, other);
        Self([a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]])
    }

    /// Of a board, the suit that has three cards or more. No other can make a flush.
    #[inline(always)]
    pub fn flush_suit(self) -> FlushSuit<S> {
        let mut flags = self.0;
        for ranks in &mut flags {
            *ranks = without_lowest::<S>(without_lowest::<S>(*ranks)).simd_gt(0).to_vector();
        }
        FlushSuit(flags)
    }

    /// The pattern of hands of seven cards, of which five are a board with this `flush_suit`.
    #[inline(always)]
    pub fn pattern(self, FlushSuit(flags): FlushSuit<S>) -> Pattern<S, 7> {
        let [c, d, h, s] = self.0;
        let both = [c & d, h & s];
        let either = [c | d, h | s];
        let suited = c & flags[0] | d & flags[1] | h & flags[2] | s & flags[3];
        let flush = suited & suited.count_ones().simd_gt(4).to_vector();
        let held = [
            either[0] | either[1],
            both[0] | both[1] | (either[0] & either[1]),
            (both[0] & either[1]) | (both[1] & either[0]),
            both[0] & both[1],
        ];
        Pattern { held, flush }
    }
}

/// All that counts in hands of `CARDS` cards, which is 5 or 7.
#[derive(Clone, Copy)]
pub(crate) struct Pattern<S: Simd, const CARDS: usize> {
    /// The ranks that are held at least once, twice, thrice and four times.
    held: [S::i16s; 4],
    /// The ranks of the suit that makes a flush, if one does.
    flush: S::i16s,
}

impl<S: Simd> Pattern<S, 5> {
    /// Five cards make a flush only if they all share a suit, so they need not be sorted by suit.
    #[inline(always)]
    pub fn of(simd: S, rows: &[Row; 5], part: Part) -> Self {
        let (zero, (bit, first_suit)) = (splat(simd, 0), part.cards(simd, &rows[0]));
        let (mut held, mut other_suits) = ([bit, zero, zero, zero], zero);
        for row in &rows[1..] {
            let (bit, suit) = part.cards(simd, row);
            let [ones, twos, threes, fours] = held;
            held = [ones | bit, twos | ones & bit, threes | twos & bit, fours | threes & bit];
            other_suits |= suit ^ first_suit;
        }
        Self { held, flush: held[0] & other_suits.simd_eq(0).to_vector() }
    }
}

impl<S: Simd, const CARDS: usize> Pattern<S, CARDS> {
    /// The two halves of the score.
    #[inline(always)]
    fn score(self, rules: Rules, short_deck: Option<ShortDeck>) -> [S::i16s; 2] {
        let Self { held: [ones, twos, threes, fours], flush } = self;
        let zero = splat(ones.token(), 0);
        // Seven cards cannot hold both a flush and a full house or quads.
        let is_flush = flush.simd_gt(0);
        let ranks = is_flush.select(flush, ones);
        let low_ace = match short_deck {
            None => ranks >> 12 & i16::from(rules == Rules::Standard),
            Some(_) => (ranks >> 12) << u32::from(1 + LOW_ACE),
        };
        let with_low_ace = ranks << 1 | low_ace;
        let pairs_in_a_row = with_low_ace & with_low_ace >> 1;
        let runs = pairs_in_a_row & pairs_in_a_row >> 2 & with_low_ace >> 4;

        let (is_quads, has_three, two_twos) =
            (fours.simd_gt(0), threes.simd_gt(0), without_lowest::<S>(twos));
        let (top_three, top_twos) = if CARDS == 5 {
            (threes, twos)
        } else {
            let two_threes = without_lowest::<S>(threes);
            (
                two_threes.simd_gt(0).select(two_threes, threes),
                without_lowest::<S>(two_twos).simd_gt(0).select(two_twos, twos),
            )
        };
        let sets = is_quads.select(fours, has_three.select(top_three, top_twos));
        let is_full =
            has_three.to_vector() & two_twos.simd_gt(0).to_vector() & !is_quads.to_vector();

        let mut category = -twos.simd_gt(0).to_vector() - two_twos.simd_gt(0).to_vector();
        category = category
            .max(has_three.to_vector() & Category::Trips as i16)
            .max(is_full & Category::FullHouse as i16);
        category = category
            .max(is_quads.to_vector() & Category::Quads as i16)
            .max(is_flush.to_vector() & Category::Flush as i16);
        let mut is_straight = runs.simd_gt(0);
        if short_deck == Some(ShortDeck::TripsOverStraight) {
            is_straight &= is_flush | !has_three;
        }
        let straight = is_flush
            .select(zero + Category::StraightFlush as i16, zero + Category::Straight as i16);
        category = is_straight.select(straight, category);

        let made = is_straight.select(runs & !(runs >> 1), sets & !is_flush.to_vector());
        let mut kickers =
            is_flush.select(flush, (ones & !is_full | twos) ^ sets) & !is_straight.to_vector();
        if CARDS > 5 {
            const KICKERS: [u8; 16] = [5, 3, 1, 2, 0, 5, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0];
            let allowed: S::i16s =
                look_up_bytes::<S>(KICKERS, (category | 0x0f00).bitcast()).bitcast();
            let spare = kickers.count_ones() - allowed;
            kickers &= kickers + spare.simd_gt(0).to_vector();
            kickers &= kickers + spare.simd_gt(1).to_vector();
        }
        if let Some(order) = short_deck {
            let mut places = [0; 16];
            places[..CATEGORIES].copy_from_slice(&order.places());
            category = look_up_bytes::<S>(places, category.bitcast()).bitcast();
        }
        [category << 11 | made >> 2, (made & 3) << 13 | kickers]
    }
}

#[inline(always)]
fn without_lowest<S: Simd>(ranks: S::i16s) -> S::i16s {
    ranks & (ranks - 1)
}

/// The scores of the seats at a table.
pub(crate) struct Showdown<S: Simd> {
    rules: Rules,
    short_deck: Option<ShortDeck>,
    scores: Vec<[S::i16s; 2]>,
}

impl<S: Simd> Showdown<S> {
    #[inline(always)]
    pub fn new(simd: S, players: usize, rules: Rules) -> Self {
        Self { rules, short_deck: None, scores: vec![[splat(simd, 0); 2]; players] }
    }

    /// The same table in short deck, where a score has its category's place for its category.
    #[inline(always)]
    pub fn of_short_deck(self, order: ShortDeck) -> Self {
        Self { short_deck: Some(order), ..self }
    }

    #[inline(always)]
    pub fn show<const CARDS: usize>(&mut self, seat: usize, hands: Pattern<S, CARDS>) {
        self.scores[seat] = hands.score(self.rules, self.short_deck);
    }

    /// Settles the lanes that `live` flags, and counts them in `counts`. Returns the best category.
    #[inline(always)]
    pub fn settle(&mut self, live: S::i16s, counts: &mut LaneCounts<S>) -> S::i16s {
        let (mut high, mut low) = (splat(live.token(), 0), splat(live.token(), 0));
        for score in &self.scores {
            high = high.max(score[0]);
        }
        for score in &mut self.scores {
            score[1] |= high.simd_gt(score[0]).to_vector();
            low = low.max(score[1]);
        }
        let (mut open, mut winners) = (live, splat(live.token(), 0));
        for score in &mut self.scores {
            score[1] = open & score[1].simd_eq(low).to_vector();
            winners -= score[1];
            if self.rules == Rules::Jutge {
                open &= !score[1];
            }
        }
        let (players, most) = (self.scores.len(), winners.reduce_max());
        for ways in 1..=most {
            let is_split_so = winners.simd_eq(ways).to_vector();
            for (seat, score) in self.scores.iter().enumerate() {
                counts.add(seat * players + ways as usize - 1, -(score[1] & is_split_so));
            }
        }
        high >> 11 | !live
    }

    /// Once the lanes are settled, the ways in which a seat shares the pot, and 0 where it does not.
    #[inline(always)]
    pub fn ways_shared_by(&self, seat: usize) -> S::i16s {
        let wins = self.scores[seat][1];
        let mut winners = splat(wins.token(), 0);
        for score in &self.scores {
            winners -= score[1];
        }
        winners & wins
    }

    /// A seat's category in the lanes that `live` flags, and −1 in the others.
    #[inline(always)]
    pub fn category(&self, seat: usize, live: S::i16s) -> S::i16s {
        self.scores[seat][0] >> 11 | !live
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::simd::{Backend, vectorize};
    use crate::poker::card::any_cards;
    use crate::poker::{Card, Hand};
    use proptest::prelude::*;

    fn check(hands: [&[Card]; 2]) {
        for (backend, rules) in Backend::available()
            .into_iter()
            .flat_map(|backend| [(backend, Rules::Standard), (backend, Rules::Jutge)])
        {
            let strengths = hands.map(|cards| Hand::new(cards).unwrap().strength(rules));
            let scores = hands.map(|cards| {
                let rows: Vec<Row> = cards.iter().map(|card| [card.0 as i8; 64]).collect();
                vectorize!(backend, simd => match rows[..].try_into() {
                    Ok(five) => Pattern::of(simd, five, Part(1)).score(rules, None),
                    Err(_) => {
                        let board = Hands::splat(simd, CardSet::EMPTY).with(&rows[..5], Part(1));
                        board.with(&rows[5..], Part(1)).pattern(board.flush_suit()).score(rules, None)
                    }
                }
                .map(|half| half[0]))
            });
            assert_eq!(scores[0][0] >> 11, strengths[0].category() as i16);
            assert_eq!(scores[0].cmp(&scores[1]), strengths[0].cmp(&strengths[1]));
        }
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(20_000))]

        #[test]
        fn lanes_order_hands_as_the_tables_do(cards in any_cards(9..=9)) {
            // Hands that share most of their cards are decided by their kickers.
            check([&cards[..7], &cards[2..]]);
            check([&cards[..5], &cards[1..6]]);
        }
    }
}

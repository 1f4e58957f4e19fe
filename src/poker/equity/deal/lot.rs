//! Drawing one of some sets of cards by weight, mostly with one multiplication and one load.
//!
//! Each set has *tickets* in proportion to its weight, and a draw takes any ticket. Where that would
//! need too many, a set's last ticket is *partial*: it holds only with some chance, and otherwise
//! the draw starts again.
//!
//! ```text
//!   weights   AhKh 1, QsQc 0.6        tickets   AhKh AhKh AhKh AhKh QsQc QsQc | QsQc (4 in 10)
//! ```

use crate::engine::Stream;
use crate::poker::{Card, CardSet};
use fearless_simd::prelude::*;

/// The cards in a word, a byte to each.
pub(super) const CARDS_IN_WORD: usize = 4;
/// The most words in an entry.
const MOST_WORDS: usize = 2;
/// What unfair bits draw.
const NO_TICKET: u32 = u32::MAX;

/// Some cards in order, and their weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct WeightedCards {
    /// Spare bytes repeat the first card, so that they clash only where it does.
    cards: [u8; MOST_WORDS * CARDS_IN_WORD],
    pub weight: u64,
}

impl WeightedCards {
    pub fn new(set: CardSet, weight: u64) -> Self {
        let mut cards = [set.iter().next().map_or(0, |card| card.0); _];
        for (byte, card) in cards.iter_mut().zip(set.iter()) {
            *byte = card.0;
        }
        Self { cards, weight }
    }

    /// Its `size` cards, and then those of `other`, with which they fill one word at most.
    #[inline]
    pub fn followed_by(self, size: usize, other: Self) -> Self {
        let [own, later] = [self, other].map(|entry| u64::from_le_bytes(entry.cards));
        let cards = own & !(u64::MAX << (8 * size)) | later << (8 * size);
        Self { cards: cards.to_le_bytes(), weight: self.weight * other.weight }
    }

    #[inline]
    pub fn set(self) -> CardSet {
        self.cards.into_iter().map(Card).collect()
    }

    #[inline]
    fn word(self, nth: usize) -> u32 {
        u32::from_le_bytes(self.cards.as_chunks().0[nth])
    }
}

/// Draws the number of a ticket.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drum {
    tickets: u32,
    /// 2^32 modulo the tickets.
    least_fair: u32,
}

impl Drum {
    fn new(tickets: u32) -> Self {
        Self { tickets, least_fair: tickets.wrapping_neg() % tickets }
    }

    /// The ticket that 32 random `bits` draw, by Lemire's method.
    #[inline(always)]
    pub fn draw(self, bits: u32) -> u32 {
        let product = u64::from(bits) * u64::from(self.tickets);
        if (product as u32) < self.least_fair { NO_TICKET } else { (product >> 32) as u32 }
    }

    /// The same for each half of each lane.
    #[inline(always)]
    pub fn draw_in_lanes<S: Simd>(self, bits: S::u64s) -> S::u32s {
        const LOW_HALF: u64 = u32::MAX as u64;

        let tickets = u64::from(self.tickets);
        let drawn = ((bits & LOW_HALF) * tickets) >> 32 | ((bits >> 32) * tickets) & !LOW_HALF;
        let is_unfair = (bits.bitcast::<S::u32s>() * self.tickets).simd_lt(self.least_fair);
        drawn.bitcast::<S::u32s>() | is_unfair.to_vector().cast_unsigned()
    }
}

/// Entries that are drawn by weight.
#[derive(Debug)]
pub(super) struct Lot {
    /// The words of each whole ticket.
    whole: Vec<u32>,
    /// Each holds in as many cases of `unit` as it weighs.
    partial: Vec<WeightedCards>,
    unit: u64,
    drum: Drum,
    /// The weight of all its entries.
    pub weight: f64,
}

impl Lot {
    /// There must be `entries`, of so many `words`. They get about `tickets_each` tickets at most,
    /// on average.
    pub fn new(entries: &[WeightedCards], words: usize, tickets_each: u64) -> Self {
        let weights = || entries.iter().map(|entry| entry.weight);
        let weight: u64 = weights().sum();
        let heaviest = weights().max().unwrap_or(1);
        let divisor = weights().fold(heaviest, |divisor, weight| match weight % divisor {
            0 => divisor,
            rest => num_integer::gcd(divisor, rest),
        });
        let most_tickets = tickets_each * entries.len() as u64;
        // An entry has weight × scale ÷ unit tickets.
        let (scale, unit) = if weight / divisor <= most_tickets {
            (1, divisor)
        } else {
            let of_heaviest = u128::from(most_tickets) * u128::from(heaviest) / u128::from(weight);
            (of_heaviest as u64, heaviest)
        };
        let mut whole = Vec::with_capacity(words * (weight / divisor).min(most_tickets) as usize);
        let mut partial = Vec::new();
        for &entry in entries {
            let (tickets, rest) = num_integer::div_rem(entry.weight * scale, unit);
            for _ in 0..tickets {
                whole.extend((0..words).map(|nth| entry.word(nth)));
            }
            if rest > 0 {
                partial.push(WeightedCards { weight: rest, ..entry });
            }
        }
        let drum = Drum::new((whole.len() / words + partial.len()) as u32);
        Self { whole, partial, unit, drum, weight: weight as f64 }
    }

    pub fn tickets(&self) -> u64 {
        self.drum.tickets.into()
    }

    #[inline(always)]
    pub fn drum(&self) -> Drum {
        self.drum
    }

    /// Gives the words of a ticket's entry. Its stream settles what the ticket leaves open.
    #[inline(always)]
    pub fn redeemer<const WORDS: usize>(&self) -> impl Fn(u32, &mut Stream) -> [u32; WORDS] {
        let whole = self.whole.as_chunks().0;
        move |ticket, stream| match whole.get(ticket as usize) {
            Some(&words) => words,
            None => self.redeem_slowly(ticket as usize, stream),
        }
    }

    #[cold]
    #[inline(never)]
    fn redeem_slowly<const WORDS: usize>(
        &self,
        mut ticket: usize,
        stream: &mut Stream,
    ) -> [u32; WORDS] {
        let whole = self.whole.as_chunks().0;
        while ticket >= whole.len() {
            if let Some(entry) = self.partial.get(ticket - whole.len())
                && stream.below(self.unit) < entry.weight
            {
                return std::array::from_fn(|nth| entry.word(nth));
            }
            ticket = stream.index(self.drum.tickets as usize);
        }
        whole[ticket]
    }
}

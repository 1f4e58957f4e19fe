//! Packs 64 deals at once, from the places of their payment cards.

use crate::camicia::Card;
use crate::camicia::kernel::packed::{Extent, Packed};
use crate::camicia::kernel::word::Word;
use crate::engine::combinations::members;
use crate::engine::simd::draws::{Row, WIDTH};

/// The deals of `size` cards that have each of `payments` at its row of `places`, and number cards
/// elsewhere. A takes the first `split` cards.
pub(super) struct PlacedDeals<'a> {
    pub payments: &'a [Card],
    pub places: &'a [Row],
    pub size: usize,
    pub split: usize,
}

impl PlacedDeals<'_> {
    /// Adds to `positions` the deal of each lane that has a bit in `kept`. These are plain loops over
    /// rows, which the compiler vectorises for the back end of the caller.
    ///
    /// ```text
    /// for each payment card:
    ///     marks  |= 1 << its place
    ///     values |= its value << 2 * (the payment cards above it)
    /// ```
    #[inline(always)]
    pub fn pack_into<W: Word>(&self, positions: &mut Vec<Packed<W>>, kept: u64) {
        let mut marks = [[0u32; WIDTH]; 4];
        let mut values = [[0u32; WIDTH]; 2];
        for (&card, places) in self.payments.iter().zip(self.places) {
            set_bits(&mut marks[..W::BITS as usize / 32], 1, places);
            // A jack's value is 0.
            if card != Card::Jack {
                let value = card.penalty() as u32 - 1;
                set_bits(&mut values[..W::BITS as usize / 64], value, &self.bits_above(places));
            }
        }
        let held_bits = self.bits_above(&[self.split as i8; WIDTH]);
        let size = Extent::new(self.size, self.payments.len());
        let split = self.split as u8;
        let first = positions.len();
        positions.extend((0..WIDTH).map(
            #[inline(always)]
            |lane| Packed {
                marks: W::truncated(join(&marks, lane)),
                values: W::truncated_values(join(&values, lane) as u64),
                split: Extent { cards: split, value_bits: held_bits[lane] as u8 },
                size,
            },
        ));
        // From the last lane down, so that what takes a lane's place is kept.
        for from_the_end in members(!kept.reverse_bits()) {
            positions.swap_remove(first + WIDTH - 1 - from_the_end);
        }
    }

    /// The bits that the values of the payment cards above `limit` take.
    #[inline(always)]
    fn bits_above(&self, limit: &Row) -> Row {
        let mut above = [0; WIDTH];
        for place in self.places {
            for lane in 0..WIDTH {
                above[lane] += i8::from(place[lane] < limit[lane]);
            }
        }
        for count in &mut above {
            *count *= 2;
        }
        above
    }
}

/// Puts `bits` at a place in each lane's number, whose words are in the rows of `words`.
#[inline(always)]
fn set_bits(words: &mut [[u32; WIDTH]], bits: u32, places: &Row) {
    for (first_bit, word) in (0..).step_by(32).zip(words) {
        for lane in 0..WIDTH {
            word[lane] |= bits.unbounded_shl(u32::from(places[lane] as u8) ^ first_bit);
        }
    }
}

#[inline(always)]
fn join(words: &[[u32; WIDTH]], lane: usize) -> u128 {
    words.iter().rev().fold(0, |number, word| number << 32 | u128::from(word[lane]))
}

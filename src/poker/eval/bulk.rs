//! The strengths of many hands, from a byte for each card.
//!
//! The tables give each strength, and vector lanes do the rest:
//!
//! ```text
//!   in lanes       give each hand a lane, check its cards, and add up its key
//!   hand by hand   look the key up, as if there were no flush
//!   in lanes       find the flushes, which are few, to be evaluated again
//! ```

use super::rows::majority;
use super::tables::{BUCKET_OF_RANK, HOME_OF_RANK, Key, WordTable, evaluate, evaluate_bytes};
use crate::engine::combinations::members;
use crate::engine::simd::draws::WIDTH;
use crate::engine::simd::levels::vectorize_with_shifts;
use crate::engine::simd::{Backend, load, look_up_bytes, store};
use crate::poker::rules::hand_size;
use crate::poker::{Card, CardSet, Error, Rules};
use fearless_simd::prelude::*;

const HIGHEST_CARD: u8 = 51;

/// Fills `strengths` with the [absolute strength](crate::poker::Strength::absolute) of each row of
/// `cards`, under the standard rules.
///
/// A row is a hand of 5, 6 or 7 cards. A card is four times its rank, from 0 for a two, plus its
/// suit: `2c` is 0, `2d` is 1 and `As` is 51. The first row that is no hand is an [`Error::Row`], and
/// only the strengths before it are then filled.
///
/// ```
/// let royal_flush = [51, 47, 43, 39, 35];
/// let seven_high = [20, 12, 8, 4, 1];
/// let mut strengths = [0; 2];
/// tahur::poker::strengths([royal_flush, seven_high].as_flattened(), 5, &mut strengths)?;
/// assert_eq!(strengths, [7462, 1]);
/// # Ok::<(), tahur::poker::Error>(())
/// ```
pub fn strengths(cards: &[u8], cards_in_a_hand: usize, strengths: &mut [u16]) -> Result<(), Error> {
    strengths_on(Backend::chosen(), cards, cards_in_a_hand, strengths)
}

fn strengths_on(
    backend: Backend,
    cards: &[u8],
    size: usize,
    strengths: &mut [u16],
) -> Result<(), Error> {
    let fill = match hand_size(size)? {
        5 => fill::<5>,
        6 => fill::<6>,
        _ => fill::<7>,
    };
    let (count, hands) = (cards.len(), strengths.len());
    if count != size * hands {
        return Err(Error::Size(format!("{count} cards do not make {hands} hands of {size}")));
    }
    fill(backend, cards, strengths).map_err(|row| {
        let cause = cards_of(&cards[row * size..][..size]).expect_err("the row is no hand");
        Error::Row { row, cause: Box::new(cause) }
    })
}

/// Fails with the number of the first row that is no hand.
fn fill<const N: usize>(
    backend: Backend,
    cards: &[u8],
    strengths: &mut [u16],
) -> Result<(), usize> {
    let hands = cards.as_chunks::<N>().0;
    // The back ends that this leaves out have no instruction to look bytes up either.
    let filled = vectorize_with_shifts!(backend, simd => fill_in_lanes(simd, hands, strengths));
    for row in filled.unwrap_or(0)..hands.len() {
        strengths[row] = absolute_strength(&hands[row]).ok_or(row)?;
    }
    Ok(())
}

fn absolute_strength<const N: usize>(hand: &[u8; N]) -> Option<u16> {
    Some(evaluate_bytes(hand, Rules::Standard)?.absolute(Rules::Standard))
}

/// Goes two vectors of hands at a time, until too few are left or one is no hand. Returns how many
/// it has filled.
#[inline(always)]
fn fill_in_lanes<S: Simd, const N: usize>(
    simd: S,
    hands: &[[u8; N]],
    strengths: &mut [u16],
) -> usize {
    let lanes = S::u8s::LEN;
    let mut filled = 0;
    for hands in hands.chunks_exact(2 * lanes) {
        let halves = transpose(simd, hands);
        for (cards, hands) in halves.iter().zip(hands.chunks_exact(lanes)) {
            if !are_hands::<S, N>(cards) {
                return filled;
            }
            let strengths = &mut strengths[filled..][..lanes];
            let buckets = sum_by_rank::<S, N>(cards, BUCKET_OF_RANK);
            let homes = sum_by_rank::<S, N>(cards, HOME_OF_RANK);
            for (strength, (&bucket, &home)) in strengths.iter_mut().zip(buckets.iter().zip(&homes))
            {
                let of_ranks =
                    Key::of_sums(bucket, home).strength(N, Rules::Standard, CardSet::default);
                *strength = of_ranks.absolute(Rules::Standard);
            }
            for lane in members(flushes::<S, N>(cards)) {
                strengths[lane] =
                    evaluate(&hands[lane].map(Card), Rules::Standard).absolute(Rules::Standard);
            }
            filled += lanes;
        }
    }
    filled
}

/// For the first and the second half of `hands`, a vector of their first cards, one of their second
/// cards, and so on.
///
/// A perfect riffle of `n` bytes takes the one at `i` to `2 i`, modulo `n - 1`. So a riffle for each
/// doubling from one hand to all of them takes `N * hand + card` to `hands * card + hand`.
#[inline(always)]
fn transpose<S: Simd, const N: usize>(simd: S, hands: &[[u8; N]]) -> [[S::u8s; N]; 2] {
    let mut vectors = [[S::u8s::splat(simd, 0); N]; 2];
    for (nth, vector) in vectors.as_flattened_mut().iter_mut().enumerate() {
        *vector = load(simd, hands.as_flattened(), nth * S::u8s::LEN);
    }
    for _ in 0..(2 * S::u8s::LEN).ilog2() {
        let [top, bottom] = vectors;
        for (nth, riffled) in vectors.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
            *riffled = top[nth].interleave(bottom[nth]).into();
        }
    }
    let mut halves = vectors;
    for (nth, &vector) in vectors.as_flattened().iter().enumerate() {
        halves[nth % 2][nth / 2] = vector;
    }
    halves
}

/// Whether the bytes of every lane are different cards.
#[inline(always)]
fn are_hands<S: Simd, const N: usize>(cards: &[S::u8s; N]) -> bool {
    let mut highest = cards[0];
    let mut least_difference = S::u8s::splat(highest.token(), u8::MAX);
    for later in 1..N {
        highest = highest.max(cards[later]);
        for earlier in 0..later {
            least_difference = least_difference.min(cards[earlier] ^ cards[later]);
        }
    }
    !(highest.simd_gt(HIGHEST_CARD) | least_difference.simd_eq(0)).any_true()
}

/// For each lane, the sum of the words that `table` has for the ranks of its cards.
#[inline(always)]
fn sum_by_rank<S: Simd, const N: usize>(cards: &[S::u8s; N], table: WordTable) -> [u16; WIDTH] {
    let [mut low, mut high] = [S::u8s::splat(cards[0].token(), 0); 2];
    for &card in cards {
        let added = look_up_bytes::<S>(table.low_bytes, card >> 2);
        low += added;
        let carry = low.simd_lt(added).to_vector().cast_unsigned();
        high += look_up_bytes::<S>(table.high_bytes, card >> 2) - carry;
    }
    let (first, second) = low.interleave(high);
    let mut sums = [0; WIDTH];
    store(first.bitcast::<S::u16s>(), &mut sums, 0);
    store(second.bitcast::<S::u16s>(), &mut sums, S::u16s::LEN);
    sums
}

/// The lanes that have five cards of a suit.
#[inline(always)]
fn flushes<S: Simd, const N: usize>(cards: &[S::u8s; N]) -> u64 {
    // Three of those five are among the first five cards, and outvote the others.
    let suit = majority([cards[0], cards[1], cards[2], cards[3], cards[4]]) & 3;
    let mut in_suit = S::i8s::splat(suit.token(), 0);
    for &card in cards {
        in_suit -= (card & 3).simd_eq(suit).to_vector();
    }
    in_suit.simd_ge(5).to_bitmask()
}

fn cards_of(row: &[u8]) -> Result<CardSet, Error> {
    if let Some(byte) = row.iter().find(|&&byte| byte > HIGHEST_CARD) {
        let expected = "4 * rank + suit, from 0 for 2c to 51 for As";
        return Err(Error::Notation(format!("{byte} is not a card; expected {expected}")));
    }
    CardSet::distinct(&Vec::from_iter(row.iter().copied().map(Card)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::poker::Hand;
    use crate::poker::card::any_cards;
    use proptest::prelude::*;

    /// The strengths of the rows before the first that is no hand.
    fn one_by_one(cards: &[u8], size: usize) -> Vec<u16> {
        let strength = |row| {
            let hand = Hand::new(&Vec::from_iter(cards_of(row).ok()?.iter())).unwrap();
            Some(hand.strength(Rules::Standard).absolute(Rules::Standard))
        };
        cards.chunks(size).map_while(strength).collect()
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(60))]

        #[test]
        fn many_hands_are_worth_what_each_is(
            hands in prop::collection::vec(any_cards(7..=7), 1..300),
            size in 5..=7usize,
            wrong_place: prop::sample::Index,
            wrong_byte in 0..128u8,
        ) {
            let mut cards: Vec<_> =
                hands.iter().flat_map(|hand| &hand[..size]).map(|card| card.0).collect();
            let place = wrong_place.index(cards.len());
            let of_its_row = place / size * size + usize::from(wrong_byte) % size;
            cards[place] = match wrong_byte {
                0..=HIGHEST_CARD => cards[of_its_row],
                52..80 => wrong_byte,
                80..96 => !wrong_byte,
                _ => cards[place],
            };
            let expected = one_by_one(&cards, size);
            for backend in Backend::available() {
                let mut found = vec![0; hands.len()];
                let good_rows = match strengths_on(backend, &cards, size, &mut found) {
                    Err(Error::Row { row, .. }) => row,
                    other => other.map(|()| hands.len()).unwrap(),
                };
                prop_assert_eq!(&found[..good_rows], &expected);
            }
        }
    }

    #[test]
    fn what_is_no_table_of_hands_is_refused_with_its_cause() {
        for (cards, size, cause) in [
            ([0, 1, 2, 3, 4, 5, 6, 51, 8, 51], 5, "row 1: As is used twice"),
            ([0, 1, 52, 3, 4, 5, 6, 7, 8, 8], 5, "row 0: 52 is not a card"),
            ([0; 10], 6, "10 cards do not make 2 hands of 6"),
            ([0; 10], 0, "5, 6 or 7 cards, not 0"),
        ] {
            let error = strengths(&cards, size, &mut [0; 2]).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}

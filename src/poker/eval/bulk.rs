//! The strengths of many hands, from a byte for each card.

use super::tables::evaluate_bytes;
use crate::engine::simd::Backend;
use crate::engine::simd::levels::with_bit_instructions;
use crate::poker::{Card, CardSet, Error, Rules};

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
    let fill = match size {
        5 => fill::<5>,
        6 => fill::<6>,
        7 => fill::<7>,
        _ => return Err(Error::Size(format!("a hand has 5, 6 or 7 cards, not {size}"))),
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
    with_bit_instructions(
        backend,
        #[inline(always)]
        || {
            for (row, (hand, absolute)) in
                cards.as_chunks::<N>().0.iter().zip(strengths).enumerate()
            {
                let strength = evaluate_bytes(hand, Rules::Standard).ok_or(row)?;
                *absolute = strength.absolute(Rules::Standard);
            }
            Ok(())
        },
    )
}

fn cards_of(row: &[u8]) -> Result<CardSet, Error> {
    if let Some(byte) = row.iter().find(|&&byte| usize::from(byte) >= CardSet::DECK.len()) {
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
        #![proptest_config(crate::engine::seeded(300))]

        #[test]
        fn many_hands_are_worth_what_each_is(
            hands in prop::collection::vec(any_cards(7..=7), 1..8),
            size in 5..=7usize,
            typo in prop::option::of((any::<prop::sample::Index>(), 0..52u8, any::<u8>(), any::<bool>())),
        ) {
            let mut cards: Vec<_> =
                hands.iter().flat_map(|hand| &hand[..size]).map(|card| card.0).collect();
            if let Some((place, card, byte, is_card)) = typo {
                *place.get_mut(&mut cards) = if is_card { card } else { byte };
            }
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

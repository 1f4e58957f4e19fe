//! What came of each two cards that the first player was dealt, for a breakdown of their range.

use crate::engine::simd::draws::Row;
use crate::poker::Card;
use crate::poker::equity::spot::Spot;
use crate::poker::equity::sums::Sums;
use crate::poker::eval::lanes::Part;
use fearless_simd::prelude::*;

const CARDS: usize = 52;

pub(super) struct Outcomes {
    /// The first player's cards, if there is no need to deal them.
    known: [Card; 2],
    /// A lost pot, one taken alone, one shared two ways, and so on.
    fates: usize,
    /// The deals, by one card, then the other, and then the fate.
    deals: Vec<u32>,
}

impl Outcomes {
    pub fn new(spot: &Spot) -> Self {
        let fates = 1 + spot.players();
        Self { known: spot.ranges[0][0].cards, fates, deals: vec![0; CARDS * CARDS * fates] }
    }

    /// Counts the lanes that `live` flags, in which `hand` shared the pot so many `ways`.
    #[inline(always)]
    pub fn count<S: Simd>(&mut self, hand: &[Row], part: Part, ways: S::i16s, live: S::i16s) {
        let simd = ways.token();
        let [one, other] = match hand {
            [one, other] => [part.of(simd, one), part.of(simd, other)],
            _ => self.known.map(|card| S::i16s::splat(simd, card.0.into())),
        };
        // Idle lanes go to the first place, which is that of no hand.
        let places = ((one * CARDS as i16 + other) * self.fates as i16 + ways) & live;
        for &place in places.as_slice() {
            self.deals[usize::from(place.cast_unsigned())] += 1;
        }
    }

    pub fn add_to(self, sums: &mut Sums) {
        for (hand, fates) in self.deals.chunks(self.fates).enumerate() {
            let [one, other] = [hand / CARDS, hand % CARDS].map(|card| Card(card as u8));
            if one != other
                && let Some(part) = sums.part([one.max(other), one.min(other)])
            {
                part[0] += f64::from(fates.iter().sum::<u32>());
                for (pots, &deals) in part.iter_mut().zip(fates).skip(1) {
                    *pots += f64::from(deals);
                }
            }
        }
    }
}

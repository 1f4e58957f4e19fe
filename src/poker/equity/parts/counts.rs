//! Sampled deals, counted by their keys.
//!
//! Each key has a counter for the pots that the player lost, and then one for each kind of pot in a
//! part's layout. The counters join their parts at the end of a block.

use super::key;
use super::partition::Partition;
use super::sums::PartSums;
use crate::engine::simd::draws::{Row, WIDTH};
use crate::engine::simd::{Backend, load, store, vectorize};
use crate::poker::eval::rows::{Dealt, live_lanes};
use fearless_simd::prelude::*;

pub(crate) struct PartCounts<'a> {
    backend: Backend,
    partition: &'a Partition,
    /// Key by key, and then a spare key for the lanes that are not live.
    counters: Vec<u32>,
}

impl<'a> PartCounts<'a> {
    pub fn new(backend: Backend, partition: &'a Partition) -> Self {
        let counters = vec![0; (partition.part_of_key.len() + 1) * partition.layout.len()];
        Self { backend, partition, counters }
    }

    pub fn followed(&self) -> usize {
        self.partition.followed
    }

    /// Counts deals in which the player shared the high half and the low half of the pot so many
    /// `ways`, where 0 is for lost. Both are the same where there is no low.
    pub fn count(&mut self, dealt: &Dealt, ways: [&Row; 2]) {
        let &Partition { by, followed, board, .. } = self.partition;
        let cards = match by.is_by_board() {
            true => &dealt.board[board.len()..][..by.key_cards()],
            false => &dealt.hands[2 * followed..][..2],
        };
        let mut places = [0; WIDTH];
        vectorize!(self.backend, simd => self.locate(simd, cards, ways, dealt.live, &mut places));
        let counters = &mut self.counters[..];
        for &place in &places {
            counters[place as usize] += 1;
        }
    }

    /// Finds the counter of each lane.
    #[inline(always)]
    fn locate<S: Simd>(
        &self,
        simd: S,
        cards: &[Row],
        ways: [&Row; 2],
        live: u64,
        places: &mut [u32; WIDTH],
    ) {
        let spare = S::u16s::splat(simd, self.partition.part_of_key.len() as u16);
        let counters_each = self.partition.layout.len() as u32;
        for at in (0..WIDTH).step_by(S::u8s::LEN) {
            let keys = key::in_lanes(simd, cards, at);
            let pots = self.pots(simd, ways, at);
            let live: [_; 2] = live_lanes(simd, live, at).widen().into();
            for half in 0..2 {
                let (keys, pots) =
                    (live[half].select(keys[half], spare).widen(), pots[half].widen());
                let at = at + half * S::u16s::LEN;
                store(keys.0 * counters_each + pots.0, places, at);
                store(keys.1 * counters_each + pots.1, places, at + S::u32s::LEN);
            }
        }
    }

    /// [`PartLayout::pot`](super::partition::PartLayout::pot), for both halves of the lanes.
    #[inline(always)]
    fn pots<S: Simd>(&self, simd: S, [high, low]: [&Row; 2], at: usize) -> [S::u16s; 2] {
        let layout = self.partition.layout;
        let high = load::<S, S::i8s>(simd, high, at).cast_unsigned();
        if !layout.has_low {
            return high.widen().into();
        }
        let low = load::<S, S::i8s>(simd, low, at).cast_unsigned();
        let mut pots: [_; 2] = high.max(low).widen().into();
        let fewer: [_; 2] = high.min(low).widen().into();
        for (more, fewer) in pots.iter_mut().zip(fewer) {
            let uneven = key::choose_two::<S>(*more) + fewer + layout.first_uneven() as u16;
            *more = more.simd_eq(fewer).select(fewer, uneven);
        }
        pots
    }

    pub fn add_to(self, sums: &mut PartSums) {
        let keys = self.counters.chunks_exact(self.partition.layout.len());
        for (key, counters) in keys.take(self.partition.part_of_key.len()).enumerate() {
            let part = sums.of_key(key);
            part[0] += f64::from(counters.iter().sum::<u32>());
            for (pots, &deals) in part[1..].iter_mut().zip(&counters[1..]) {
                *pots += f64::from(deals);
            }
        }
    }
}

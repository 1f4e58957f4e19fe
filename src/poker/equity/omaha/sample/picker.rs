//! A core for each player with a range, drawn together and without bias.
//!
//! A *try* draws each core from its own list, and *fits* if no two share a card. Tries are made a
//! row at a time, so that the fetches from long lists overlap and the clashes are found in lanes.

use crate::engine::Stream;
use crate::engine::simd::draws::{Row, WIDTH};
use crate::engine::simd::{Backend, load, vectorize};
use crate::poker::equity::omaha::list::{List, Packed, unpack};
use fearless_simd::prelude::*;

/// The most rows of tries that go to fill one row.
const MOST_ROWS_OF_TRIES: usize = 32;

/// The core that a list gave each lane.
#[derive(Clone)]
pub(super) struct Drawn {
    pub cores: [Packed; WIDTH],
    pub weights: [u64; WIDTH],
}

pub(super) struct Picker<'a> {
    backend: Backend,
    /// Each list, and the cards in one of its cores.
    lists: Vec<(&'a List, usize)>,
    /// The last row of tries, by list and then as cards.
    tried: Vec<Drawn>,
    rows: Vec<Row>,
    /// Its lanes that fit and have not been picked.
    unused: u64,
    picked: Vec<Drawn>,
    pub cores_drawn: u64,
}

impl<'a> Picker<'a> {
    pub fn new(lists: impl Iterator<Item = (&'a List, usize)>, backend: Backend) -> Self {
        let lists: Vec<_> = lists.collect();
        let none = Drawn { cores: [Packed::default(); WIDTH], weights: [0; WIDTH] };
        Self {
            backend,
            tried: vec![none.clone(); lists.len()],
            rows: vec![[0; WIDTH]; lists.iter().map(|&(_, size)| size).sum()],
            unused: 0,
            picked: vec![none; lists.len()],
            cores_drawn: 0,
            lists,
        }
    }

    /// For each list, the cores that were last picked.
    pub fn picked(&self) -> &[Drawn] {
        &self.picked
    }

    /// Picks tries that fit for the first lanes, and returns how many: all, unless few tries fit.
    /// The other lanes hold copies, so that they too are possible deals.
    pub fn fill(&mut self, stream: &mut Stream) -> usize {
        let mut filled = self.pick_unused(0);
        for _ in 0..MOST_ROWS_OF_TRIES {
            if filled == WIDTH {
                break;
            }
            self.try_a_row(stream);
            filled = self.pick_unused(filled);
        }
        for Drawn { cores, .. } in &mut self.picked {
            let first = cores[0];
            cores[filled..].fill(first);
        }
        filled
    }

    /// Picks for the lanes after those that are `filled`, and returns how many are filled then.
    fn pick_unused(&mut self, filled: usize) -> usize {
        let end = WIDTH.min(filled + self.unused.count_ones() as usize);
        let mut unused = self.unused;
        for (picked, tried) in self.picked.iter_mut().zip(&self.tried) {
            unused = self.unused;
            for lane in filled..end {
                let from = unused.trailing_zeros() as usize % WIDTH;
                picked.cores[lane] = tried.cores[from];
                picked.weights[lane] = tried.weights[from];
                unused &= unused - 1;
            }
        }
        self.unused = unused;
        end
    }

    fn try_a_row(&mut self, stream: &mut Stream) {
        for (&(list, _), tried) in self.lists.iter().zip(&mut self.tried) {
            list.draw(stream, &mut tried.cores, &mut tried.weights);
        }
        self.cores_drawn += (WIDTH * self.lists.len()) as u64;
        self.unused = vectorize!(self.backend, simd => {
            let mut first = 0;
            for (&(_, size), tried) in self.lists.iter().zip(&self.tried) {
                unpack(&tried.cores, &mut self.rows[first..first + size]);
                first += size;
            }
            lanes_without_clash(simd, &self.rows)
        });
    }
}

#[inline(always)]
fn lanes_without_clash<S: Simd>(simd: S, rows: &[Row]) -> u64 {
    let mut clashing = 0;
    for at in (0..WIDTH).step_by(S::i8s::LEN) {
        let mut clashes = S::mask8s::splat(simd, false);
        for (nth, row) in rows.iter().enumerate() {
            let cards: S::i8s = load(simd, row, at);
            for earlier in &rows[..nth] {
                clashes |= cards.simd_eq(load::<S, S::i8s>(simd, earlier, at));
            }
        }
        clashing |= clashes.to_bitmask() << at;
    }
    !clashing
}

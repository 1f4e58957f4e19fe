//! Many positions of one deck, played by the fastest way that the deck allows.

use crate::camicia::fast::kernel;
use crate::camicia::fast::packed::Packed;
use crate::camicia::fast::position::{Finish, Position};
use crate::camicia::{Deal, Deck};
use crate::engine::simd::Backend;

/// Packed positions with each field in a column of its own, as vectors write them.
pub(crate) struct Columns {
    /// The two halves of [`Packed::marks`].
    pub low: Vec<u32>,
    pub high: Vec<u32>,
    pub values: Vec<u32>,
    /// The two bytes of [`Packed::split`].
    pub splits: Vec<u32>,
    pub size: [u8; 2],
    pub len: usize,
}

impl Columns {
    /// Room for `len` positions, and for the rest of the last row.
    pub fn new(deck: &Deck, len: usize) -> Self {
        let column = || vec![0; len.next_multiple_of(crate::engine::simd::draws::WIDTH)];
        Self {
            low: column(),
            high: column(),
            values: column(),
            splits: column(),
            size: Packed::size_of(deck),
            len,
        }
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, position: Packed) {
        (self.low[index], self.high[index]) =
            (position.marks as u32, (position.marks >> 32) as u32);
        self.values[index] = position.values;
        self.splits[index] = u16::from_le_bytes(position.split).into();
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Packed {
        let marks = u64::from(self.high[index]) << 32 | u64::from(self.low[index]);
        Packed {
            marks,
            values: self.values[index],
            split: (self.splits[index] as u16).to_le_bytes(),
            size: self.size,
        }
    }
}

pub(crate) enum Batch {
    Packed(Columns),
    Plain(Vec<Deal>),
}

impl Batch {
    pub fn len(&self) -> usize {
        match self {
            Self::Packed(columns) => columns.len,
            Self::Plain(deals) => deals.len(),
        }
    }

    pub fn deal(&self, index: usize) -> Deal {
        match self {
            Self::Packed(columns) => columns.get(index).to_deal(),
            Self::Plain(deals) => deals[index].clone(),
        }
    }

    /// Visits each position's index and finish, or `None` for a loop.
    #[inline(always)]
    pub fn play(&self, backend: Backend, mut visit: impl FnMut(usize, Option<Finish>)) {
        match self {
            Self::Packed(columns) => {
                // Far longer than any finite game that is known, on any deck.
                let patience = u32::from(columns.size[0]).pow(2) / 2;
                for (index, finish) in kernel::play(backend, columns, patience).enumerate() {
                    visit(index, finish.or_else(|| finish_alone(&columns.get(index), patience)));
                }
            }
            Self::Plain(deals) => {
                deals.iter().enumerate().for_each(|(index, deal)| visit(index, Finish::of(deal)))
            }
        }
    }
}

/// Plays a game that the kernel gave up. Only the plain simulator can declare it a loop.
#[cold]
fn finish_alone(position: &Packed, patience: u32) -> Option<Finish> {
    position.finish(patience).or_else(|| Finish::of(&position.to_deal()))
}

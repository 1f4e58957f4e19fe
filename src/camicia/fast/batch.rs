//! Many positions of one deck, played by the fastest way that the deck allows.
//!
//! How a batch stores its positions is its own affair: fill it with [`Batch::push`] or
//! [`Batch::push_rows`], and read it through its methods.

use crate::camicia::fast::kernel;
use crate::camicia::fast::packed::Packed;
use crate::camicia::fast::position::{Finish, Position};
use crate::camicia::{Card, Deal, Deck};
use crate::engine::simd::Backend;
use crate::engine::simd::draws::{Row, WIDTH};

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
        let column = || vec![0; len + WIDTH];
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

#[allow(dead_code, reason = "patterns and groups are built on these")]
impl Batch {
    /// An empty batch, with room for `capacity` positions of `deck` and no more.
    pub fn with_capacity(deck: &Deck, capacity: usize) -> Self {
        if Packed::can_hold(deck) {
            Self::Packed(Columns { len: 0, ..Columns::new(deck, capacity) })
        } else {
            Self::Plain(Vec::with_capacity(capacity))
        }
    }

    /// Adds the deal in which A takes the first `split` of `cards`, which are the deck's.
    #[inline(always)]
    pub fn push(&mut self, cards: &[Card], split: usize) {
        let deal = Deal::split(cards, split);
        match self {
            Self::Packed(columns) => {
                columns.set(columns.len, Packed::from_deal(&deal));
                columns.len += 1;
            }
            Self::Plain(deals) => deals.push(deal),
        }
    }

    /// Adds the first `count` of the 64 deals that have each of `payments` at its row of `places`,
    /// and number cards elsewhere. This is the fast way to fill a batch, from within `vectorize!`.
    ///
    /// # Panics
    ///
    /// Unless the batch [takes rows](Self::takes_rows).
    #[inline(always)]
    pub fn push_rows(&mut self, payments: &[Card], places: &[Row], split: usize, count: usize) {
        let Self::Packed(columns) = self else { panic!("this deck is too large for rows") };
        pack(payments, places, split as u8, columns, columns.len);
        columns.len += count;
    }

    /// Whether [`Self::push_rows`] can fill this batch. That depends on what the kernels can play,
    /// so it must not decide what is drawn.
    pub fn takes_rows(&self) -> bool {
        matches!(self, Self::Packed(_))
    }

    /// How many cards of each kind A holds in a deal, by their penalty.
    #[inline(always)]
    pub fn held_by_a(&self, index: usize) -> [usize; 5] {
        match self {
            Self::Packed(columns) => columns.get(index).held_by_leader(),
            Self::Plain(deals) => {
                let held = Deck::of(deals[index].a());
                Card::ALL.map(|card| held.count(card))
            }
        }
    }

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

/// Writes the 64 deals that have each of `payments` at its row of `places`.
#[inline(always)]
fn pack(payments: &[Card], places: &[Row], split: u8, columns: &mut Columns, first: usize) {
    let (mut low, mut high, mut values) = ([0u32; WIDTH], [0u32; WIDTH], [0u32; WIDTH]);
    for (card, place) in payments.iter().zip(places) {
        for lane in 0..WIDTH {
            let place = place[lane] as u8 as u32;
            low[lane] |= 1u32.unbounded_shl(place);
            high[lane] |= 1u32.unbounded_shl(place ^ 32);
        }
        // A jack's value is 0.
        if *card != Card::Jack {
            let (value, bits_above) = (card.penalty() as u32 - 1, bits_above(places, place));
            for lane in 0..WIDTH {
                values[lane] |= value.unbounded_shl(bits_above[lane] as u8 as u32);
            }
        }
    }
    let splits =
        bits_above(places, &[split as i8; WIDTH]).map(|bits| (bits as u32) << 8 | u32::from(split));
    for (column, row) in [
        (&mut columns.low, low),
        (&mut columns.high, high),
        (&mut columns.values, values),
        (&mut columns.splits, splits),
    ] {
        column[first..first + WIDTH].copy_from_slice(&row);
    }
}

/// The bits that the values of the payment cards above `limit` take.
#[inline(always)]
fn bits_above(places: &[Row], limit: &Row) -> Row {
    let mut above = [0; WIDTH];
    for place in places {
        for lane in 0..WIDTH {
            above[lane] += i8::from(place[lane] < limit[lane]);
        }
    }
    for count in &mut above {
        *count *= 2;
    }
    above
}

//! A number for each day of a party.

use crate::engine::combinations::members;
use crate::engine::simd::{MAX_LANES, load, store};
use fearless_simd::prelude::*;
use std::ops::{Add, Deref, DerefMut};

/// The most days in a party: as many as the bits of a word, so that one can list the few days that
/// need work of their own.
pub(crate) const DAYS: usize = 64;

/// The days that are being played.
#[derive(Clone, Copy, Default)]
pub(crate) struct Party {
    days: usize,
}

impl Party {
    pub fn of(days: usize) -> Self {
        assert!((1..=DAYS).contains(&days));
        Self { days }
    }

    #[inline(always)]
    pub fn days(self) -> std::ops::Range<usize> {
        0..self.days.min(DAYS)
    }

    /// The first day of each vector of so many `lanes`.
    #[inline(always)]
    pub fn vectors(self, lanes: usize) -> impl Iterator<Item = usize> {
        (0..self.days.div_ceil(lanes)).map(move |vector| vector * lanes)
    }

    /// The days whose bit is set in `lanes`.
    #[inline(always)]
    pub fn among(self, lanes: u64) -> impl Iterator<Item = usize> {
        members(lanes & u64::MAX >> (DAYS - self.days))
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct ByDay<T, const LEN: usize = DAYS>([T; LEN]);

/// As many days as the widest vector holds. A load or a store takes its day modulo that.
pub(crate) type Sixteen<T> = ByDay<T, MAX_LANES>;

impl<T: Copy, const LEN: usize> ByDay<T, LEN> {
    pub const fn all(value: T) -> Self {
        Self([value; LEN])
    }

    /// The vector from the day `first` on, which is a multiple of its length.
    #[inline(always)]
    pub fn load<S: Simd, V: SimdBase<S, Element = T>>(&self, simd: S, first: usize) -> V {
        load(simd, &self.0, Self::in_bounds(first, V::LEN))
    }

    #[inline(always)]
    pub fn store<S: Simd, V: SimdBase<S, Element = T>>(&mut self, vector: V, first: usize) {
        store(vector, &mut self.0, Self::in_bounds(first, V::LEN));
    }

    #[inline(always)]
    pub fn add<S: Simd, V>(&mut self, vector: V, first: usize)
    where
        V: SimdBase<S, Element = T> + Add<Output = V>,
    {
        self.store(self.load::<S, V>(vector.token(), first) + vector, first);
    }

    /// The day modulo `LEN`, in a form that spares the checks of bounds.
    #[inline(always)]
    fn in_bounds(first: usize, lanes: usize) -> usize {
        first & (LEN - lanes)
    }
}

impl<T: Copy + Default, const LEN: usize> Default for ByDay<T, LEN> {
    fn default() -> Self {
        Self::all(T::default())
    }
}

impl<T, const LEN: usize> Deref for ByDay<T, LEN> {
    type Target = [T; LEN];

    #[inline(always)]
    fn deref(&self) -> &[T; LEN] {
        &self.0
    }
}

impl<T, const LEN: usize> DerefMut for ByDay<T, LEN> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T; LEN] {
        &mut self.0
    }
}

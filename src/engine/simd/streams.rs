//! Random streams side by side, one in each lane: PCG64-DXSM, as `rand_pcg` has it.

use crate::engine::Stream;
use fearless_simd::prelude::*;

pub(super) const MULTIPLIER: u64 = 0xda94_2042_e4dd_58b5;
const LOW_HALF: u64 = u32::MAX as u64;

/// A number of 128 bits in each lane.
#[derive(Clone, Copy)]
pub(super) struct Doubles<S: Simd> {
    high: S::u64s,
    low: S::u64s,
}

impl<S: Simd> Doubles<S> {
    #[inline(always)]
    pub fn from_fn(simd: S, number: impl Fn(usize) -> u128) -> Self {
        Self {
            high: S::u64s::from_fn(simd, |lane| (number(lane) >> 64) as u64),
            low: S::u64s::from_fn(simd, |lane| number(lane) as u64),
        }
    }

    /// `self × factor + addend`. The low words are multiplied as at school, in digits of 32 bits.
    #[inline(always)]
    pub fn multiply_add(self, factor: u128, addend: Self) -> Self {
        let digits = [self.low & LOW_HALF, self.low >> 32];
        let factors = [factor as u64 & LOW_HALF, factor as u64 >> 32];
        let units = digits[0] * factors[0] + (addend.low & LOW_HALF);
        let tens = digits[1] * factors[0] + (addend.low >> 32) + (units >> 32);
        let more_tens = digits[0] * factors[1] + (tens & LOW_HALF);
        let carried = digits[1] * factors[1] + (tens >> 32) + (more_tens >> 32);
        let crossed = self.high * factor as u64 + self.low * (factor >> 64) as u64;
        Self { high: carried + crossed + addend.high, low: (more_tens << 32) | (units & LOW_HALF) }
    }

    /// The random words of generators in these states.
    #[inline(always)]
    pub fn output(self) -> S::u64s {
        let mixed = (self.high ^ (self.high >> 32)) * MULTIPLIER;
        (mixed ^ (mixed >> 48)) * (self.low | 1)
    }
}

/// Each lane gives the words of its own [`Stream`].
#[derive(Clone, Copy)]
pub(crate) struct Streams<S: Simd> {
    states: Doubles<S>,
    increments: Doubles<S>,
}

impl<S: Simd> Streams<S> {
    #[inline(always)]
    pub fn from_fn<'a>(simd: S, stream: impl Fn(usize) -> &'a Stream) -> Self {
        Self {
            states: Doubles::from_fn(simd, |lane| stream(lane).0.state()),
            increments: Doubles::from_fn(simd, |lane| stream(lane).0.stream() << 1 | 1),
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> S::u64s {
        let words = self.states.output();
        self.states = self.states.multiply_add(MULTIPLIER.into(), self.increments);
        words
    }

    /// Only `lanes` move on. What the others give is of no use.
    #[inline(always)]
    pub fn next_in(&mut self, lanes: S::mask64s) -> S::u64s {
        let before = self.states;
        let words = self.next();
        self.states.high = lanes.select(self.states.high, before.high);
        self.states.low = lanes.select(self.states.low, before.low);
        words
    }

    /// [`Stream::below`] in `lanes`, and 0 in the others.
    #[inline(always)]
    pub fn below_in(&mut self, bound: Bound, mut lanes: S::mask64s) -> S::u64s {
        let mut numbers = S::u64s::splat(self.states.low.token(), 0);
        loop {
            let words = self.next_in(lanes);
            let units = (words & LOW_HALF) * u64::from(bound.value);
            let tens = (words >> 32) * u64::from(bound.value) + (units >> 32);
            numbers = lanes.select(tens >> 32, numbers);
            lanes &= ((tens << 32) | (units & LOW_HALF)).simd_lt(bound.rejected);
            if !lanes.any_true() {
                return numbers;
            }
        }
    }
}

/// A positive bound of draws, with its division done.
#[derive(Clone, Copy)]
pub(crate) struct Bound {
    value: u32,
    /// A word is drawn again if the low half of its product with the bound is below this.
    rejected: u64,
}

impl Bound {
    pub fn new(value: u32) -> Self {
        Self { value, rejected: u64::from(value).wrapping_neg() % u64::from(value) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::simd::{Backend, vectorize};

    #[inline(always)]
    fn compare<S: Simd>(simd: S) {
        let mut plain = Vec::from_iter((0..S::u64s::LEN as u64).map(Stream::new));
        let mut streams = Streams::from_fn(simd, |lane| &plain[lane]);
        for step in 1..300u32 {
            let words = streams.next();
            let lanes = S::mask64s::from_bitmask(simd, step.into());
            let numbers = streams.below_in(Bound::new(step.pow(3)), lanes);
            for (lane, stream) in plain.iter_mut().enumerate() {
                assert_eq!(words[lane], stream.next_u64());
                let draws = step >> lane & 1 == 1;
                assert_eq!(numbers[lane], if draws { stream.below(step.pow(3).into()) } else { 0 });
            }
        }
    }

    #[test]
    fn each_lane_follows_its_stream() {
        for backend in Backend::available() {
            vectorize!(backend, simd => compare(simd));
        }
    }
}

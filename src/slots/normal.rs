//! Normal and exponential variates from rolls.
//!
//! Everything is plain `f32` arithmetic, which the compiler puts in vectors and may neither fuse nor
//! reorder. The logarithm, the sine and the cosine are short polynomials for that reason.

use super::lanes::{ByDay, Sixteen};
use crate::engine::simd::MAX_LANES;
use std::f32::consts::{FRAC_1_SQRT_2, LN_2};

/// Twice an odd number near 2^31 over the golden ratio. A roll and its product with this lie evenly
/// over a square, and the product does not depend on the roll's highest bit.
const GOLDEN: u32 = 0x9e37_79ba;
const HALF_THE_ROLLS: f32 = (1u32 << 31) as f32;
const SIGN: u32 = 1 << 31;
/// Fitted by least squares to `sin(π x / 2) / x` and `cos(π x / 2)` from -1 to 1, as polynomials
/// in `x²`. They err by 6e-7 and 7e-6.
const SINE: [f32; 4] = [1.570_791, -0.645_892_7, 0.079_433_97, -0.004_332_882];
const COSINE: [f32; 4] = [0.999_993_25, -1.233_483_7, 0.252_578, -0.019_094_246];

/// An exponential variate from all the bits of a roll but the highest: minus the logarithm of their
/// share of 2^31.
///
/// That share is split into a power of two and a mantissa `(1 − s) / (1 + s)` near 1. Three terms of
/// the series of `2 artanh s` then give six digits.
#[inline(always)]
pub(super) fn exponential_of(roll: u32) -> f32 {
    const LEAST_MANTISSA: i32 = FRAC_1_SQRT_2.to_bits() as i32;
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    let bits = ((roll & !SIGN) as i32 as f32 + 0.5).to_bits() as i32;
    let from_least = bits - (LEAST_MANTISSA + (31 << FRACTION_BITS));
    let exponent = from_least >> FRACTION_BITS;
    let fraction = from_least & ((1 << FRACTION_BITS) - 1);
    let mantissa = f32::from_bits((LEAST_MANTISSA + fraction) as u32);
    let s = (1.0 - mantissa) / (1.0 + mantissa);
    let square = s * s;
    s * (2.0 + square * (2.0 / 3.0 + square * (2.0 / 5.0))) - exponent as f32 * LN_2
}

#[inline(always)]
fn cubic([a, b, c, d]: [f32; 4], x: f32) -> f32 {
    a + x * (b + x * (c + x * d))
}

/// Two independent normal variates, by the method of Box and Muller. The roll's `exponential` gives
/// the radius, and its product with [`GOLDEN`] the angle, so that both have all its bits.
#[inline(always)]
pub(super) fn normals_of(roll: u32, exponential: f32) -> [f32; 2] {
    // Half a turn, and a random sign for the other half.
    let radius = (2.0 * exponential).sqrt();
    let radius = f32::from_bits(radius.to_bits() ^ roll & SIGN);
    let angle = roll.wrapping_mul(GOLDEN) as i32 as f32 / HALF_THE_ROLLS;
    let square = angle * angle;
    [radius * angle * cubic(SINE, square), radius * cubic(COSINE, square)]
}

/// One of those. The sign of the roll alone decides its own, so it is exactly symmetric.
#[inline(always)]
pub(super) fn normal_of(roll: u32) -> f32 {
    normals_of(roll, exponential_of(roll))[1]
}

/// Two normal variates from each of the `rolls` of sixteen days.
///
/// Each step is a loop of its own. A CPU overlaps the turns of a short loop, but has no room for
/// several of a long one.
#[inline(always)]
pub(super) fn draw_normals(rolls: &[ByDay<u32>], normals: &mut [Sixteen<f32>]) {
    let pairs = normals.as_chunks_mut().0;
    for (rolls, [exponentials, _]) in rolls.iter().zip(&mut *pairs) {
        let rolls = sixteen_of(rolls);
        for day in 0..MAX_LANES {
            exponentials[day] = exponential_of(rolls[day]);
        }
    }
    for (rolls, [first, second]) in rolls.iter().zip(pairs) {
        let rolls = sixteen_of(rolls);
        for day in 0..MAX_LANES {
            [first[day], second[day]] = normals_of(rolls[day], first[day]);
        }
    }
}

/// A copy, which the compiler knows that no store can change.
#[inline(always)]
fn sixteen_of(rolls: &ByDay<u32>) -> [u32; MAX_LANES] {
    std::array::from_fn(|day| rolls[day])
}

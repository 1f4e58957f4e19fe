//! The way to give a named operation an instruction that only some CPUs have.
//!
//! An operation starts with an [`instruction!`] for each back end that has a better way, and ends
//! with the portable way. Kernels call the operation, so there is still one kernel to read:
//!
//! ```text
//! #[inline(always)]
//! fn leading_zeros<S: Simd>(x: S::i32s) -> S::i32s {
//!     instruction!(Avx512, |x| _mm512_lzcnt_epi32(x));
//!     S::i32s::from_fn(x.token(), |lane| x[lane].leading_zeros() as i32)
//! }
//! ```
//!
//! Give each operation a test that compares every back end with a scalar formula.

/// On the back end `Avx512` or `Avx2`, returns the value of some intrinsics from the enclosing
/// function. The arguments are vectors in scope, of the back end's width and with lanes of any type,
/// and the body sees them as integer registers. On any other back end, this compiles to nothing.
macro_rules! instruction {
    (Avx512, $($closure:tt)*) => {
        $crate::engine::simd::instruction::instruction!(@ Avx512, __m512i, u8x64, $($closure)*)
    };
    (Avx2, $($closure:tt)*) => {
        $crate::engine::simd::instruction::instruction!(@ Avx2, __m256i, u8x32, $($closure)*)
    };
    (@ $level:ident, $register:ident, $bytes:ident,
        |$first:ident $(, $other:ident)*| $body:expr) => {
        #[cfg(target_arch = "x86_64")]
        if let fearless_simd::Level::$level(token) = $first.token().level() {
            use $crate::engine::simd::instruction::{from_bytes, to_bytes};
            use fearless_simd::$bytes;
            use std::arch::x86_64::*;
            fearless_simd::kernel!(
                #[inline(always)]
                fn run(token: $level, $first: $register $(, $other: $register)*) -> $register {
                    let _ = token;
                    $body
                }
            );
            let result = run(
                token,
                $bytes::from_slice(token, to_bytes($first).as_slice()).into(),
                $($bytes::from_slice(token, to_bytes($other).as_slice()).into(),)*
            );
            return from_bytes($first.token(), $bytes::simd_from(token, result).as_slice());
        }
    };
}
pub(crate) use instruction;

#[cfg(target_arch = "x86_64")]
pub(crate) use casts::{from_bytes, to_bytes};

#[cfg(target_arch = "x86_64")]
mod casts {
    use fearless_simd::prelude::*;

    #[inline(always)]
    pub fn to_bytes<S: Simd, V: SimdBase<S>>(vector: V) -> V::ByteVector {
        vector.to_bytes()
    }

    #[inline(always)]
    pub fn from_bytes<S: Simd, V: SimdBase<S>>(simd: S, bytes: &[u8]) -> V {
        V::from_bytes(V::ByteVector::from_slice(simd, bytes))
    }
}

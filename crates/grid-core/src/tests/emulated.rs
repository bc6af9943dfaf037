//! Vectors of 512 bits on any machine, which replace the portable level in the unit tests.
//!
//! A board then has eight bands, as it has with AVX-512, although the processor may have only SSE2.

use fearless_simd::{Simd, u32x16, u64x8};

use crate::simd::Vectors;

/// Builds the vectors from SSE2 where it can, because building them from scalars doubles the time
/// that the tests take to compile.
pub(crate) fn vectors_of_512_bits() -> impl Vectors {
    #[cfg(target_arch = "x86_64")]
    let token = fearless_simd::Level::baseline().as_sse2().expect("x86-64 always has SSE2");
    #[cfg(not(target_arch = "x86_64"))]
    let token = fearless_simd::Fallback::new();
    Emulated512(token)
}

#[derive(Clone, Copy)]
struct Emulated512<S>(S);

impl<S: Simd> Vectors for Emulated512<S> {
    type Simd = S;
    type U32 = u32x16<S>;
    type U64 = u64x8<S>;

    fn token(self) -> S {
        self.0
    }
}

//! The two halves of a full adder.

use fearless_simd::prelude::*;

use crate::Bits;

/// Bits that can be added up, three at a time.
pub(crate) trait Gates: Bits {
    /// The bits that are set in one of the three or in all: the sum.
    fn odd(a: Self, b: Self, c: Self) -> Self;

    /// The bits that are set in two or more: the carry.
    fn most(a: Self, b: Self, c: Self) -> Self;
}

impl<S: Simd, V: ExtractToken<S = S> + SimdInt<S>> Gates for V {
    #[inline(always)]
    fn odd(a: V, b: V, c: V) -> V {
        a ^ b ^ c
    }

    #[inline(always)]
    fn most(a: V, b: V, c: V) -> V {
        // AVX-512 does this in one instruction, but the compiler takes three.
        #[cfg(target_arch = "x86_64")]
        if const { size_of::<V>() == 64 }
            && let Some(avx512) = a.token().level().as_avx512()
        {
            return avx512::most(avx512, a, b, c);
        }
        (a & b) | ((a ^ b) & c)
    }
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::_mm512_ternarylogic_epi64;

    use fearless_simd::{Avx512, kernel, prelude::*, u8x64};

    #[inline(always)]
    pub(super) fn most<S: Simd, V: SimdInt<S>>(avx512: Avx512, a: V, b: V, c: V) -> V {
        kernel!(
            #[inline(always)]
            fn gate(avx512: Avx512, a: &[u8], b: &[u8], c: &[u8]) -> u8x64<Avx512> {
                let load = |bytes| u8x64::from_slice(avx512, bytes).into();
                _mm512_ternarylogic_epi64::<0b1110_1000>(load(a), load(b), load(c))
                    .simd_into(avx512)
            }
        );
        let (token, a, b, c) = (a.token(), a.to_bytes(), b.to_bytes(), c.to_bytes());
        let most = gate(avx512, a.as_slice(), b.as_slice(), c.as_slice());
        V::from_bytes(SimdBase::from_slice(token, most.as_slice()))
    }
}

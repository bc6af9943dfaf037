//! Gates with three inputs. AVX-512 does each in one instruction, which the compiler often misses.
//!
//! That instruction takes the gate's truth table as a byte. Other instruction sets use plain logic.
//!
//! ```text
//! inputs a b c    111 110 101 100 011 010 001 000
//! majority         1   1   1   0   1   0   0   0      so its table is 0b1110_1000
//! ```

use fearless_simd::prelude::*;

use crate::Bits;

/// Bits that have the three-input gates of a full adder.
pub(crate) trait Gates: Bits {
    /// Returns the bits that are set in one input or in all three, which is a full adder's sum.
    #[inline(always)]
    fn xor3(a: Self, b: Self, c: Self) -> Self {
        Self::ternary::<0b1001_0110>(a, b, c).unwrap_or(a ^ b ^ c)
    }

    /// Returns the bits that are set in two or more inputs, which is a full adder's carry.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        Self::ternary::<0b1110_1000>(a, b, c).unwrap_or((a & b) | ((a ^ b) & c))
    }

    /// Returns the bits that are set in one or two inputs.
    #[inline(always)]
    fn not_all_equal(a: Self, b: Self, c: Self) -> Self {
        Self::ternary::<0b0111_1110>(a, b, c).unwrap_or((a ^ b) | (b ^ c))
    }

    /// Looks up bit `4a + 2b + c` of `TABLE` for each bit. Returns `None` if this type of vector has no
    /// instruction for that.
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self>;
}

impl<S: Simd, V: ExtractToken<S = S> + SimdInt<S>> Gates for V {
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: V, b: V, c: V) -> Option<V> {
        use fearless_simd::{Avx512, kernel, u8x64};

        kernel!(
            #[inline(always)]
            fn gate<const TABLE: i32>(
                avx512: Avx512,
                a: &[u8],
                b: &[u8],
                c: &[u8],
            ) -> u8x64<Avx512> {
                let load = |bytes| u8x64::from_slice(avx512, bytes).into();
                std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(load(a), load(b), load(c))
                    .simd_into(avx512)
            }
        );
        // Only a 64-byte vector on AVX-512 has the instruction. It goes to `gate` and back as bytes,
        // since `V` may have lanes of any width.
        if const { size_of::<V>() != 64 } {
            return None;
        }
        let (token, a, b, c) = (a.token(), a.to_bytes(), b.to_bytes(), c.to_bytes());
        let bytes =
            gate::<TABLE>(token.level().as_avx512()?, a.as_slice(), b.as_slice(), c.as_slice());
        Some(V::from_bytes(SimdBase::from_slice(token, bytes.as_slice())))
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    fn ternary<const TABLE: i32>(_: V, _: V, _: V) -> Option<V> {
        None
    }
}

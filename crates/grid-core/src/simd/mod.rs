//! The instruction sets, and the vector types that a kernel is compiled for.
//!
//! A *kernel* is a loop of vector instructions. It is written once, generic over [`Vectors`], and
//! entered through [`vectorise`]. All that it calls must be `#[inline(always)]`, or it is compiled
//! without the vector instructions. A [`Level`] is the instruction set that was chosen at run time.
//!
//! ```text
//! vectorise!(level, simd => simd.store(!simd.load_u32(from), to))
//!     inverts 4 words at `sse2` or `neon`, 8 at `avx2` and 16 at `avx512`
//! ```

mod gates;
mod level;
mod scan;

use fearless_simd::prelude::*;

pub(crate) use self::gates::Gates;
pub use self::level::Level;
pub use self::scan::scan;

/// The most 32-bit lanes in any vector.
pub(crate) const MAX_LANES: usize = 16;

/// An instruction set, and the width to use it at.
pub(crate) trait Vectors: Copy {
    type Simd: Simd;
    type U32: SimdInt<Self::Simd, Element = u32>;
    type U64: SimdInt<Self::Simd, Element = u64>;

    /// The value by which `fearless_simd` knows that the processor has this instruction set.
    fn token(self) -> Self::Simd;

    /// Loads a vector from the start of `words`.
    #[inline(always)]
    fn load<V: SimdInt<Self::Simd>>(self, words: &[V::Element]) -> V {
        V::from_slice(self.token(), &words[..V::LEN])
    }

    #[inline(always)]
    fn load_u32(self, words: &[u32]) -> Self::U32 {
        self.load(words)
    }

    /// Writes `vector` over the start of `words`.
    #[inline(always)]
    fn store(self, vector: Self::U32, words: &mut [u32]) {
        vector.store_slice(&mut words[..Self::U32::LEN]);
    }

    /// Counts the set bits of each pair of lanes, which costs less than counting each lane.
    #[inline(always)]
    fn count_ones(self, vector: Self::U32) -> Self::U64 {
        let bytes = SimdBase::from_slice(self.token(), vector.to_bytes().as_slice());
        Self::U64::from_bytes(bytes).count_ones()
    }

    #[inline(always)]
    fn zero(self) -> Self::U32 {
        Self::U32::splat(self.token(), 0)
    }
}

/// Returns an instruction set at the width of its registers.
#[inline(always)]
pub(crate) fn native(token: impl Simd) -> impl Vectors {
    Native(token)
}

#[derive(Clone, Copy)]
struct Native<S>(S);

impl<S: Simd> Vectors for Native<S> {
    type Simd = S;
    type U32 = S::u32s;
    type U64 = S::u64s;

    #[inline(always)]
    fn token(self) -> S {
        self.0
    }
}

/// Compiles `$work` for every level, and runs it at `$level` with `$simd` as its [`Vectors`].
///
/// Unlike `fearless_simd::dispatch!`, this gives SSE4.2 the code of SSE2. No kernel is faster with
/// SSE4.2, and one copy fewer shortens the build. In this crate's tests, the portable level emulates
/// 512-bit vectors, so that any processor tests that width.
macro_rules! vectorise {
    ($level:expr, $simd:pat => $work:expr) => {
        match $level.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx512(token) => vectorise!(@with token, $simd => $work),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx2(token) => vectorise!(@with token, $simd => $work),
            #[cfg(target_arch = "aarch64")]
            fearless_simd::Level::Neon(token) => vectorise!(@with token, $simd => $work),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            level if !level.is_fallback() => {
                let token = level.as_sse2().expect("every x86 level includes SSE2");
                $crate::simd::out_of_line(|| vectorise!(@with token, $simd => $work))
            }
            #[cfg(not(test))]
            _ => {
                let token = fearless_simd::Fallback::new();
                $crate::simd::out_of_line(|| vectorise!(@with token, $simd => $work))
            }
            #[cfg(test)]
            _ => {
                let $simd = $crate::tests::emulated::vectors_of_512_bits();
                $crate::simd::out_of_line(|| $work)
            }
        }
    };
    (@with $token:expr, $simd:pat => $work:expr) => {{
        let $simd = $crate::simd::native($token);
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $work)
    }};
}
pub(crate) use vectorise;

/// Runs `work` without inlining it. A kernel that needs no special instruction could otherwise be
/// inlined into its caller, which would then be larger, and slower to call at every level.
#[inline(never)]
pub(crate) fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl Level {
    /// The number of 32-bit lanes in this level's vectors.
    pub(crate) fn u32_lanes(self) -> usize {
        #[inline(always)]
        fn of<S: Vectors>(_: S) -> usize {
            S::U32::LEN
        }
        vectorise!(self, simd => of(simd))
    }
}

#[cfg(test)]
mod tests {
    use crate::Level;

    /// `-Ctarget-cpu` silently upgrades a chosen level, and the lower ones would go untested.
    #[test]
    fn each_level_runs_at_its_own_width() {
        for level in Level::available() {
            let expected = match level.name() {
                "avx512" | "portable" => 512,
                "avx2" => 256,
                _ => 128,
            };
            let bits = level.scope(|| 32 * Level::current().u32_lanes());
            assert_eq!(bits, expected, "{}", level.name());
        }
        assert_eq!(Level::current().name(), Level::available()[0].name());
    }
}

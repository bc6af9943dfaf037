//! The choice of instruction set, made at run time. [`Level`] has an example.

use std::cell::Cell;

thread_local! {
    static CHOSEN: Cell<Option<Level>> = const { Cell::new(None) };
}

/// An instruction set that this processor has.
///
/// ```
/// use grid_core::Level;
///
/// let slowest = Level::available().pop().unwrap();
/// assert_eq!(slowest.scope(|| Level::current().name()), "portable");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Level(pub(crate) fearless_simd::Level);

impl Level {
    /// The level that this thread's work uses: the best one, except within [`Level::scope`].
    #[inline]
    pub fn current() -> Self {
        CHOSEN.get().unwrap_or_else(|| Self(fearless_simd::Level::new()))
    }

    /// Every level that this processor has, best first.
    pub fn available() -> Vec<Self> {
        use fearless_simd::Level as Simd;
        let levels = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::new().as_avx512().map(Simd::Avx512),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::new().as_avx2().map(Simd::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::new().as_sse4_2().map(Simd::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::new().as_sse2().map(Simd::Sse2),
            #[cfg(target_arch = "aarch64")]
            Simd::new().as_neon().map(Simd::Neon),
            Some(Simd::fallback()),
        ];
        levels.into_iter().flatten().map(Self).collect()
    }

    /// The level's name: `avx512`, `avx2`, `sse4.2`, `sse2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        use fearless_simd::Level as Simd;
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::Sse4_2(_) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::Sse2(_) => "sse2",
            #[cfg(target_arch = "aarch64")]
            Simd::Neon(_) => "neon",
            _ => "portable",
        }
    }

    /// Runs `work` with this level as the current one.
    pub fn scope<T>(self, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<Level>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CHOSEN.set(self.0);
            }
        }
        let _restore = Restore(CHOSEN.replace(Some(self)));
        work()
    }
}

//! The instruction set that kernels run on.

use fearless_simd::Level;

/// The best level that this processor has.
#[cfg(not(test))]
pub(crate) fn level() -> Level {
    Level::new()
}

#[cfg(test)]
pub(crate) use testing::{level, on_each_level};

#[cfg(test)]
mod testing {
    use super::Level;
    use std::cell::Cell;

    thread_local!(static FORCED: Cell<Option<Level>> = const { Cell::new(None) });

    /// The level that [`on_each_level`] chose for this thread. Read it before forking work.
    pub(crate) fn level() -> Level {
        FORCED.get().unwrap_or_else(Level::new)
    }

    /// Runs `test` once on every level that this processor has.
    pub(crate) fn on_each_level(mut test: impl FnMut()) {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let levels = [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
            best.as_avx512().map(Level::Avx512),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let levels = [Some(best)];
        for level in levels.into_iter().flatten() {
            FORCED.set(Some(level));
            test();
        }
        FORCED.set(None);
    }
}

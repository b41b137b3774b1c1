//! The wide-vector twin of the join loop, and whether this processor can run it.

use super::anchor::{Anchor, Anchors};

core::cfg_select! {
    all(feature = "std", target_arch = "x86_64", not(target_feature = "avx2")) => {
        use core::sync::atomic::{AtomicU8, Ordering::Relaxed};
        use std::arch::is_x86_feature_detected as detected;

        const UNKNOWN: u8 = 2;
        static WIDE: AtomicU8 = AtomicU8::new(UNKNOWN);

        /// Whether loops take the AVX2 path that is chosen at run time.
        #[inline(always)]
        pub fn has_wide_vectors() -> bool {
            match WIDE.load(Relaxed) {
                UNKNOWN => allow_wide_vectors(true),
                wide => wide != 0,
            }
        }

        /// Lets loops take the AVX2 path where the processor has it, or keeps them on the portable one. Returns the choice.
        #[cold]
        pub fn allow_wide_vectors(allowed: bool) -> bool {
            let wide = allowed && detected!("avx2") && detected!("bmi1") && detected!("bmi2") && detected!("popcnt");
            WIDE.store(wide.into(), Relaxed);
            wide
        }
    }
    _ => {
        /// This build has one path.
        pub fn has_wide_vectors() -> bool {
            false
        }

        /// This build has one path.
        pub fn allow_wide_vectors(_allowed: bool) -> bool {
            false
        }
    }
}

/// Calls `run`, inlined into a function that may use AVX2 if the processor has it. FMA stays off, so both round alike.
///
/// The user's closure and each anchor are parameters of their own, which is how the optimiser learns that they overlap
/// nothing. It then keeps what the closure borrows in registers.
#[inline(always)]
pub fn dispatch<C, T>(closure: C, [a, b, c]: Anchors<'_>, run: impl FnOnce(C, Anchors<'_>) -> T) -> T {
    #[inline(never)]
    fn portable<C, T>(closure: C, a: Anchor, b: Anchor, c: Anchor, run: impl FnOnce(C, Anchors<'_>) -> T) -> T {
        run(closure, [a, b, c])
    }

    #[cfg(all(feature = "std", target_arch = "x86_64", not(target_feature = "avx2")))]
    if has_wide_vectors() {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn wide<C, T>(closure: C, a: Anchor, b: Anchor, c: Anchor, run: impl FnOnce(C, Anchors<'_>) -> T) -> T {
            run(closure, [a, b, c])
        }

        // SAFETY: `has_wide_vectors` is true only if those features were detected.
        return unsafe { wide(closure, a, b, c, run) };
    }
    portable(closure, a, b, c, run)
}

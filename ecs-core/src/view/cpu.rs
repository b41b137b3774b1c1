//! Whether this processor can run the wide-vector twin of the join loop.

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

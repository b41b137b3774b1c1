//! Numbers that tell one occasion from another, across all registries. No state depends on their values.

use core::num::NonZeroUsize;
use core::sync::atomic::Ordering::Relaxed;

use super::memory::AtomicUsize;

/// A number that no earlier call gave.
pub fn serial() -> NonZeroUsize {
    static ISSUED: AtomicUsize = AtomicUsize::new(0);
    #[cfg(target_has_atomic = "ptr")]
    let issued = ISSUED.fetch_add(1, Relaxed);
    #[cfg(not(target_has_atomic = "ptr"))]
    let issued = ISSUED.load(Relaxed);
    #[cfg(not(target_has_atomic = "ptr"))]
    ISSUED.store(issued.wrapping_add(1), Relaxed);
    NonZeroUsize::MIN.saturating_add(issued)
}

//! The limit on blueprints and registries inside one another, which keeps a damaged file from overflowing the stack.
//!
//! The recursion passes through the game's own serde impls, so the depth cannot be an argument.

use core::fmt::{self, Display};

const LIMIT: usize = 32;

/// One level, for as long as it lives.
pub struct Level(());

pub struct TooDeep;

impl Level {
    pub fn enter() -> Result<Self, TooDeep> {
        let (level, outer) = (Self(()), count(1));
        // The outermost is not inside anything.
        if outer <= LIMIT { Ok(level) } else { Err(TooDeep) }
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        count(-1);
    }
}

/// Changes the number of levels, and returns what it was.
#[cfg(feature = "std")]
fn count(change: isize) -> usize {
    std::thread_local!(static LEVELS: core::cell::Cell<usize> = const { core::cell::Cell::new(0) });
    LEVELS.replace(LEVELS.get().wrapping_add_signed(change))
}

/// With no `std`, all threads share the count. With no atomic addition there is one core, and interrupts nest.
#[cfg(not(feature = "std"))]
fn count(change: isize) -> usize {
    use core::sync::atomic::Ordering::Relaxed;

    use crate::base::memory::AtomicUsize;

    static LEVELS: AtomicUsize = AtomicUsize::new(0);
    #[cfg(target_has_atomic = "ptr")]
    let before = LEVELS.fetch_add(change.cast_unsigned(), Relaxed);
    #[cfg(not(target_has_atomic = "ptr"))]
    let before = LEVELS.load(Relaxed);
    #[cfg(not(target_has_atomic = "ptr"))]
    LEVELS.store(before.wrapping_add_signed(change), Relaxed);
    before
}

impl Display for TooDeep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "blueprints or registries are nested more than {LIMIT} deep; keep them in a resource, by name")
    }
}

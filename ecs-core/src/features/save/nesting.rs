//! The limit on blueprints and registries inside one another, which keeps a damaged file from overflowing the stack.
//!
//! The recursion passes through the game's own serde impls, so the depth cannot be an argument.

use core::fmt::{self, Display};

pub const LIMIT: usize = 32;

/// One level, for as long as it lives.
pub struct Nesting(());

/// The limit that was passed.
pub struct TooDeep(pub usize);

impl Nesting {
    pub fn enter() -> Result<Self, TooDeep> {
        Self::enter_within(LIMIT)
    }

    /// The outermost is not inside anything, so it does not count towards the limit.
    pub fn enter_within(limit: usize) -> Result<Self, TooDeep> {
        let (level, outer) = (Self(()), add(Count::Levels, 1));
        if outer <= limit {
            return Ok(level);
        }
        add(Count::Refusals, 1);
        Err(TooDeep(limit))
    }

    /// A number that changes when a level is refused, for a format whose errors carry no message.
    pub fn refusals() -> usize {
        add(Count::Refusals, 0)
    }
}

impl Drop for Nesting {
    fn drop(&mut self) {
        add(Count::Levels, -1);
    }
}

enum Count {
    Levels,
    Refusals,
}

/// Changes a count, and returns what it was.
#[cfg(feature = "std")]
fn add(count: Count, change: isize) -> usize {
    use core::cell::Cell;
    std::thread_local!(static COUNTS: [Cell<usize>; 2] = const { [Cell::new(0), Cell::new(0)] });
    COUNTS.with(|counts| {
        let count = &counts[count as usize];
        count.replace(count.get().wrapping_add_signed(change))
    })
}

/// With no `std`, all threads share the counts. With no atomic addition there is one core, and interrupts nest.
#[cfg(not(feature = "std"))]
fn add(count: Count, change: isize) -> usize {
    use core::sync::atomic::Ordering::Relaxed;

    use crate::base::memory::AtomicUsize;
    static COUNTS: [AtomicUsize; 2] = [AtomicUsize::new(0), AtomicUsize::new(0)];
    let count = &COUNTS[count as usize];
    #[cfg(target_has_atomic = "ptr")]
    let before = count.fetch_add(change.cast_unsigned(), Relaxed);
    #[cfg(not(target_has_atomic = "ptr"))]
    let before = count.load(Relaxed);
    #[cfg(not(target_has_atomic = "ptr"))]
    count.store(before.wrapping_add_signed(change), Relaxed);
    before
}

impl Display for TooDeep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "blueprints or registries are nested more than {} deep; keep them in a resource, by name", self.0)
    }
}

//! The limits that keep a damaged file from overflowing the stack, and the count of blueprints and registries inside one
//! another. That recursion passes through the game's own serde impls, so its depth cannot be an argument.

use core::fmt::{self, Display};

const LIMIT: usize = 32;

/// One level, for as long as it lives.
pub struct Nesting(());

/// The limit that was passed.
#[derive(Clone, Copy)]
pub enum TooDeep {
    Registries,
    Value,
}

/// How many times each limit has been passed, for a format whose errors carry no message.
pub struct Refusals([usize; 2]);

impl TooDeep {
    #[cold]
    pub fn noted(self) -> Self {
        add(if let Self::Value = self { Count::DeepValues } else { Count::DeepRegistries }, 1);
        self
    }
}

impl Refusals {
    pub fn so_far() -> Self {
        Self([add(Count::DeepRegistries, 0), add(Count::DeepValues, 0)])
    }

    /// The limit that has been passed since, if any.
    pub fn since(self) -> Option<TooDeep> {
        let now = Self::so_far();
        (0..2).find(|&at| now.0[at] != self.0[at]).map(|at| [TooDeep::Registries, TooDeep::Value][at])
    }
}

impl Nesting {
    /// The outermost is not inside anything, so it does not count towards the limit.
    pub fn enter() -> Result<Self, TooDeep> {
        let (level, outer) = (Self(()), add(Count::Levels, 1));
        if outer <= LIMIT { Ok(level) } else { Err(TooDeep::Registries.noted()) }
    }

    /// Whether nothing is being read or written around this level.
    #[cfg(feature = "alloc")]
    pub fn is_outermost(&self) -> bool {
        add(Count::Levels, 0) == 1
    }
}

impl Drop for Nesting {
    fn drop(&mut self) {
        add(Count::Levels, -1);
    }
}

enum Count {
    Levels,
    DeepRegistries,
    DeepValues,
}

/// Changes a count, and returns what it was.
#[cfg(feature = "std")]
fn add(count: Count, change: isize) -> usize {
    use core::cell::Cell;
    std::thread_local!(static COUNTS: [Cell<usize>; 3] = const { [const { Cell::new(0) }; 3] });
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
    static COUNTS: [AtomicUsize; 3] = [const { AtomicUsize::new(0) }; 3];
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
        match self {
            Self::Registries => write!(
                f,
                "it is nested too deep: blueprints or registries lie more than {LIMIT} deep; keep them in a resource, by name"
            ),
            Self::Value => {
                f.write_str("a value is nested too deep; if the file is sound, raise `LoadOptions::max_depth`")
            }
        }
    }
}

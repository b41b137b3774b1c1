//! How much memory a snapshot takes. Rust cannot ask a value what it owns, so this is an estimate.

use std::iter::Sum;
use std::ops::{Add, Sub};

use ecs_registry::{ComponentStats, Introspect};

use crate::Game;
use crate::value::Survey;

/// A storage's few arrays each end in a page that is partly used.
const PARTIAL_PAGES: usize = 3 * 4096;
/// How much more than the limit the snapshots may reserve. Address space is cheap, but not endless.
const RESERVE_FACTOR: usize = if usize::BITS < 64 { 2 } else { 64 };
/// A debug build holds several copies of a registry on the stack while it makes one, and a thread may have 1 MiB.
const LARGEST_ON_STACK: usize = 64 << 10;

#[derive(Clone, Copy, Default)]
pub struct Footprint {
    pub used: usize,
    reserved: usize,
}

impl Footprint {
    /// The part of each storage that has been written, and for what the values own, all that serde sees of them.
    pub fn of<R: Game>(world: &R) -> Self {
        let stats = world.stats();
        let slots = world.slots_used() as f64 / R::CAPACITY.max(1) as f64;
        let written = |bytes: usize, share: f64| bytes.min((bytes as f64 * share) as usize + PARTIAL_PAGES);
        let storage = |row: ComponentStats| {
            let grows = row.strategy.to_string().contains("Unordered");
            written(row.bytes, if grows { 1.0 } else { slots.max(row.count as f64 / row.limit.max(1) as f64) })
        };
        let entities = written(stats.bytes() - stats.iter().map(|row| row.bytes).sum::<usize>(), slots);
        let queues: usize = world.event_queues().iter().map(|queue| queue.bytes).sum();
        let rest = size_of::<R>() + queues + world.tag_bytes() + Survey::of(&world.as_save()).bytes;
        Self { used: entities + stats.iter().map(storage).sum::<usize>() + rest, reserved: stats.bytes() + rest }
    }

    pub fn is_within(self, limit: usize) -> bool {
        self.used <= limit && self.reserved <= limit.saturating_mul(RESERVE_FACTOR)
    }

    pub fn max(self, other: Self) -> Self {
        Self { used: self.used.max(other.used), reserved: self.reserved.max(other.reserved) }
    }
}

/// Snapshots, saves and loads make a second registry, and running out of stack cannot be caught.
pub fn fits_on_stack<R>() -> Result<(), String> {
    if size_of::<R>() <= LARGEST_ON_STACK {
        return Ok(());
    }
    let [size, most] = [size_of::<R>(), LARGEST_ON_STACK].map(|bytes| bytes >> 10);
    Err(format!("the registry's struct takes {size} KiB, and the inspector copies at most {most}; use `memory: Heap`"))
}

impl Add for Footprint {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { used: self.used.saturating_add(other.used), reserved: self.reserved.saturating_add(other.reserved) }
    }
}

impl Sub for Footprint {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { used: self.used - other.used, reserved: self.reserved - other.reserved }
    }
}

impl Sum for Footprint {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), Add::add)
    }
}

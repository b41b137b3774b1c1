//! Entity handles, and the allocator that issues them.

#![deny(unsafe_code)]

mod allocator;
#[cfg(feature = "serde")]
mod encoding;
mod iter;
mod parsing;
mod placement;

use core::fmt;
use core::num::NonZeroU32;

pub use allocator::Allocator;
pub use iter::{Entities, Generations};
pub use parsing::ParseEntityError;
pub use placement::{Kind, Vacancies};
#[cfg(feature = "serde")]
pub use placement::{Run, RunError};

/// A handle to an entity: its slot's index, and the generation that tells it from others that used the slot.
///
/// It prints as `7v2`, and orders by index first, as views do. A handle that names no live entity is dead, whatever
/// its bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    index: u32,
    generation: NonZeroU32,
}

static_assertions::assert_eq_size!(Entity, Option<Entity>, u64);
static_assertions::assert_impl_all!(Entity: Send, Sync);

impl Entity {
    /// A handle that is dead in every registry, for use as a placeholder.
    pub const DANGLING: Self = Self { index: u32::MAX, generation: NonZeroU32::MAX };

    /// The entity's slot, below the registry's capacity. A later entity may reuse it.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// assert_eq!([world.create(), world.create()].map(Entity::index), [0, 1]);
    /// ```
    #[inline]
    pub const fn index(self) -> u32 {
        self.index
    }

    /// How many entities have had this slot, this one included.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let first = world.create();
    /// world.destroy(first);
    /// let second = world.create();
    /// assert_eq!((second.index(), second.generation()), (first.index(), 2));
    /// ```
    #[inline]
    pub const fn generation(self) -> u32 {
        self.generation.get()
    }

    /// The handle as `generation << 32 | index`.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// assert_eq!(world.create().to_bits(), 1 << 32);
    /// ```
    #[inline]
    pub const fn to_bits(self) -> u64 {
        (self.generation.get() as u64) << 32 | self.index as u64
    }

    /// The inverse of [`to_bits`](Self::to_bits), or `None` if the generation is zero.
    ///
    /// ```
    /// # use sample::*;
    /// assert_eq!(Entity::from_bits(2 << 32 | 7).unwrap().to_string(), "7v2");
    /// assert_eq!(Entity::from_bits(7), None);
    /// ```
    #[inline]
    pub const fn from_bits(bits: u64) -> Option<Self> {
        match NonZeroU32::new((bits >> 32) as u32) {
            Some(generation) => Some(Self { index: bits as u32, generation }),
            None => None,
        }
    }

    #[inline(always)]
    pub(crate) const fn new(index: usize, generation: NonZeroU32) -> Self {
        Self { index: index as u32, generation }
    }

    /// The handle for a slot at a generation, which is never below 1.
    #[inline(always)]
    const fn at(index: usize, generation: i32) -> Self {
        let generation = match NonZeroU32::new(generation as u32) {
            Some(generation) => generation,
            None => NonZeroU32::MAX,
        };
        Self::new(index, generation)
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.generation)
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

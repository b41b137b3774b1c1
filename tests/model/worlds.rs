//! A registry for each memory and placement, with a component under each strategy.

use ecs_registry::prelude::*;

use crate::column::{Column, Trio};
use crate::probe::{Probe, Token};
use crate::reach::{ByReference, Lent};

pub const COLUMNS: usize = 10;

/// The columns whose values are zero-sized, and so always read as 0.
pub const MARKERS: [usize; 2] = [3, 8];

/// The columns whose values have no destructor, and so are not counted as live probes.
pub const PLAIN: [usize; 3] = [5, 6, 7];

/// The columns that are `Tracked` in every registry.
pub const TRACKED: [usize; 2] = [7, 9];

/// A component that stands for a number.
pub trait Value: Clone + Send + 'static {
    fn new(id: u32) -> Self;
    fn id(&self) -> u32;
    fn set(&mut self, id: u32);
}

#[derive(Clone, PartialEq)]
pub struct Owned<const COLUMN: usize>(Probe);

impl<const COLUMN: usize> Value for Owned<COLUMN> {
    fn new(id: u32) -> Self {
        Self(Probe::new(id))
    }
    fn id(&self) -> u32 {
        self.0.id()
    }
    fn set(&mut self, id: u32) {
        self.0.set(id);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Plain<const COLUMN: usize>(u32, u16);

impl<const COLUMN: usize> Value for Plain<COLUMN> {
    fn new(id: u32) -> Self {
        Self(id, !id as u16)
    }
    fn id(&self) -> u32 {
        assert_eq!(self.1, !self.0 as u16, "the pieces of a value have come apart");
        self.0
    }
    fn set(&mut self, id: u32) {
        *self = Self::new(id);
    }
}

impl<const COLUMN: usize> Value for Token<COLUMN> {
    fn new(_: u32) -> Self {
        Self::new()
    }
    fn id(&self) -> u32 {
        0
    }
    fn set(&mut self, _: u32) {}
}

type A = Owned<0>;
type B = Owned<1>;
type C = Owned<2>;
type D = Token<3>;
type E = Owned<4>;
type F = Plain<5>;
type G = Plain<6>;
type H = Plain<7>;
type I = Token<8>;
type J = Owned<9>;

pub trait Subject: Registry + Clone + PartialEq + 'static {
    const BY_KIND: bool;
    /// How many values each column holds.
    const LIMITS: [usize; COLUMNS];
    /// How many removals of one component it remembers.
    const LOG: usize;
    const COLUMNS: [&dyn Column<Self>; COLUMNS];

    /// What happened in this frame to each of the `TRACKED` columns.
    fn news(&mut self) -> [News; 2];
}

#[derive(Debug, PartialEq)]
pub struct News {
    pub added: Vec<u32>,
    pub changed: Vec<u32>,
    /// With `None` for each one missed.
    pub removed: Vec<Option<Entity>>,
}

fn news<R: Has<T>, T: Value>(
    added: View<R, Entity, Added<T>>,
    changed: View<R, Entity, Changed<T>>,
    removed: Removed<R, T>,
) -> News {
    News {
        added: added.include_disabled().iter().map(|entity| entity.index()).collect(),
        changed: changed.include_disabled().iter().map(|entity| entity.index()).collect(),
        removed: (0..removed.missed()).map(|_| None).chain(removed.iter().map(Some)).collect(),
    }
}

macro_rules! subject {
    ($world:ident, $Reach:ident, $by_kind:expr, $log:expr, $limits:expr) => {
        impl Subject for $world {
            const BY_KIND: bool = $by_kind;
            const LIMITS: [usize; COLUMNS] = $limits;
            const LOG: usize = $log;
            const COLUMNS: [&dyn Column<Self>; COLUMNS] = [
                &Trio::<A, B, C>::NEW,
                &Trio::<B, C, D>::NEW,
                &Trio::<C, D, E>::NEW,
                &Trio::<D, E, F, $Reach>::NEW,
                &Trio::<E, F, G, $Reach>::NEW,
                &Trio::<F, G, H, $Reach>::NEW,
                &Trio::<G, H, I, $Reach>::NEW,
                &Trio::<H, I, J, $Reach>::NEW,
                &Trio::<I, J, A>::NEW,
                &Trio::<J, A, B>::NEW,
            ];

            fn news(&mut self) -> [News; 2] {
                [self.run(news::<Self, H>), self.run(news::<Self, J>)]
            }
        }
    };
}

macro_rules! worlds {
    ($OnHeap:ident, $OnStack:ident, $placement:ident, $by_kind:expr, $Reach:ident, $Array:ty, $Set:ty, $set:literal) => {
        registry! {
            pub struct $OnHeap {
                // Past 64 words of presence bits.
                capacity: 4300,
                placement: $placement,
                components: {
                    A: Dense,
                    B: Sparse<24>,
                    C: Packed,
                    D: Empty,
                    E: Unordered,
                    F: $Set,
                    G: $Array,
                    H: Tracked<Sparse<150>>,
                    I: Tracked<Empty>,
                    J: Tracked<Unordered>,
                    // Never used. Past 16 components, `destroy` visits only those that an entity may have.
                    u8: Dense, u16: Dense, u32: Dense, u64: Dense, i8: Dense, i16: Dense, i32: Dense, i64: Dense,
                },
            }
        }

        registry! {
            pub struct $OnStack {
                capacity: 200,
                memory: Inline,
                placement: $placement,
                commands: 2048,
                components: {
                    A: Packed<70>,
                    B: Dense,
                    C: Tracked<Dense>,
                    D: Empty,
                    E: Sparse<200>,
                    F: Sparse<9>,
                    G: Packed,
                    H: Tracked<$Set>,
                    I: Dense,
                    J: Tracked<Sparse<70>>,
                },
            }
        }

        subject!($OnHeap, $Reach, $by_kind, usize::MAX, [4300, 24, 4300, 4300, 4300, $set, 4300, 150, 4300, 4300]);
        subject!(
            $OnStack,
            $Reach,
            $by_kind,
            200,
            [70, 200, 200, 200, 200, 9, 200, if $set < 200 { $set } else { 200 }, 200, 70]
        );
    };
}

worlds!(OnHeap, OnStack, Lowest, false, ByReference, Dense, Packed<150>, 150);
// The inline one has more kinds than pages, and its last page is short.
worlds!(OnHeapByKind, OnStackByKind, ByKind, true, Lent, Split, Split, 4300);

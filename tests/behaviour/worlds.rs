//! The registries that the suite runs under, and a population for them.

pub use ecs_registry::prelude::*;

pub(crate) use crate::probe::{self, Fault, Probe, panic_text};

/// Three whole words of presence bits and part of a fourth.
pub const CAPACITY: u32 = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pos(pub u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vel(pub u32);

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(128))]
pub struct Wide(pub u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frozen;

/// Zero-sized with a destructor, under the strategy being tested.
pub type Spark = probe::Token<0>;

/// Zero-sized with a destructor, under `Empty`.
pub type Ghost = probe::Token<1>;

pub type Action<R> = fn(&mut R);

pub trait Subject:
    Has<Pos>
    + Has<Vel>
    + Has<Probe>
    + Has<Wide>
    + Has<Spark>
    + Has<Ghost>
    + Has<Frozen>
    + Clone
    + PartialEq
    + std::fmt::Debug
{
}

macro_rules! subjects {
    ($($name:ident: $memory:ident, $strategy:ty, $marker:ty, $owning:ty;)*) => {$(
        registry! {
            pub struct $name {
                capacity: CAPACITY as usize,
                memory: $memory,
                components: {
                    Pos: $strategy,
                    Vel: $strategy,
                    Probe: $owning,
                    Wide: $strategy,
                    Spark: $owning,
                    Ghost: $marker,
                    Frozen: $marker,
                },
            }
        }

        impl Subject for $name {}
    )*};
}

// The last strategy is for the components that are not `Copy`.
subjects! {
    HeapDense: Heap, Dense, Empty, Dense;
    HeapSparse: Heap, Sparse<200>, Empty, Sparse<200>;
    HeapUnordered: Heap, Unordered, Empty, Unordered;
    HeapPacked: Heap, Packed, Empty, Packed;
    HeapTracked: Heap, Tracked<Packed<200>>, Tracked<Empty>, Tracked<Packed<200>>;
    HeapSplit: Heap, Tracked<Split>, Empty, Dense;
    InlineSplit: Inline, Split, Empty, Dense;
    InlineDense: Inline, Dense, Empty, Dense;
    InlineSparse: Inline, Sparse<200>, Empty, Sparse<200>;
    InlinePacked: Inline, Packed<200>, Empty, Packed<200>;
    InlineTracked: Inline, Tracked<Dense>, Tracked<Empty>, Tracked<Dense>;
}

/// Makes a test of each generic function for each registry. A function left out of the list is reported as dead code.
/// Those after `by reference` keep references to values, and so leave `Split` out.
macro_rules! under_every_strategy {
    ($($test:ident),* $(,)? $(; by reference: $($whole:ident),* $(,)?)?) => {
        $(under_every_strategy!(@test $test: heap_split HeapSplit, inline_split InlineSplit,);)*
        $($(under_every_strategy!(@test $whole:);)*)?
    };
    (@test $test:ident: $($split:tt)*) => {
        mod $test {
            under_every_strategy!(@each $test: $($split)*
                heap_dense HeapDense, heap_sparse HeapSparse, heap_unordered HeapUnordered, heap_packed HeapPacked,
                heap_tracked HeapTracked, inline_dense InlineDense, inline_sparse InlineSparse,
                inline_packed InlinePacked, inline_tracked InlineTracked
            );
        }
    };
    (@each $test:ident: $($name:ident $world:ident),*) => {$(
        #[test]
        fn $name() {
            super::$test::<crate::worlds::$world>();
        }
    )*};
}

// The population has scattered bits, whole bytes, a whole word (64..128) and a run that crosses word edges.

pub fn alive(index: u32) -> bool {
    !matches!(index, 1 | 30 | 170)
}

pub fn has_pos(index: u32) -> bool {
    index >= 40 || !index.is_multiple_of(3)
}

pub fn has_vel(index: u32) -> bool {
    (53..150).contains(&index) || index % 5 < 2
}

pub fn frozen(index: u32) -> bool {
    index.is_multiple_of(7) && !(64..128).contains(&index)
}

pub fn moving(index: u32) -> bool {
    has_pos(index) && has_vel(index)
}

/// The live indices of the population that pass `test`, ascending.
pub fn those(test: fn(u32) -> bool) -> Vec<u32> {
    (0..CAPACITY).filter(|&index| alive(index) && test(index)).collect()
}

/// Every index once, in an order that leaves packed values and hash buckets out of index order.
pub fn scrambled() -> Vec<u32> {
    (0..CAPACITY).map(|step| (step * 77 + 13) % CAPACITY).collect()
}

/// The first handle ever issued for `index`.
pub fn at(index: u32) -> Entity {
    handle(index, 1)
}

pub fn handle(index: u32, generation: u32) -> Entity {
    Entity::from_bits(u64::from(generation) << 32 | u64::from(index)).unwrap()
}

/// The indices of `entities`. Not generic, so that it is compiled once.
pub fn indices(entities: &mut dyn Iterator<Item = Entity>) -> Vec<u32> {
    entities.map(|entity| entity.index()).collect()
}

/// A registry with `count` bare entities.
pub fn bare<R: Registry>(count: u32) -> R {
    let mut world = R::new();
    for _ in 0..count {
        world.create();
    }
    world
}

/// The population: entity `i` may hold `Pos(i)`, `Vel(1000 + i)` and `Frozen`.
pub fn populated<R: Subject>() -> R {
    let mut world = bare::<R>(CAPACITY);
    for index in scrambled() {
        if has_pos(index) {
            world.insert(at(index), (Pos(index),));
        }
        if has_vel(index) {
            world.insert(at(index), (Vel(1000 + index),));
        }
        if frozen(index) {
            world.add(at(index), Frozen);
        }
        if !alive(index) {
            world.destroy(at(index));
        }
    }
    world
}

/// A full registry in which entity `i` holds `Probe(i)`, added out of order.
pub fn probed<R: Subject>() -> R {
    let mut world = bare::<R>(CAPACITY);
    for index in scrambled() {
        world.add(at(index), Probe::new(index));
    }
    world
}

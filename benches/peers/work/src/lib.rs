//! The components, kernels and seeded inputs that every library gets.
//!
//! A [`Work`] says what to do, and a [`Library`] answers it with [`Case`]s: one for each way worth timing.

#![forbid(unsafe_code)]

mod case;
mod components;
pub mod forest;
pub mod frames;
pub mod kernels;
pub mod kinds;
mod scene;
mod spawning;
pub mod survivors;

pub use case::{Case, checksum};
pub use components::*;
pub use kernels::{Kernel, KernelId, Source, Target};
pub use scene::{Body, Scene, Stage};
#[doc(hidden)]
pub use seq_macro::seq;
pub use spawning::{Churn, Spawner, spawn_case};

/// The name of the library under test.
pub const OURS: &str = "ecs-registry";

/// The name of the plain arrays, which show the limit and are nobody's rival.
pub const ARRAYS: &str = "arrays";

/// The variant of the arrays that keeps every field of a component apart.
pub const A_FIELD_EACH: &str = "a field each";

/// A contestant. It gives no case for work that it cannot do.
#[derive(Clone, Copy)]
pub struct Library {
    pub name: &'static str,
    pub cases: fn(&Work) -> Vec<Case>,
}

/// What one pass does, and to which input.
pub enum Work {
    /// Play frames of a game.
    Frames(frames::Script),
    /// Build that game and age it, under each placement.
    HoldGame(frames::Script),
    /// Copy the aged game, under each placement.
    SnapshotGame(frames::Script),
    /// Spawn an entity of each of these four kinds in a cleared world, under each placement.
    SpawnKinds(Vec<u8>),
    /// Destroy the entities in the next list of slots, and spawn others of the same kinds.
    ChurnKinds(Vec<u8>, Vec<Vec<u32>>),
    /// Beside this many of a kind, spawn one more and destroy it, so many times, under each placement.
    ChurnAtEdge {
        beside: u32,
        times: u32,
    },
    /// Play the town's systems after [`survivors::age`], and on the same entities in a new world.
    Survivors,
    /// Look up the entities in these slots.
    GetKinds(Vec<u8>, Vec<u32>),
    /// Move the entities of kind 0 in a [`kinds::crowd`] of few kinds, and in one of many.
    MoveOneKind {
        few: Vec<usize>,
        many: Vec<usize>,
    },
    /// [`advance`] whatever has a velocity and is not frozen, in the library's fastest form.
    Move(Scene),
    /// The same in a `for` loop.
    MoveInForLoop(Scene),
    /// The same through [`advance_flat`].
    MoveSlices(Scene),
    /// [`double`] each health. The number names the one [`Extra`] that its entity also has.
    Small(Vec<(Health, usize)>),
    /// Look up the position in each of these slots, and add up their [`Position::key`]s.
    Get(Scene, Vec<u32>),
    /// Add [`HEALTHY`] to every entity, then remove it from each.
    AddRemove(Scene),
    /// The same with [`Frozen`].
    Toggle(Scene),
    /// Spawn this many [`actor`]s, one at a time, in a cleared world.
    Spawn(u32),
    /// The same in one call.
    SpawnBatch(u32),
    Churn(Churn),
    Kernel(KernelId, usize),
    /// The inverse kernel on one thread, and on two.
    Parallel(usize),
    /// Build a world of just these positions and velocities.
    Hold(Scene),
    /// Move these in a registry of capacity 128, and in one of 16 million.
    MoveInVast(Scene),
    /// Build a registry of capacity 16 million for these, and move them once.
    HoldInVast(Scene),
    /// Read four entities of a `Sparse<4>` among this many others, and among that many.
    FewAmong(usize, usize),
    /// Run a schedule of this many systems, each adding one to a counter.
    Systems(usize),
    /// Queue a spawn for each of these and apply them, then queue their destruction and apply that.
    Deferred(Scene),
    /// One frame: write to the positions in the next list of slots, then add up the keys of the changed ones.
    Changed(Scene, Vec<Vec<u32>>),
    /// Two inverse kernels on separate components of this many entities, in turn and side by side.
    ParallelSystems(usize),
    /// Test for and list one tag on `tagged` entities, with no other tag in use and with `others`.
    TagLookup {
        tagged: usize,
        others: usize,
    },
    /// Destroy those entities.
    TagDestroy {
        tagged: usize,
        others: usize,
    },
    /// Work out each node's [`forest::Global`] from its parent's.
    Propagate(forest::Forest),
    /// Give each child another root.
    Relink(forest::Forest),
    /// Destroy each tree but the first, by its root.
    Fell(forest::Forest),
    /// Add [`HEALTHY`] to every entity and remove it from each, with a hook that counts both.
    Hooks(Scene),
    /// Copy a world of this many [`actor`]s.
    Snapshot(u32),
    /// Copy it back.
    Restore(u32),
    /// Write it with postcard into a warm buffer.
    Save(u32),
    /// Read it into a new world.
    Load(u32),
}

/// The same random numbers on every run.
fn seeded() -> fastrand::Rng {
    fastrand::Rng::with_seed(0x0ec5)
}

/// `lists` lists, each of `length` different numbers below `bound`, in random order.
pub fn picks(lists: usize, length: usize, bound: usize) -> Vec<Vec<u32>> {
    let mut rng = seeded();
    let mut all: Vec<u32> = (0..bound as u32).collect();
    let pick = |_| {
        rng.shuffle(&mut all);
        all[..length].to_vec()
    };
    (0..lists).map(pick).collect()
}

/// The handles in the given slots.
pub fn in_order<H: Copy>(handles: &[H], slots: &[u32]) -> Vec<H> {
    slots.iter().map(|&slot| handles[slot as usize]).collect()
}

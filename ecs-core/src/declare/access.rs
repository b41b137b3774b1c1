//! What a query or a system parameter touches, as constants.
//!
//! This is the only basis of soundness: every view and every system call passes one of the assertions here.
//! `facade::rules` repeats the rules as types, only so that `cargo check` reports them.

use super::Declared;
use crate::base::message::fail;

const BLOCKS: usize = 16;

/// The most components, resources and events in a registry.
pub const ITEM_LIMIT: usize = BLOCKS * 128 - 1;

/// The id of the command queue, which is borrowed as a resource is.
pub const COMMANDS: usize = ITEM_LIMIT;

/// A set of item ids.
#[derive(Clone, Copy)]
struct Ids([u128; BLOCKS]);

impl Ids {
    const NONE: Self = Self([0; BLOCKS]);
    const ALL: Self = Self([u128::MAX; BLOCKS]);

    #[inline]
    const fn only(id: usize) -> Self {
        let mut ids = Self::NONE;
        ids.0[id / 128] = 1 << (id % 128);
        ids
    }

    #[inline]
    const fn union(mut self, other: &Self) -> Self {
        let mut block = 0;
        while block < BLOCKS {
            self.0[block] |= other.0[block];
            block += 1;
        }
        self
    }

    const fn contains(&self, id: usize) -> bool {
        self.0[id / 128] >> (id % 128) & 1 != 0
    }

    #[cfg(feature = "alloc")]
    fn iter(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(block, mut ids)| {
            core::iter::from_fn(move || {
                let id = block * 128 + ids.trailing_zeros() as usize;
                ids &= ids.checked_sub(1)?;
                Some(id)
            })
        })
    }

    /// The lowest id in both.
    const fn common(&self, other: &Self) -> Option<usize> {
        let mut block = 0;
        while block < BLOCKS {
            let both = self.0[block] & other.0[block];
            if both != 0 {
                return Some(block * 128 + both.trailing_zeros() as usize);
            }
            block += 1;
        }
        None
    }
}

/// The items that something borrows, and the components that every entity it visits has or lacks.
#[derive(Clone, Copy)]
pub struct Access {
    /// Includes `writes`.
    reads: Ids,
    writes: Ids,
    with: Ids,
    without: Ids,
    /// The components that its change filters watch. Most have none, which spares the compiler a union.
    watches: Option<Ids>,
    /// An item that it borrows twice, once mutably.
    clash: Option<usize>,
    /// Whether it is the whole registry.
    whole: bool,
}

// What runs only at compile time is `#[inline]`, so that building the library makes no code for it.
impl Access {
    pub const NONE: Self = Self {
        reads: Ids::NONE,
        writes: Ids::NONE,
        with: Ids::NONE,
        without: Ids::NONE,
        watches: None,
        clash: None,
        whole: false,
    };
    pub const SHARED_REGISTRY: Self = Self { reads: Ids::ALL, whole: true, ..Self::NONE };
    pub const EXCLUSIVE_REGISTRY: Self = Self { writes: Ids::ALL, ..Self::SHARED_REGISTRY };

    #[inline]
    pub const fn read(id: usize) -> Self {
        Self { reads: Ids::only(id), ..Self::NONE }
    }

    #[inline]
    pub const fn write(id: usize) -> Self {
        Self { writes: Ids::only(id), ..Self::read(id) }
    }

    /// A change filter on the component.
    #[inline]
    pub const fn watch(id: usize) -> Self {
        Self { watches: Some(Ids::only(id)), ..Self::read(id).with(id) }
    }

    /// The same, for entities that have the component.
    #[inline]
    pub const fn with(self, id: usize) -> Self {
        Self { with: self.with.union(&Ids::only(id)), ..self }
    }

    /// The same, for entities that lack the component.
    #[inline]
    pub const fn without(self, id: usize) -> Self {
        Self { without: self.without.union(&Ids::only(id)), ..self }
    }

    /// The same borrows, with nothing known of the entities: under `Option` or `Or`.
    #[inline]
    pub const fn optional(self) -> Self {
        Self { with: Ids::NONE, without: Ids::NONE, ..self }
    }

    /// Two terms of one query, which borrow from the same entity.
    #[inline]
    pub const fn and(self, other: &Self) -> Self {
        let clash = match (self.clash, other.clash) {
            (None, None) => self.overlap(other),
            (Some(id), _) | (_, Some(id)) => Some(id),
        };
        Self { clash, ..self.filtered(other) }
    }

    /// A query and its filter. The filter reads an entity before the query borrows it, so they cannot clash.
    #[inline]
    pub const fn filtered(self, filter: &Self) -> Self {
        Self {
            reads: self.reads.union(&filter.reads),
            writes: self.writes.union(&filter.writes),
            with: self.with.union(&filter.with),
            without: self.without.union(&filter.without),
            watches: match (&self.watches, &filter.watches) {
                (Some(own), Some(more)) => Some(own.union(more)),
                (watches, None) | (None, watches) => *watches,
            },
            ..self
        }
    }

    /// An item that one writes and the other borrows.
    const fn overlap(&self, other: &Self) -> Option<usize> {
        match self.writes.common(&other.reads) {
            None => other.writes.common(&self.reads),
            found => found,
        }
    }

    /// An item that keeps two parameters from being used together.
    pub const fn conflict(&self, other: &Self) -> Option<usize> {
        let apart = self.with.common(&other.without).is_some() || other.with.common(&self.without).is_some();
        if apart { None } else { self.overlap(other) }
    }

    /// The items that it reads or writes.
    #[cfg(feature = "rayon")]
    pub fn borrowed(&self) -> impl Iterator<Item = usize> {
        self.reads.iter()
    }

    /// Whether it has a `Without`, which may keep it apart from another.
    #[cfg(feature = "rayon")]
    pub fn excludes_any(&self) -> bool {
        self.without.common(&Ids::ALL).is_some()
    }

    /// Whether filters keep it apart from the same parameters as the other.
    #[cfg(feature = "rayon")]
    pub fn has_filters_of(&self, other: &Self) -> bool {
        self.with.0 == other.with.0 && self.without.0 == other.without.0
    }

    pub const fn writes(&self, id: usize) -> bool {
        self.writes.contains(id)
    }

    #[cfg(feature = "alloc")]
    pub const fn writes_any(&self) -> bool {
        self.writes.common(&Ids::ALL).is_some()
    }

    /// The components that its change filters watch.
    #[cfg(feature = "alloc")]
    pub fn watched(&self) -> impl Iterator<Item = usize> {
        self.watches.iter().flat_map(|ids| ids.iter())
    }

    #[cfg(feature = "alloc")]
    pub fn watches_any(&self) -> bool {
        self.watches.is_some()
    }

    /// Whether it is the whole registry, shared or exclusive.
    pub const fn is_whole(&self) -> bool {
        self.whole
    }

    /// Whether it is the whole registry, to change.
    #[cfg(feature = "alloc")]
    pub const fn is_exclusive(&self) -> bool {
        self.whole && self.writes_any()
    }

    /// Fails the build if a query borrows a component twice, once mutably.
    pub const fn assert_sound<R: Declared>(&self) {
        if let Some(id) = self.clash {
            let name = R::DECLARATION.items[id].name;
            fail(&["this query borrows `", name, "` twice, once mutably; keep one of the two terms"]);
        }
    }

    /// Fails the build if a change filter watches a component that is not `Tracked`.
    pub const fn assert_tracked<R: Declared>(&self) {
        let (Some(watches), mut id) = (&self.watches, 0) else { return };
        while id < R::DECLARATION.strategies.len() {
            if watches.contains(id) {
                assert_tracked::<R>(id);
            }
            id += 1;
        }
    }

    /// Fails the build if two parameters of a system clash.
    pub const fn assert_beside<R: Declared>(&self, other: &Self) {
        let (registry, items) = (R::DECLARATION.name, R::DECLARATION.items);
        if self.whole || other.whole {
            fail(&["a system that takes the whole `", registry, "` takes nothing else; remove the other parameters"]);
        }
        let (id, fix) = match self.conflict(other) {
            None => return,
            Some(COMMANDS) => fail(&["this system takes `Commands` twice; keep one"]),
            Some(id) if id < R::DECLARATION.strategies.len() => (id, "keep the views apart with `With` and `Without`"),
            Some(id) => (id, "keep the one that writes"),
        };
        fail(&["two parameters of this system borrow `", items[id].name, "`, one mutably; ", fix]);
    }
}

/// Fails the build unless the component is `Tracked`.
pub const fn assert_tracked<R: Declared>(id: usize) {
    if !R::DECLARATION.strategies[id].tracked {
        let name = R::DECLARATION.items[id].name;
        fail(&["changes to `", name, "` are not tracked; wrap its strategy in `Tracked<..>`, as in `Tracked<Dense>`"]);
    }
}

/// What the advisor asks of a view.
#[cfg(feature = "profile")]
impl Access {
    /// The components that it reads, requires or excludes.
    pub fn named(&self) -> impl Iterator<Item = usize> {
        self.reads.union(&self.with).union(&self.without).iter()
    }

    pub fn reads(&self, id: usize) -> bool {
        self.reads.contains(id)
    }

    pub fn requires(&self, id: usize) -> bool {
        self.with.contains(id)
    }

    pub fn excludes(&self, id: usize) -> bool {
        self.without.contains(id)
    }
}

//! Tags: names and numbers that entities gain and lose at run time.

#![deny(unsafe_code)]

mod commands;
mod entities;
mod index;
mod members;
mod scope;
mod side;
mod table;
mod tag;
mod views;

use alloc::boxed::Box;

pub use entities::TaggedEntities;
pub use scope::Tagged;
pub use tag::Tag;

use self::index::Index;
use self::members::Members;
use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::memory::{Layout, blank_struct};
use crate::base::message::fail;
use crate::declare::{Declared, SideState};
use crate::state::Core;

const LISTED: &str = "`Sides` lists the tags";

/// The tags of one registry, by entity index. Only live entities have any. It is all zeros until the first.
pub struct Tags {
    /// Whether any entity has a tag, so that `destroy` need not look further.
    in_use: bool,
    /// Whether a large index has been freed. A game that fills another will do so again, so that one is kept.
    freed_once: bool,
    index: Option<Box<Index>>,
}

blank_struct!(Tags { in_use, freed_once, index });

impl Tags {
    #[inline]
    fn used(&self) -> Option<&Index> {
        self.index.as_deref().filter(|_| self.in_use)
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut Index) -> T) -> T {
        let index = self.index.get_or_insert_default();
        let outcome = change(index);
        self.in_use = !index.is_empty();
        if !self.in_use && index.is_large() && !self.freed_once {
            (self.index, self.freed_once) = (None, true);
        }
        outcome
    }

    /// The tags of an entity, in ascending order.
    pub fn of(&self, entity: usize) -> impl ExactSizeIterator<Item = Tag<'_>> + Clone {
        self.used().unwrap_or(Index::EMPTY).tags_of(entity)
    }

    /// The entities that have a tag.
    pub fn members(&self, tag: Tag<'_>) -> &Members {
        self.used().and_then(|index| index.members(tag)).unwrap_or(Members::EMPTY)
    }

    /// Gives a tag to a live entity, and returns whether it was new to it.
    pub fn insert(&mut self, entity: usize, tag: Tag<'_>) -> bool {
        self.change(|index| index.insert(entity, tag))
    }

    /// Takes a tag from an entity, and returns whether it had it.
    pub fn remove(&mut self, entity: usize, tag: Tag<'_>) -> bool {
        self.in_use && self.change(|index| index.remove(entity, tag))
    }
}

/// Fails the build for a registry that may not allocate.
pub const fn validate_tags<R: Declared>() {
    if R::Layout::INLINE {
        let name = R::DECLARATION.name;
        fail(&["tags allocate, and `", name, "` is `Inline`; use an `Empty` component, or `memory: Heap`"]);
    }
}

/// The same mistake as `cargo check` reports it. No registry implements this.
#[diagnostic::on_unimplemented(
    message = "tags allocate, and `{Self}` is `Inline`",
    label = "use an `Empty` component, or `memory: Heap`"
)]
pub trait Taggable {}

impl<R: Declared> Core<R> {
    #[inline(always)]
    pub(crate) fn tags(&self) -> &Tags {
        self.side.part().expect(LISTED)
    }

    #[inline(always)]
    pub(crate) fn tags_mut(&mut self) -> &mut Tags {
        self.side.part_mut().expect(LISTED)
    }

    pub(crate) fn tag(&mut self, entity: Entity, tag: Tag<'_>) -> Result<(), Error> {
        const { validate_tags::<R>() };
        self.live(entity).map(|index| _ = self.tags_mut().insert(index, tag))
    }

    pub(crate) fn untag(&mut self, entity: Entity, tag: Tag<'_>) -> bool {
        const { validate_tags::<R>() };
        self.entities.index_of(entity).is_some_and(|index| self.tags_mut().remove(index, tag))
    }

    pub(crate) fn is_tagged(&self, entity: Entity, tag: Tag<'_>) -> bool {
        const { validate_tags::<R>() };
        self.entities.index_of(entity).is_some_and(|index| self.tags().members(tag).contains(index))
    }

    pub(crate) fn tagged(&self, tag: Tag<'_>) -> TaggedEntities<'_> {
        const { validate_tags::<R>() };
        TaggedEntities::new(self.entities.iter(), self.tags().members(tag).blocks())
    }

    pub(crate) fn tags_of(&self, entity: Entity) -> impl Iterator<Item = Tag<'_>> {
        const { validate_tags::<R>() };
        self.entities.index_of(entity).into_iter().flat_map(|index| self.tags().of(index))
    }
}

//! Tags: names and numbers that entities gain and lose at run time.

#![forbid(unsafe_code)]

mod commands;
mod entities;
mod scope;
mod views;

pub use entities::TaggedEntities;
pub use scope::Tagged;

use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::memory::Layout;
use crate::base::message::fail;
pub use crate::base::tag::Tag;
use crate::declare::Declared;
use crate::state::Core;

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
    pub(crate) fn tag(&mut self, entity: Entity, tag: Tag<'_>) -> Result<(), Error> {
        const { validate_tags::<R>() };
        self.live(entity).map(|index| _ = self.side.tags.insert(index, tag))
    }

    pub(crate) fn untag(&mut self, entity: Entity, tag: Tag<'_>) -> bool {
        const { validate_tags::<R>() };
        self.entities.index_of(entity).is_some_and(|index| self.side.tags.remove(index, tag))
    }

    pub(crate) fn is_tagged(&self, entity: Entity, tag: Tag<'_>) -> bool {
        const { validate_tags::<R>() };
        self.entities.index_of(entity).is_some_and(|index| self.side.tags.members(tag).contains(index))
    }

    pub(crate) fn tagged(&self, tag: Tag<'_>) -> TaggedEntities<'_> {
        const { validate_tags::<R>() };
        TaggedEntities::new(self.entities.iter(), self.side.tags.members(tag).blocks())
    }

    pub(crate) fn tags_of(&self, entity: Entity) -> impl Iterator<Item = Tag<'_>> {
        const { validate_tags::<R>() };
        self.entities.index_of(entity).into_iter().flat_map(|index| self.side.tags.of(index))
    }
}

//! A hash of a registry's state that does not depend on how it is stored.

mod digest;
mod serializer;

use serde::Serialize;

use super::{SaveVisitor, SavesContents};
use crate::base::entity::Entity;
use crate::declare::{ComponentOf, Declared, ResourceOf};
#[cfg(feature = "alloc")]
use crate::features::tags::Tag;
use crate::state::{Core, core_of};
use crate::view::View;
use digest::Digest;
use serializer::Failed;

/// `Registry::checksum`. Each part is hashed under its name and the hashes are summed, so their order does not matter.
pub fn checksum<R: SavesContents>(registry: &R) -> u64 {
    let core = core_of(registry);
    let mut summing = Summing { core, sum: 0 };
    summing.add(Part::Entities, "live", |digest| digest.handles(core.entities.iter()));
    summing.add(Part::Entities, "disabled", |digest| {
        digest.handles(core.entities.handles(core.entities.disabled_words()))
    });
    #[cfg(feature = "alloc")]
    for (tag, words) in core.tags().all() {
        let entities = core.entities.handles(words);
        match tag {
            Tag::Name(name) => summing.add(Part::Tag, name, |digest| digest.handles(entities)),
            Tag::Number(number) => summing.add(Part::NumberTag, "", |digest| {
                number.serialize(&mut *digest)?;
                digest.handles(entities)
            }),
        }
    }
    R::visit_saved(&mut summing);
    summing.sum
}

/// Keeps apart parts of different kinds that have the same name.
enum Part {
    Entities,
    Component,
    Resource,
    #[cfg(feature = "alloc")]
    Tag,
    #[cfg(feature = "alloc")]
    NumberTag,
}

struct Summing<'a, R: Declared> {
    core: &'a Core<R>,
    sum: u64,
}

impl<R: Declared> Summing<'_, R> {
    fn add(&mut self, part: Part, name: &str, contents: impl FnOnce(&mut Digest) -> Result<(), Failed>) {
        let mut digest = Digest::new();
        if (part as u8, name).serialize(&mut digest).and_then(|()| contents(&mut digest)).is_err() {
            panic!("`{name}` failed to serialize, so there is no checksum; declare it `#[transient]` to leave it out");
        }
        self.sum = self.sum.wrapping_add(digest.finish());
    }
}

impl Digest {
    fn handles(&mut self, mut entities: impl Iterator<Item = Entity>) -> Result<(), Failed> {
        entities.try_for_each(|entity| entity.serialize(&mut *self))
    }
}

impl<R: Declared> SaveVisitor<R> for Summing<'_, R> {
    fn component<T: ComponentOf<R> + Serialize>(&mut self) {
        // As in a save, a component that no entity has leaves no trace.
        if self.core.count::<T>() == 0 {
            return;
        }
        let values = View::<R, (Entity, &T), (), _>::shared(self.core).include_disabled();
        self.add(Part::Component, R::DECLARATION.items[T::ID].name, |digest| {
            values.into_iter().try_for_each(|(entity, value)| (entity.index(), value).serialize(&mut *digest))
        });
    }

    fn resource<T: ResourceOf<R> + Serialize>(&mut self) {
        let value = self.core.slot::<T>().get();
        self.add(Part::Resource, R::DECLARATION.items[T::ID].name, |digest| value.serialize(digest));
    }
}

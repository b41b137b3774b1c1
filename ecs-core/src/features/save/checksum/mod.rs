//! A hash of a registry's state that does not depend on how it is stored.

#![forbid(unsafe_code)]

mod digest;
mod serializer;

use serde::Serialize;

use super::write::{Column, Resource, Saved, relations};
use super::{SavesContents, SerdeVisitor, visit_component};
use crate::base::entity::Entity;
use crate::base::mask::{Word, ones};
#[cfg(feature = "alloc")]
use crate::base::tag::Tag;
use crate::declare::{ComponentOf, Declared};
use crate::state::{Core, core_of};
use digest::Digest;
use serializer::Failed;

/// `Registry::checksum`. Each part is hashed under its name and the hashes are summed, so their order does not matter.
pub fn checksum<R: SavesContents>(registry: &R) -> u64 {
    let (core, items) = (core_of(registry), R::DECLARATION.items);
    let mut summing = Summing { sum: 0 };
    summing.add(Part::Entities, "live", |digest| digest.handles(core.entities.iter()));
    summing.add(Part::Entities, "disabled", |digest| {
        digest.handles(core.entities.handles(core.entities.disabled_mask().iter().copied().enumerate()))
    });
    for column in Column::all(core) {
        summing.add(Part::Component, items[column.id()].name, |digest| {
            let mut words = column.words().filter(|&(_, bits)| bits != 0);
            words.try_for_each(|(word, bits)| visit_component(column.id(), HashingWord(core, word, bits, digest)))
        });
    }
    for id in R::DECLARATION.resources().filter(|&id| !items[id].transient) {
        summing.add(Part::Resource, items[id].name, |digest| Resource(Saved::resource(core, id)).serialize(digest));
    }
    #[cfg(feature = "alloc")]
    for (tag, words) in core.side.tags.all() {
        let entities = core.entities.handles(words.iter().map(|one| (one.word, one.bits)));
        match tag {
            Tag::Name(name) => summing.add(Part::NamedSet, name, |digest| digest.handles(entities)),
            Tag::Number(number) => summing.add(Part::NumberedSet, "", |digest| {
                number.serialize(&mut *digest)?;
                digest.handles(entities)
            }),
        }
    }
    for (name, relation) in relations(core) {
        summing.add(Part::Relation, name, |digest| {
            let links = |target| relation.links.sources(Some(target)).map(move |source| (target as u32, source as u32));
            relation.targets().flat_map(links).try_for_each(|link| link.serialize(&mut *digest))
        });
    }
    summing.sum
}

/// Keeps apart parts of different kinds that have the same name.
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "tags need an allocator"))]
enum Part {
    Entities,
    Component,
    Resource,
    NamedSet,
    NumberedSet,
    Relation,
}

struct Summing {
    sum: u64,
}

impl Summing {
    fn add(&mut self, part: Part, name: &str, contents: impl FnOnce(&mut Digest) -> Result<(), Failed>) {
        let hash = hash_of(name, |digest| (part as u8, name).serialize(&mut *digest).and_then(|()| contents(digest)));
        self.sum = self.sum.wrapping_add(hash);
    }
}

fn hash_of(name: &str, contents: impl FnOnce(&mut Digest) -> Result<(), Failed>) -> u64 {
    let mut digest = Digest::new();
    if contents(&mut digest).is_err() {
        panic!("`{name}` failed to serialize, so there is no checksum; declare it `#[transient]` to leave it out");
    }
    digest.finish()
}

/// One value of the item `name`, hashed as a checksum does.
#[cfg(feature = "alloc")]
pub fn hash_value(name: &str, value: &impl Serialize) -> u64 {
    hash_of(name, |digest| value.serialize(digest))
}

impl Digest {
    fn handles(&mut self, mut entities: impl Iterator<Item = Entity>) -> Result<(), Failed> {
        entities.try_for_each(|entity| entity.serialize(&mut *self))
    }
}

struct HashingWord<'a, R: Declared>(&'a Core<R>, usize, Word, &'a mut Digest);

impl<R: Declared> SerdeVisitor<R> for HashingWord<'_, R> {
    type Output = Result<(), Failed>;

    fn saved_component<T: ComponentOf<R> + Serialize>(self) -> Self::Output {
        let Self(core, word, bits, digest) = self;
        for (index, value) in ones(word, bits).zip(core.values_in::<T>(word)) {
            (index as u32, &*value).serialize(&mut *digest)?;
        }
        Ok(())
    }
}

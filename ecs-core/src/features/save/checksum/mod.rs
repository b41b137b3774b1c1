//! A hash of a registry's state that does not depend on how it is stored.

#![forbid(unsafe_code)]

mod digest;
mod serializer;

use serde::Serialize;

use super::write::{Column, List, Resource, Saved, Slots, Source, relations, words};
use super::{SavesContents, SerdeVisitor, visit_component};
use crate::base::entity::{Entities, Entity};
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
    summing.add_entities(core.entities.iter(), core);
    #[cfg(feature = "alloc")]
    summing.add_tags(&core.side.tags, core.slots());
    for column in Column::all(core) {
        summing.add(Part::Component, items[column.id()].name, &mut |digest| {
            for (word, bits) in column.words() {
                visit_component(column.id(), HashingWord(core, word, bits, digest))?;
            }
            Ok(())
        });
    }
    for id in R::DECLARATION.saved(R::DECLARATION.resources()) {
        summing
            .add(Part::Resource, items[id].name, &mut |digest| Resource(Saved::resource(core, id)).serialize(digest));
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
    fn add(&mut self, part: Part, name: &str, contents: &mut dyn FnMut(&mut Digest) -> Result<(), Failed>) {
        let hash = hash_of(name, |digest| (part as u8, name).serialize(&mut *digest).and_then(|()| contents(digest)));
        self.sum = self.sum.wrapping_add(hash);
    }

    /// Which entities live, which are disabled, and how they are linked.
    fn add_entities(&mut self, mut live: Entities<'_>, source: &dyn Source) {
        self.add(Part::Entities, "live", &mut |digest| digest.handles(&mut live));
        let mut disabled = handles(source.slots(), words(source.slots(), List::Disabled));
        self.add(Part::Entities, "disabled", &mut |digest| digest.handles(&mut disabled));
        for (name, relation) in relations(source) {
            self.add(Part::Relation, name, &mut |digest| {
                let links =
                    |target| relation.links.sources(Some(target)).map(move |source| (target as u32, source as u32));
                relation.targets().flat_map(links).try_for_each(|link| link.serialize(&mut *digest))
            });
        }
    }

    #[cfg(feature = "alloc")]
    fn add_tags(&mut self, tags: &crate::state::tags::Tags, slots: &dyn Slots) {
        for (tag, words) in tags.all() {
            let mut entities = handles(slots, words.iter().map(|one| (one.word, one.bits)));
            match tag {
                Tag::Name(name) => self.add(Part::NamedSet, name, &mut |digest| digest.handles(&mut entities)),
                Tag::Number(number) => self.add(Part::NumberedSet, "", &mut |digest| {
                    number.serialize(&mut *digest)?;
                    digest.handles(&mut entities)
                }),
            }
        }
    }
}

fn handles(slots: &dyn Slots, words: impl Iterator<Item = (usize, Word)>) -> impl Iterator<Item = Entity> {
    words.flat_map(|(word, bits)| ones(word, bits)).filter_map(|index| slots.handle(index))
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
        let mut values = core.values_in::<T>(word);
        for index in ones(word, bits) {
            let Some(value) = values.next() else { unreachable!() };
            (index as u32, &*value).serialize(&mut *digest)?;
        }
        Ok(())
    }
}

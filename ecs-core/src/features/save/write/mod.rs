//! Writing a save.

mod blocks;
mod column;
mod handles;
#[cfg(feature = "alloc")]
mod tags;

use serde::ser::{SerializeMap, SerializeStruct};
use serde::{Serialize, Serializer};

use super::format::{FORMAT, STRUCT, Section};
use super::{SaveVisitor, SavesContents};
use crate::declare::{ComponentOf, Declared, ResourceOf};
#[cfg(feature = "alloc")]
use crate::features::tags::Tag;
use crate::state::{Core, core_of};
use column::Column;
use handles::Handles;

/// `Serialize::serialize`.
pub fn serialize<R: SavesContents, S: Serializer>(registry: &R, serializer: S) -> Result<S::Ok, S::Error> {
    let mut save = serializer.serialize_struct(STRUCT, Section::ALL.len())?;
    for &section in Section::ALL {
        save.serialize_field(section.key(), &Body(core_of(registry), section))?;
    }
    save.end()
}

/// The value of one section.
struct Body<'a, R: Declared>(&'a Core<R>, Section);

impl<R: SavesContents> Serialize for Body<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(core, section) = *self;
        let entities = &core.entities;
        match section {
            Section::Format => FORMAT.serialize(serializer),
            Section::Version => R::DECLARATION.version.serialize(serializer),
            Section::Entities => Handles(entities, entities.live_words()).serialize(serializer),
            Section::Dead => Handles(entities, entities.dead_words()).serialize(serializer),
            Section::Disabled => Handles(entities, entities.disabled_words()).serialize(serializer),
            Section::Components | Section::Resources => {
                let mut counting = Entries { core, section, sink: 0 };
                R::visit_saved(&mut counting);
                let mut writing = Entries { core, section, sink: serializer.serialize_map(Some(counting.sink)) };
                R::visit_saved(&mut writing);
                writing.sink?.end()
            }
            #[cfg(feature = "alloc")]
            Section::Tags => {
                tags::write_tags(core, |tag| if let Tag::Name(name) = tag { Some(name) } else { None }, serializer)
            }
            #[cfg(feature = "alloc")]
            Section::NumberTags => tags::write_tags(
                core,
                |tag| if let Tag::Number(number) = tag { Some(number) } else { None },
                serializer,
            ),
            #[cfg(feature = "alloc")]
            Section::Schedules => {
                serializer.collect_map(core.schedules.all().iter().map(|one| (&one.name, one.elapsed)))
            }
            #[cfg(not(feature = "alloc"))]
            Section::Tags | Section::NumberTags | Section::Schedules => serializer.serialize_map(Some(0))?.end(),
            Section::Dt => core.clock.dt.serialize(serializer),
        }
    }
}

/// Gives a sink each resource, or each component that some entity has.
struct Entries<'a, R: Declared, K> {
    core: &'a Core<R>,
    section: Section,
    sink: K,
}

impl<R: Declared, K: Sink> SaveVisitor<R> for Entries<'_, R, K> {
    fn component<T: ComponentOf<R> + Serialize>(&mut self) {
        if self.section == Section::Components && self.core.count::<T>() != 0 {
            self.sink.entry(R::DECLARATION.items[T::ID].name, &Column::<R, T>::new(self.core));
        }
    }

    fn resource<T: ResourceOf<R> + Serialize>(&mut self) {
        if self.section == Section::Resources {
            self.sink.entry(R::DECLARATION.items[T::ID].name, self.core.slot::<T>().get());
        }
    }
}

trait Sink {
    fn entry(&mut self, name: &str, value: &impl Serialize);
}

/// A count, which formats such as postcard need before the entries.
impl Sink for usize {
    fn entry(&mut self, _name: &str, _value: &impl Serialize) {
        *self += 1;
    }
}

/// A map being written, until its first error.
impl<M: SerializeMap<Error = E>, E> Sink for Result<M, E> {
    fn entry(&mut self, name: &str, value: &impl Serialize) {
        if let Ok(map) = self
            && let Err(error) = map.serialize_entry(name, value)
        {
            *self = Err(error);
        }
    }
}

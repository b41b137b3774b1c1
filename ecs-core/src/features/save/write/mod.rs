//! Writing a save.

#![forbid(unsafe_code)]

mod bookkeeping;
mod handles;
#[cfg(feature = "alloc")]
mod listing;
mod part;
#[cfg(feature = "alloc")]
mod progress;
mod sections;
mod side;
mod source;
mod values;

use serde::ser::{Error, SerializeMap, SerializeStruct};
use serde::{Serialize, Serializer};

#[cfg(feature = "alloc")]
pub use listing::each_saved;
pub use side::relations;
pub use source::{List, Slots, Source, words};
pub use values::{Column, Resource, Saved, write_entry};

use super::format::{STRUCT, Section, saves_events};
use super::{Nesting, SavesContents, SavesEvents};
use crate::base::dialect::is_from;
use crate::declare::Declared;
use crate::state::{Core, core_of};
use part::{Emit, Part, Writing};
use values::Event;

/// `Serialize::serialize`.
pub fn serialize<R: SavesContents + SavesEvents, S: Serializer>(
    registry: &R,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let _level = begin::<S>()?;
    let mut save = serializer.serialize_struct(STRUCT, Section::ALL.len())?;
    for &section in Section::ALL {
        save.serialize_field(section.key(), &Body(core_of(registry), section))?;
    }
    save.end()
}

/// Checks that a registry or a blueprint can be written here, and read again.
pub fn begin<S: Serializer>() -> Result<Nesting, S::Error> {
    // It would panic, and only once two components of different types are in use.
    if is_from::<S::Error>("bitcode::") {
        return Err(Error::custom(
            "bitcode cannot hold a map whose values differ in type; use postcard or MessagePack",
        ));
    }
    Nesting::enter().map_err(Error::custom)
}

/// The value of one section.
struct Body<'a, R: Declared>(&'a Core<R>, Section);

impl<R: SavesContents + SavesEvents> Serialize for Body<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(core, section) = *self;
        let items = R::DECLARATION.items;
        match section {
            Section::Components => {
                let mut map = serializer.serialize_map(Some(Column::all(core).count()))?;
                for column in Column::all(core) {
                    map.serialize_entry(items[column.id()].name, &column)?;
                }
                map.end()
            }
            Section::Resources => {
                let ids = R::DECLARATION.saved(R::DECLARATION.resources());
                let mut map = serializer.serialize_map(Some(ids.clone().count()))?;
                for id in ids {
                    write_entry(&mut map, items[id].name, &Resource(Saved::resource(core, id)), items[id].name)?;
                }
                map.end()
            }
            _ => {
                let is_readable = serializer.is_human_readable();
                let part = Part::Later(&|emit: Emit<'_>| sections::section(core, section, is_readable, emit));
                if const { saves_events::<R>() } && section == Section::Events {
                    return Writing(part, &|id, position| Event { core, id, position }).serialize(serializer);
                }
                Writing(part, &|_, _| ()).serialize(serializer)
            }
        }
    }
}

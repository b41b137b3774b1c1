//! Writing a save.

#![forbid(unsafe_code)]

mod blocks;
mod bookkeeping;
mod handles;
#[cfg(feature = "alloc")]
mod listing;
mod placement;
mod side;
mod source;
mod values;

use serde::ser::{Error, SerializeMap, SerializeStruct};
use serde::{Serialize, Serializer};

#[cfg(feature = "alloc")]
pub use listing::each_saved;
pub use side::relations;
pub use values::{Column, Resource, Saved, write_entry};

use super::format::{FORMAT, STRUCT, Section, saves_events};
use super::{Nesting, SavesContents, SavesEvents};
use crate::base::dialect::is_from;
use crate::declare::Declared;
use crate::state::{Core, core_of};
use handles::Handles;
use source::{List, Source, words};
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
        if const { saves_events::<R>() } && section == Section::Events {
            return bookkeeping::write_events(core, &|id, position| Event { core, id, position }, serializer);
        }
        match section {
            Section::Components => {
                let mut map = serializer.serialize_map(Some(Column::all(core).count()))?;
                for column in Column::all(core) {
                    map.serialize_entry(items[column.id()].name, &column)?;
                }
                map.end()
            }
            Section::Resources => {
                let ids = R::DECLARATION.resources().filter(|&id| !items[id].transient);
                let mut map = serializer.serialize_map(Some(ids.clone().count()))?;
                for id in ids {
                    write_entry(&mut map, items[id].name, &Resource(Saved::resource(core, id)), items[id].name)?;
                }
                map.end()
            }
            _ => write_plain(core, section, serializer),
        }
    }
}

/// Writes a section that holds no value of the game's.
fn write_plain<S: Serializer>(source: &dyn Source, section: Section, serializer: S) -> Result<S::Ok, S::Error> {
    let handles = |list| Handles(source.slots(), words(source.slots(), list));
    match section {
        Section::Format => FORMAT.serialize(serializer),
        Section::Version => source.declaration().version.serialize(serializer),
        Section::Entities => handles(List::Live).serialize(serializer),
        Section::Dead => handles(List::Dead).serialize(serializer),
        Section::Disabled => handles(List::Disabled).serialize(serializer),
        Section::Components | Section::Resources => unreachable!("these are written with their registry's type"),
        Section::Tags | Section::NumberTags => side::write_sets(source, section == Section::NumberTags, serializer),
        #[cfg(feature = "alloc")]
        Section::Schedules => {
            serializer.collect_map(source.schedules().all().iter().map(|one| (&one.name, one.elapsed)))
        }
        #[cfg(not(feature = "alloc"))]
        Section::Schedules => serializer.serialize_map(Some(0))?.end(),
        Section::Dt => source.scalars().dt.serialize(serializer),
        Section::Relations => side::write_relations(source, serializer),
        Section::Placement => placement::write_runs(source, serializer),
        Section::DeadBeyond => source.scalars().dead_beyond.serialize(serializer),
        Section::Order => bookkeeping::write_order(source, serializer),
        // Every event is transient, so only marks are written.
        Section::Events => bookkeeping::write_events(source, &|_, _| (), serializer),
        Section::Removals => bookkeeping::write_removals(source, serializer),
        Section::Clock => source.scalars().clock.serialize(serializer),
        Section::Changes => bookkeeping::write_changes(source, serializer),
        Section::ResourceChanges => bookkeeping::write_resource_changes(source, serializer),
        Section::Progress => source.progress().serialize(serializer),
    }
}

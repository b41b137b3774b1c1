//! Writing a save.

#![forbid(unsafe_code)]

mod blocks;
mod bookkeeping;
mod handles;
#[cfg(feature = "alloc")]
mod listing;
mod placement;
mod side;
mod values;

use serde::ser::{Error, SerializeMap, SerializeStruct};
use serde::{Serialize, Serializer};

#[cfg(feature = "alloc")]
pub use listing::each_saved;
pub use side::relations;
pub use values::{Column, Resource, Saved, write_entry};

use super::format::{FORMAT, STRUCT, Section};
use super::{Nesting, SavesContents, SavesEvents};
use crate::base::dialect::is_from;
use crate::base::memory::Layout;
use crate::declare::Declared;
use crate::state::{Core, core_of};
use handles::Handles;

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
        let (entities, items) = (&core.entities, R::DECLARATION.items);
        match section {
            Section::Format => FORMAT.serialize(serializer),
            Section::Version => R::DECLARATION.version.serialize(serializer),
            Section::Entities => Handles(entities, entities.live_words()).serialize(serializer),
            Section::Dead => Handles(entities, entities.dead_words()).serialize(serializer),
            Section::Disabled => Handles(entities, entities.disabled_words()).serialize(serializer),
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
            Section::Tags | Section::NumberTags => side::write_sets(core, section == Section::NumberTags, serializer),
            #[cfg(feature = "alloc")]
            Section::Schedules => {
                serializer.collect_map(core.schedules.all().iter().map(|one| (&one.name, one.elapsed)))
            }
            #[cfg(not(feature = "alloc"))]
            Section::Schedules => serializer.serialize_map(Some(0))?.end(),
            Section::Dt => core.clock.dt.serialize(serializer),
            Section::Relations => side::write_relations(core, serializer),
            Section::Placement => placement::write_runs(core, serializer),
            Section::DeadBeyond => {
                let (last, generation) = entities.dead_beyond();
                (last.min(R::Layout::CAPACITY as u32), last, generation).serialize(serializer)
            }
            Section::Order => bookkeeping::write_order(core, serializer),
            Section::Events => bookkeeping::write_events(core, serializer),
            Section::Removals => bookkeeping::write_removals(core, serializer),
            Section::Clock => (core.clock.past, core.clock.frame_start).serialize(serializer),
            Section::Changes => bookkeeping::write_changes(core, serializer),
            Section::ResourceChanges => bookkeeping::write_resource_changes(core, serializer),
            #[cfg(feature = "alloc")]
            Section::Progress => super::progress::saved_progress(core).serialize(serializer),
            #[cfg(not(feature = "alloc"))]
            Section::Progress => super::progress::SavedProgress::default().serialize(serializer),
        }
    }
}

//! The top level of a save.

use core::fmt;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Reader;
use super::entries::Entries;
use super::handles::{Handles, List};
use super::order::Orders;
use super::placement::Placement;
use super::queues::Queues;
use super::schedules::Schedules;
use super::seeds::{Key, Map, Seq};
use super::side::Sets;
use super::stamps::{Changes, ResourceChanges};
use crate::features::save::bookkeeping::Count;
use crate::features::save::error::{Fault, Name, Place};
use crate::features::save::format::{FORMAT, Section, relations};
use crate::features::save::{LoadsContents, SaveHeader, too_new};

impl<'de, R: LoadsContents> Visitor<'de> for &mut Reader<'_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a save of `{}`", R::DECLARATION.name)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        // The first says how many follow.
        let mut at = 0;
        while let Some(&section) = Section::of_format(self.format).get(at) {
            seq.next_element_seed(Body(self, section))?.ok_or_else(|| Error::missing_field(section.key()))?;
            at += 1;
        }
        self.finish().map_err(|fault| self.fail(fault))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let resolve = |key: &str| Section::find(key).ok_or_else(|| Name::new(key));
        // It may belong to a newer format, which is the better error, so it waits until `format` has been seen.
        let mut unknown = None;
        while let Some(key) = map.next_key_seed(Key::field(resolve))? {
            match key {
                Ok(section) if self.has_read(section) => {
                    return Err(self.fail(Fault::RepeatedName(Name::new(section.key()))));
                }
                Ok(section) => map.next_value_seed(Body(self, section))?,
                Err(name) if self.has_read(Section::Format) => return Err(self.fail(Fault::UnknownSection(name))),
                Err(name) => {
                    unknown = unknown.or(Some(name));
                    map.next_value::<IgnoredAny>()?;
                }
            }
        }
        match unknown {
            _ if !self.has_read(Section::Format) => Err(Fault::NoFormat),
            Some(name) => Err(Fault::UnknownSection(name)),
            None => self.finish(),
        }
        .map_err(|fault| self.fail(fault))
    }
}

impl<R: LoadsContents> Reader<'_, R> {
    /// The checks that wait for the end, since sections may come in any order or not at all.
    fn finish(&mut self) -> Result<(), Fault> {
        if !self.has_read(Section::Entities) {
            self.check_all_listed()?;
        }
        #[cfg(feature = "alloc")]
        for id in R::DECLARATION.resources().filter(|&id| self.items.lacks::<R>(id)) {
            self.loaded.missing.push(R::DECLARATION.items[id].name.into());
        }
        self.list_dead_range(self.dead_beyond)?;
        #[cfg(feature = "alloc")]
        crate::features::save::progress::load_progress(self.core, core::mem::take(&mut self.progress))?;
        self.settle_stamps();
        self.check_side()?;
        self.settle_placement()
    }

    pub fn has_read(&self, section: Section) -> bool {
        self.sections[section as usize]
    }
}

/// The value of one section.
struct Body<'r, 'a, R: LoadsContents>(&'r mut Reader<'a, R>, Section);

impl<'de, R: LoadsContents> DeserializeSeed<'de> for Body<'_, '_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Self(reader, section) = self;
        reader.place = Place::named(section.key());
        match section {
            Section::Format => match u32::deserialize(deserializer)? {
                format @ 1..=FORMAT => reader.format = format,
                other => {
                    reader.place = Place::default();
                    return Err(reader.fail(Fault::OtherFormat(other)));
                }
            },
            Section::Version => {
                let version = u32::deserialize(deserializer)?;
                reader.loaded.version = version;
                if let Some(fault) = too_new::<R>(SaveHeader { format: reader.format, version }, &reader.options) {
                    reader.place = Place::default();
                    return Err(reader.fail(fault));
                }
            }
            Section::Entities => {
                Seq(Handles(reader, List::Live)).deserialize(deserializer)?;
                reader.check_all_listed().map_err(|fault| reader.fail(fault))?;
            }
            Section::Dead => Seq(Handles(reader, List::Dead)).deserialize(deserializer)?,
            Section::Disabled => Seq(Handles(reader, List::Disabled)).deserialize(deserializer)?,
            Section::Components => Map(Entries(reader, R::DECLARATION.components())).deserialize(deserializer)?,
            Section::Resources => Map(Entries(reader, R::DECLARATION.resources())).deserialize(deserializer)?,
            Section::Tags => Map(Sets { reader, numbers: false }).deserialize(deserializer)?,
            Section::NumberTags => Map(Sets { reader, numbers: true }).deserialize(deserializer)?,
            Section::Schedules => Map(Schedules(reader)).deserialize(deserializer)?,
            Section::Dt => reader.core.clock.dt = Deserialize::deserialize(deserializer)?,
            Section::Relations => Map(Entries(reader, relations::<R>())).deserialize(deserializer)?,
            Section::Placement => Seq(Placement(reader)).deserialize(deserializer)?,
            Section::DeadBeyond => reader.dead_beyond = Deserialize::deserialize(deserializer)?,
            Section::Order => Map(Orders(reader)).deserialize(deserializer)?,
            Section::Events | Section::Removals => {
                Map(Queues { reader, of_events: section == Section::Events }).deserialize(deserializer)?;
            }
            Section::Clock => {
                let (Count(past), Count(frame_start)) = Deserialize::deserialize(deserializer)?;
                (reader.core.clock.past, reader.core.clock.frame_start) = (past, frame_start.min(past));
            }
            Section::Changes => Map(Changes(reader)).deserialize(deserializer)?,
            Section::ResourceChanges => Map(ResourceChanges(reader)).deserialize(deserializer)?,
            Section::Progress => reader.progress = Deserialize::deserialize(deserializer)?,
        }
        reader.sections[section as usize] = true;
        reader.place = Place::default();
        Ok(())
    }
}

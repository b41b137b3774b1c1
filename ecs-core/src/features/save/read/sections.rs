//! The top level of a save.

use core::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Reader;
use super::depth::Skipped;
use super::entries::Entries;
use super::handles::{Handles, List};
use super::order::Orders;
use super::placement::Placement;
use super::queues::Queues;
use super::schedules::Schedules;
use super::seeds::{Map, Seq, next_name};
use super::side::Sets;
use super::sink::{Entry, Sink, State};
use super::stamps::{Changes, ResourceChanges};
use crate::features::save::LoadsContents;
use crate::features::save::bookkeeping::Count;
use crate::features::save::error::{Fault, Name, Place};
use crate::features::save::format::{FORMAT, Section, saves_events};

impl<'de, R: LoadsContents> Visitor<'de> for &mut Reader<'_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a save of `{}`", R::DECLARATION.name)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        // The first says how many follow.
        let mut at = 0;
        while let Some(&section) = Section::of_format(self.state.format).get(at) {
            seq.next_element_seed(Body(self, section))?.ok_or_else(|| Error::missing_field(section.key()))?;
            at += 1;
        }
        let outcome = self.finish();
        self.state.check(outcome)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut unknown = None;
        while let Some(section) = next_section(&mut map, &mut self.state, &mut unknown)? {
            map.next_value_seed(Body(self, section))?;
        }
        let outcome = match unknown {
            _ if !self.state.has_read(Section::Format) => Err(Fault::NoFormat),
            Some(name) => Err(Fault::UnknownSection(name)),
            None => self.finish(),
        };
        self.state.check(outcome)
    }
}

/// An unknown section may belong to a newer format, which is the better error, so it waits until `format` has been seen.
fn next_section<'de, A: MapAccess<'de>>(
    map: &mut A,
    state: &mut State,
    unknown: &mut Option<Name>,
) -> Result<Option<Section>, A::Error> {
    while let Some(key) = next_name(map, true, &mut |key| Section::find(key).ok_or_else(|| Name::new(key)))? {
        match key {
            Ok(section) if state.has_read(section) => {
                return Err(state.fail(Fault::RepeatedName(Name::new(section.key()))));
            }
            Ok(section) => return Ok(Some(section)),
            Err(name) if state.has_read(Section::Format) => return Err(state.fail(Fault::UnknownSection(name))),
            Err(name) => {
                *unknown = unknown.or(Some(name));
                map.next_value_seed(Skipped(state.options.max_depth))?;
            }
        }
    }
    Ok(None)
}

impl<R: LoadsContents> Reader<'_, R> {
    /// The checks that wait for the end, since sections may come in any order or not at all.
    fn finish(&mut self) -> Result<(), Fault> {
        if !self.state.has_read(Section::Entities) {
            self.check_all_listed()?;
        }
        #[cfg(feature = "alloc")]
        for id in R::DECLARATION.resources().filter(|&id| self.state.items.lacks::<R>(id)) {
            self.state.loaded.missing.push(R::DECLARATION.items[id].name.into());
        }
        self.list_dead_range(self.state.dead_beyond)?;
        #[cfg(feature = "alloc")]
        crate::features::save::progress::load_progress(self.core, core::mem::take(&mut self.state.progress))?;
        self.settle_stamps();
        self.check_side()?;
        self.settle_placement()
    }
}

/// The value of one section.
struct Body<'r, 'a, R: LoadsContents>(&'r mut Reader<'a, R>, Section);

impl<'de, R: LoadsContents> DeserializeSeed<'de> for Body<'_, '_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Self(reader, section) = self;
        reader.state.place = Place::named(section.key());
        let declaration = &R::DECLARATION;
        match section {
            Section::Components => Map(Entries(&mut *reader, declaration.components())).deserialize(deserializer),
            Section::Resources => Map(Entries(&mut *reader, declaration.resources())).deserialize(deserializer),
            _ if const { saves_events::<R>() } && section == Section::Events => {
                Map(Queues { reader: &mut *reader, of_events: true }).deserialize(deserializer)
            }
            _ => read_plain(reader, section, deserializer),
        }?;
        reader.state.sections[section as usize] = true;
        reader.state.place = Place::default();
        Ok(())
    }
}

/// Reads a section that holds no value of the game's.
fn read_plain<'de, D: Deserializer<'de>>(mut sink: &mut dyn Sink, section: Section, from: D) -> Result<(), D::Error> {
    match section {
        Section::Format => match u32::deserialize(from)? {
            format @ 1..=FORMAT => sink.state().format = format,
            other => {
                sink.state().place = Place::default();
                return Err(sink.state().fail(Fault::OtherFormat(other)));
            }
        },
        Section::Version => sink.put(Entry::Version(u32::deserialize(from)?))?,
        Section::Entities => {
            Seq(Handles(sink, List::Live)).deserialize(from)?;
            sink.put(Entry::EndOfEntities)?;
        }
        Section::Dead => Seq(Handles(sink, List::Dead)).deserialize(from)?,
        Section::Disabled => Seq(Handles(sink, List::Disabled)).deserialize(from)?,
        Section::Components | Section::Resources => unreachable!("these are read with their registry's type"),
        Section::Tags | Section::NumberTags => {
            Map(Sets { sink, numbers: section == Section::NumberTags }).deserialize(from)?;
        }
        Section::Schedules => Map(Schedules(sink)).deserialize(from)?,
        Section::Dt => sink.put(Entry::Dt(Deserialize::deserialize(from)?))?,
        Section::Relations => {
            let declaration = sink.state().declaration;
            Map(Entries(&mut sink, declaration.first_relation()..declaration.items.len())).deserialize(from)?;
        }
        Section::Placement => Seq(Placement(sink)).deserialize(from)?,
        Section::DeadBeyond => sink.state().dead_beyond = Deserialize::deserialize(from)?,
        Section::Order => Map(Orders(sink)).deserialize(from)?,
        Section::Events | Section::Removals => {
            Map(Queues { reader: &mut sink, of_events: section == Section::Events }).deserialize(from)?;
        }
        Section::Clock => {
            let (Count(past), Count(frame_start)) = Deserialize::deserialize(from)?;
            sink.put(Entry::Clock { past, frame_start })?;
        }
        Section::Changes => Map(Changes(sink)).deserialize(from)?,
        Section::ResourceChanges => Map(ResourceChanges(sink)).deserialize(from)?,
        Section::Progress => sink.state().progress = Deserialize::deserialize(from)?,
    }
    Ok(())
}

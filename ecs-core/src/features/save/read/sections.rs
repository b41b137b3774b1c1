//! The top level of a save.

use core::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};

use super::Reader;
use super::adapter::Plain;
use super::depth::Skipped;
use super::entries::Entries;
use super::handles::{List, handles};
use super::input::{Input, Read};
use super::queues::Queues;
use super::seeds::{Map, next_name};
use super::sink::{Entry, Sink, State};
use super::{order, placement, side, stamps};
use crate::features::save::LoadsContents;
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
        for id in R::DECLARATION.resources() {
            if self.state.items.lacks::<R>(id) {
                self.state.loaded.missing.push(R::DECLARATION.items[id].name.into());
            }
        }
        self.list_dead_range(self.state.dead_beyond)?;
        #[cfg(feature = "alloc")]
        super::progress::settle_progress(&mut self.core.schedules, core::mem::take(&mut self.state.progress))?;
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
            _ => read_untyped(reader, section, deserializer),
        }?;
        reader.state.sections[section as usize] = true;
        reader.state.place = Place::default();
        Ok(())
    }
}

/// Reads a section that holds no value of a declared type. Some may hold values of other types, to skip.
fn read_untyped<'de, D: Deserializer<'de>>(mut sink: &mut dyn Sink, section: Section, from: D) -> Result<(), D::Error> {
    match section {
        Section::Relations => {
            let declaration = sink.state().declaration;
            Map(Entries(&mut sink, declaration.first_relation()..declaration.items.len())).deserialize(from)
        }
        Section::Events | Section::Removals => {
            Map(Queues { reader: &mut sink, of_events: section == Section::Events }).deserialize(from)
        }
        _ => Plain(&mut |input| read_plain(sink, section, input)).deserialize(from),
    }
}

fn read_plain(sink: &mut dyn Sink, section: Section, input: &mut dyn Input) -> Read {
    match section {
        Section::Format => {
            let state = sink.state();
            state.format = input.u32()?;
            if !(1..=FORMAT).contains(&state.format) {
                state.place = Place::default();
                return Err(state.stop(Fault::OtherFormat(state.format)));
            }
            Ok(())
        }
        Section::Version => sink.put(Entry::Version(input.u32()?)),
        Section::Entities => handles(sink, List::Live, input).and_then(|()| sink.put(Entry::EndOfEntities)),
        Section::Dead => handles(sink, List::Dead, input),
        Section::Disabled => handles(sink, List::Disabled, input),
        Section::Tags => side::named_sets(sink, input),
        Section::NumberTags => side::numbered_sets(sink, input),
        #[cfg(feature = "alloc")]
        Section::Schedules => super::progress::times(sink, input),
        #[cfg(not(feature = "alloc"))]
        Section::Schedules => super::no_progress::skip_times(input),
        Section::Dt => sink.put(Entry::Dt(input.time()?)),
        Section::Placement => placement::runs(sink, input),
        Section::DeadBeyond => input.tuple(3, "two indices and a generation", &mut |parts| {
            sink.state().dead_beyond = (parts.u32()?, parts.u32()?, parts.u32()?);
            Ok(())
        }),
        Section::Order => order::orders(sink, input),
        Section::Clock => input.tuple(2, "two ticks", &mut |parts| {
            sink.put(Entry::Clock { past: parts.count()?, frame_start: parts.count()? })
        }),
        Section::Changes => stamps::changes(sink, input),
        Section::ResourceChanges => stamps::resource_changes(sink, input),
        #[cfg(feature = "alloc")]
        Section::Progress => super::progress::progress(sink.state(), input),
        #[cfg(not(feature = "alloc"))]
        Section::Progress => super::no_progress::skip_progress(input),
        Section::Components | Section::Resources | Section::Relations | Section::Events | Section::Removals => {
            unreachable!("these need the format's type")
        }
    }
}

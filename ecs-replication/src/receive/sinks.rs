//! The mirrors of enabled bits and of resources, and the translation of handles.

use ecs_registry::{Entity, HasResource, Registry};

use super::column::Column;
use super::{Mapper, Roster, Sink};
use crate::error::Error;
use crate::wire::{Reader, Replicable, Section, same};

/// Gives a value the client's handles. The mirror keeps the server's, so one that is dead now can come right later.
pub struct Translator<T> {
    mapper: Option<Mapper<T>>,
    translated: Option<T>,
}

impl<T: Clone> Translator<T> {
    pub fn new(mapper: Option<Mapper<T>>) -> Self {
        Self { mapper, translated: None }
    }

    pub fn maps(&self) -> bool {
        self.mapper.is_some()
    }

    #[inline]
    pub fn translate<'a>(&'a mut self, value: &'a T, roster: &Roster) -> &'a T {
        let Some(mapper) = self.mapper else { return value };
        let translated = self.translated.get_or_insert_with(|| value.clone());
        translated.clone_from(value);
        mapper(translated, &mut |remote| roster.local(remote).unwrap_or(Entity::DANGLING));
        translated
    }
}

pub struct DisabledSink(Column<()>);

impl DisabledSink {
    pub fn new() -> Self {
        Self(Column::new("(disabled)"))
    }
}

impl<R: Registry> Sink<R> for DisabledSink {
    fn read(&mut self, item: usize, reader: &mut Reader<'_>, roster: &Roster) -> Result<(), Error> {
        self.0.read(item, reader, roster)
    }

    fn commit(&mut self, roster: &Roster) {
        self.0.commit(roster);
    }

    fn write(&mut self, world: &mut R, roster: &Roster) {
        let mut disabled = self.0.held.iter().peekable();
        for (position, member) in (0..).zip(&roster.members) {
            let enabled = disabled.next_if(|entry| entry.0 == position).is_none();
            if world.is_enabled(member.local) != enabled {
                world.set_enabled(member.local, enabled);
            }
        }
    }
}

pub struct ResourceSink<T> {
    name: &'static str,
    held: Option<T>,
    planned: Option<T>,
    translator: Translator<T>,
}

impl<T: Replicable> ResourceSink<T> {
    pub fn new(name: &'static str, mapper: Option<Mapper<T>>) -> Self {
        Self { name, held: None, planned: None, translator: Translator::new(mapper) }
    }
}

impl<R: HasResource<T>, T: Replicable> Sink<R> for ResourceSink<T> {
    fn read(&mut self, item: usize, reader: &mut Reader<'_>, _roster: &Roster) -> Result<(), Error> {
        self.planned = reader.enter(Section::Values(item)).then(|| reader.value(self.name)).transpose()?;
        Ok(())
    }

    fn commit(&mut self, _roster: &Roster) {
        if self.planned.is_some() {
            self.held = self.planned.take();
        }
    }

    fn write(&mut self, world: &mut R, roster: &Roster) {
        let Some(value) = &self.held else { return };
        let value = self.translator.translate(value, roster);
        if !same(world.resource::<T>(), value) {
            world.resource_mut::<T>().clone_from(value);
        }
    }
}

//! The mirrors of enabled bits and of resources, and the translation of handles.

use ecs_registry::{Entity, HasResource, Registry};

use super::column::Column;
use super::{Mapper, Members, Sink};
use crate::error::Error;
use crate::wire::{Comparer, Reader, Replicable, Section};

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
    pub fn translate<'a>(&'a mut self, value: &'a T, members: &Members) -> &'a T {
        let Some(mapper) = self.mapper else { return value };
        let translated = self.translated.get_or_insert_with(|| value.clone());
        translated.clone_from(value);
        mapper(translated, &mut |remote| members.local(remote).unwrap_or(Entity::DANGLING));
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
    fn read(&mut self, item: usize, reader: &mut Reader<'_>, members: &Members) -> Result<(), Error> {
        self.0.read(item, reader, members)
    }

    fn commit(&mut self, members: &Members) {
        self.0.commit(members);
    }

    fn write(&mut self, world: &mut R, members: &Members) {
        if self.0.positions.is_empty() && world.view::<Entity>().count() == world.len() {
            return;
        }
        let mut disabled = self.0.positions.iter().peekable();
        for (position, &local) in (0..).zip(members.locals()) {
            let enabled = disabled.next_if(|&&next| next == position).is_none();
            if world.is_enabled(local) != enabled {
                world.set_enabled(local, enabled);
            }
        }
    }
}

pub struct ResourceSink<T> {
    name: &'static str,
    held: Option<T>,
    planned: Option<T>,
    translator: Translator<T>,
    comparer: Comparer,
}

impl<T: Replicable> ResourceSink<T> {
    pub fn new(name: &'static str, mapper: Option<Mapper<T>>) -> Self {
        Self { name, held: None, planned: None, translator: Translator::new(mapper), comparer: Comparer::default() }
    }
}

impl<R: HasResource<T>, T: Replicable> Sink<R> for ResourceSink<T> {
    fn read(&mut self, item: usize, reader: &mut Reader<'_>, _members: &Members) -> Result<(), Error> {
        self.planned = reader.enter(Section::Values(item)).then(|| reader.value(self.name)).transpose()?;
        Ok(())
    }

    fn commit(&mut self, _members: &Members) {
        if self.planned.is_some() {
            self.held = self.planned.take();
        }
    }

    fn write_for_hooks(&mut self, world: &mut R, members: &Members) {
        let Some(value) = &self.held else { return };
        let value = self.translator.translate(value, members);
        if !self.comparer.same(world.resource::<T>(), value) {
            world.resource_mut::<T>().clone_from(value);
        }
    }
}

//! The records of components, of enabled bits and of resources.

use alloc::vec::Vec;

use ecs_registry::{Entity, Has, HasResource, Registry};

use super::column::Column;
use super::{Audience, Listed, Output, Source};
use crate::error::Error;
use crate::wire::{Comparer, Replicable, Section, write_varint};

pub struct ComponentSource<T> {
    column: Column<T>,
    comparer: Comparer,
}

impl<T: Replicable> ComponentSource<T> {
    pub fn new(name: &'static str) -> Self {
        Self { column: Column::new(name), comparer: Comparer::default() }
    }
}

impl<R: Has<T>, T: Replicable> Source<R> for ComponentSource<T> {
    fn record(&mut self, world: &R, tick: u64) {
        let Self { column, comparer } = self;
        column.start_tick();
        // Most of a quiet tick is spent here.
        world.view::<(Entity, &T)>().include_disabled().each(
            #[inline(always)]
            |(entity, value)| {
                if !column.get(entity.index()).is_some_and(|old| comparer.same(old, value)) {
                    column.put(entity.index(), value, tick);
                }
            },
        );
        if column.len() > world.count::<T>() {
            column.retain(world.view::<Entity>().with::<T>().include_disabled().into_iter().map(Entity::index), tick);
        }
    }

    fn enlist(&self, listed: &mut Listed) {
        self.column.enlist(listed);
    }

    fn write(&mut self, item: usize, audience: &Audience, out: &mut Output) -> Result<(), Error> {
        self.column.write(item, audience, out)
    }
}

/// Being disabled travels as a component with no fields.
pub struct DisabledSource(Column<()>);

impl DisabledSource {
    pub fn new() -> Self {
        Self(Column::new("(disabled)"))
    }
}

impl<R: Registry> Source<R> for DisabledSource {
    fn record(&mut self, world: &R, tick: u64) {
        let count = world.len() - world.view::<Entity>().count();
        let disabled = || world.entities().filter(|&entity| !world.is_enabled(entity)).take(count).map(Entity::index);
        self.0.start_tick();
        for slot in disabled() {
            if self.0.get(slot).is_none() {
                self.0.put(slot, &(), tick);
            }
        }
        if self.0.len() > count {
            self.0.retain(disabled(), tick);
        }
    }

    fn write(&mut self, item: usize, audience: &Audience, out: &mut Output) -> Result<(), Error> {
        self.0.write(item, audience, out)
    }
}

pub struct ResourceSource<T> {
    name: &'static str,
    value: Option<T>,
    comparer: Comparer,
    changed: u64,
    /// The value's bytes, once a packet has needed them.
    encoded: Vec<u8>,
    is_encoded: bool,
}

impl<T> ResourceSource<T> {
    pub fn new(name: &'static str) -> Self {
        Self { name, value: None, comparer: Comparer::default(), changed: 0, encoded: Vec::new(), is_encoded: false }
    }
}

impl<R: HasResource<T>, T: Replicable> Source<R> for ResourceSource<T> {
    fn record(&mut self, world: &R, tick: u64) {
        let value = world.resource::<T>();
        if self.value.as_ref().is_some_and(|old| self.comparer.same(old, value)) {
            return;
        }
        (self.changed, self.is_encoded) = (tick, false);
        match &mut self.value {
            Some(old) => old.clone_from(value),
            None => self.value = Some(value.clone()),
        }
    }

    fn write(&mut self, item: usize, audience: &Audience, out: &mut Output) -> Result<(), Error> {
        if let Some(value) = self.value.as_ref().filter(|_| self.changed > audience.baseline) {
            if !self.is_encoded {
                self.encoded.clear();
                out.encoder.write(&mut self.encoded, self.name, value)?;
                self.is_encoded = true;
            }
            write_varint(&mut out.bytes, Section::Values(item).tag());
            out.bytes.extend_from_slice(&self.encoded);
        }
        Ok(())
    }
}

//! The records of components, of enabled bits and of resources.

use alloc::vec::Vec;

use ecs_registry::{Entity, Has, HasResource, Registry};

use super::column::Column;
use super::{Audience, Roster, Source};
use crate::error::Error;
use crate::wire::{Replicable, Section, same, write_value, write_varint};

pub struct ComponentSource<T> {
    column: Column<T>,
    differing: Vec<Entity>,
}

impl<T: Replicable> ComponentSource<T> {
    pub fn new(name: &'static str) -> Self {
        Self { column: Column::new(name), differing: Vec::new() }
    }
}

impl<R: Has<T>, T: Replicable> Source<R> for ComponentSource<T> {
    fn record(&mut self, world: &R, tick: u64) {
        self.column.record(tick, |column| {
            self.differing.clear();
            column.compare(world.view::<(Entity, &T)>().include_disabled().into_iter(), &mut self.differing);
            for &entity in &self.differing {
                column.put(entity.index(), world.get::<T>(entity).expect("the view gave it"), tick);
            }
        });
    }

    fn enlist(&self, roster: &mut Roster) {
        self.column.enlist(roster);
    }

    fn write(&mut self, item: usize, audience: &Audience, out: &mut Vec<u8>) -> Result<(), Error> {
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
        self.0.record(tick, |column| {
            let disabled = world.len() - world.view::<Entity>().count();
            for entity in world.entities().filter(|&entity| !world.is_enabled(entity)).take(disabled) {
                column.put(entity.index(), &(), tick);
            }
        });
    }

    fn write(&mut self, item: usize, audience: &Audience, out: &mut Vec<u8>) -> Result<(), Error> {
        self.0.write(item, audience, out)
    }
}

pub struct ResourceSource<T> {
    name: &'static str,
    value: Option<T>,
    changed: u64,
    /// The value's bytes, once a packet has needed them.
    encoded: Vec<u8>,
    is_encoded: bool,
}

impl<T> ResourceSource<T> {
    pub fn new(name: &'static str) -> Self {
        Self { name, value: None, changed: 0, encoded: Vec::new(), is_encoded: false }
    }
}

impl<R: HasResource<T>, T: Replicable> Source<R> for ResourceSource<T> {
    fn record(&mut self, world: &R, tick: u64) {
        let value = world.resource::<T>();
        match &mut self.value {
            Some(old) if same(old, value) => return,
            Some(old) => old.clone_from(value),
            None => self.value = Some(value.clone()),
        }
        (self.changed, self.is_encoded) = (tick, false);
    }

    fn write(&mut self, item: usize, audience: &Audience, out: &mut Vec<u8>) -> Result<(), Error> {
        if let Some(value) = self.value.as_ref().filter(|_| self.changed > audience.baseline) {
            if !self.is_encoded {
                self.encoded.clear();
                write_value(&mut self.encoded, self.name, value)?;
                self.is_encoded = true;
            }
            write_varint(out, Section::Values(item).tag());
            out.extend_from_slice(&self.encoded);
        }
        Ok(())
    }
}

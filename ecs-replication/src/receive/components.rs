use alloc::vec::Vec;
use core::mem;

use ecs_registry::{Blueprint, Entity, Has};

use super::column::Column;
use super::sinks::Translator;
use super::{Mapper, Roster, Sink};
use crate::error::Error;
use crate::wire::{Reader, Replicable, same};

/// The mirror of a component.
pub struct ComponentSink<T> {
    column: Column<T>,
    translator: Translator<T>,
    /// Members that have the component in the registry, and not in the mirror.
    strays: Vec<Entity>,
    /// How many of the column's values `outfit` has passed.
    outfitted: usize,
}

impl<T: Replicable> ComponentSink<T> {
    pub fn new(name: &'static str, mapper: Option<Mapper<T>>) -> Self {
        Self { column: Column::new(name), translator: Translator::new(mapper), strays: Vec::new(), outfitted: 0 }
    }
}

impl<R: Has<T>, T: Replicable> Sink<R> for ComponentSink<T> {
    fn read(&mut self, item: usize, reader: &mut Reader<'_>, roster: &Roster) -> Result<(), Error> {
        self.column.read(item, reader, roster)
    }

    fn check(&mut self, world: &R, roster: &Roster) -> Result<(), Error> {
        let room = world.room::<T>();
        // A storage as large as the registry has room whenever the entities do.
        if room >= self.column.most_planned() || room + world.count::<T>() >= R::CAPACITY {
            return Ok(());
        }
        let taken = roster.owned().filter(|&entity| world.has::<T>(entity)).count();
        match self.column.planned(roster).count().saturating_sub(room + taken) {
            0 => Ok(()),
            excess => Err(Error::StorageFull { component: self.column.name, excess }),
        }
    }

    fn commit(&mut self, roster: &Roster) {
        self.column.commit(roster);
        self.outfitted = 0;
    }

    fn retract(&mut self, world: &mut R, roster: &Roster) {
        let expected = self.column.held.iter().filter(|entry| world.has::<T>(roster.local_at(entry.0))).count();
        if world.count::<T>() == expected {
            return;
        }
        self.strays.clear();
        world.view::<(Entity, &T)>().include_disabled().each(|(entity, _)| {
            if roster.position_of_local(entity).is_some_and(|position| !self.column.holds(position)) {
                self.strays.push(entity);
            }
        });
        for &entity in &self.strays {
            world.remove::<T>(entity);
        }
    }

    fn outfit(&mut self, position: u32, blueprint: &mut Blueprint<R>) {
        let held = &self.column.held;
        self.outfitted += held[self.outfitted..].iter().take_while(|entry| entry.0 < position).count();
        // A value with handles waits until the entities that it names exist.
        if let Some((_, value)) =
            held.get(self.outfitted).filter(|entry| entry.0 == position && !self.translator.maps())
        {
            *blueprint = mem::take(blueprint).with(value.clone());
        }
    }

    fn write(&mut self, world: &mut R, roster: &Roster) {
        for (position, value) in &self.column.held {
            let (entity, value) = (roster.local_at(*position), self.translator.translate(value, roster));
            if !world.get::<T>(entity).is_some_and(|current| same(current, value)) {
                // Unlike a write through `get_mut`, this runs the hooks.
                world.add(entity, value.clone());
            }
        }
    }
}

//! The registry's typed calls behind one untyped interface, so that an operation can pick its component at run time.

use std::marker::PhantomData;
use std::ops::Range;

use ecs_registry::prelude::*;

use crate::reach::{ByReference, Reach};
use crate::worlds::Value;

/// What a join yields: the entity, its first two components and perhaps its third.
pub type Row = (Entity, u32, u32, Option<u32>);

/// A component `T`, with the two declared after it, `U` and `V`. Bundles are `(T, U)`.
pub trait Column<R> {
    fn get(&self, world: &R, entity: Entity) -> Option<u32>;
    fn count(&self, world: &R) -> usize;
    fn spawn(&self, world: &mut R, id: u32) -> Result<Entity, Error>;
    fn spawn_batch(&self, world: &mut R, ids: Range<u32>) -> Result<(), Error>;
    /// Destroys `doomed` and then spawns what it can, through commands. Gives the handles promised.
    fn defer(&self, world: &mut R, doomed: Entity, ids: Range<u32>) -> Vec<Entity>;
    fn add(&self, world: &mut R, entity: Entity, id: u32) -> Result<u32, Error>;
    fn insert(&self, world: &mut R, entity: Entity, id: u32) -> Result<(), Error>;
    fn get_or_insert(&self, world: &mut R, entity: Entity, id: u32) -> Result<u32, Error>;
    fn write(&self, world: &mut R, entity: Entity, id: u32) -> bool;
    fn remove(&self, world: &mut R, entity: Entity) -> Option<u32>;
    fn take(&self, world: &mut R, entity: Entity) -> Option<(u32, u32)>;
    fn strip(&self, world: &mut R, entity: Entity);
    fn remove_all(&self, world: &mut R);
    /// Lists the matches and overwrites each `T`; the first `stepped` by `next`, the rest by the fast path.
    fn join(&self, world: &mut R, id: u32, stepped: usize) -> Vec<Row>;
    /// The entities, disabled or not, that have `T` or `U` and lack `V`.
    fn filter(&self, world: &R) -> Vec<Entity>;
    fn chunks(&self, world: &R) -> Vec<(u32, u32)>;
    fn retain(&self, world: &mut R, keep: &dyn Fn(Entity) -> bool);
}

pub struct Trio<T, U, V, H = ByReference>(PhantomData<(T, U, V, H)>);

impl<T, U, V, H> Trio<T, U, V, H> {
    pub const NEW: Self = Self(PhantomData);
}

/// Made by `Clone`, so that an injected panic can strike in the middle of a call.
pub fn cloned<T: Value>(id: u32) -> T {
    let original = T::new(id);
    let copy = original.clone();
    // Rust leaks a return value if a local's destructor then panics, so this one is dropped first.
    drop(original);
    copy
}

impl<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value, H: Reach> Column<R> for Trio<T, U, V, H> {
    fn get(&self, world: &R, entity: Entity) -> Option<u32> {
        H::get::<R, T, U, V>(world, entity)
    }

    fn count(&self, world: &R) -> usize {
        world.count::<T>()
    }

    fn spawn(&self, world: &mut R, id: u32) -> Result<Entity, Error> {
        Ok(world.try_spawn((T::new(id), U::new(id)))?)
    }

    fn spawn_batch(&self, world: &mut R, ids: Range<u32>) -> Result<(), Error> {
        Ok(world.try_spawn_batch(ids.map(|id| (cloned::<T>(id), U::new(id))))?)
    }

    fn defer(&self, world: &mut R, doomed: Entity, ids: Range<u32>) -> Vec<Entity> {
        world.run(|mut commands: Commands<R>| {
            commands.destroy(doomed);
            ids.filter_map(|id| commands.try_spawn((T::new(id), U::new(id))).ok()).collect()
        })
    }

    fn add(&self, world: &mut R, entity: Entity, id: u32) -> Result<u32, Error> {
        H::add::<R, T, U, V>(world, entity, id)
    }

    fn insert(&self, world: &mut R, entity: Entity, id: u32) -> Result<(), Error> {
        Ok(world.try_insert(entity, (T::new(id), U::new(id)))?)
    }

    fn get_or_insert(&self, world: &mut R, entity: Entity, id: u32) -> Result<u32, Error> {
        H::get_or_insert::<R, T, U, V>(world, entity, id)
    }

    fn write(&self, world: &mut R, entity: Entity, id: u32) -> bool {
        H::write::<R, T, U, V>(world, entity, id)
    }

    fn remove(&self, world: &mut R, entity: Entity) -> Option<u32> {
        world.remove::<T>(entity).map(|value| value.id())
    }

    fn take(&self, world: &mut R, entity: Entity) -> Option<(u32, u32)> {
        world.take::<(T, U)>(entity).map(|(first, second)| (first.id(), second.id()))
    }

    fn strip(&self, world: &mut R, entity: Entity) {
        world.strip::<(T, U)>(entity);
    }

    fn remove_all(&self, world: &mut R) {
        world.remove_all::<T>();
    }

    fn join(&self, world: &mut R, id: u32, stepped: usize) -> Vec<Row> {
        H::join::<R, T, U, V>(world, id, stepped)
    }

    fn filter(&self, world: &R) -> Vec<Entity> {
        let view = world.view::<Entity>().matching::<(Or<(With<T>, With<U>)>, Without<V>)>().include_disabled();
        let mut found = Vec::with_capacity(view.count());
        for entity in &view {
            found.push(entity);
        }
        assert_eq!((view.count(), view.is_empty()), (found.len(), found.is_empty()));
        found
    }

    fn chunks(&self, world: &R) -> Vec<(u32, u32)> {
        H::chunks::<R, T, U, V>(world)
    }

    fn retain(&self, world: &mut R, keep: &dyn Fn(Entity) -> bool) {
        world.retain::<(Entity, &T)>(|(entity, _)| keep(entity));
    }
}

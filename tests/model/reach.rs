//! The two ways to reach a value: by reference, or lent to a closure, which is the only way under `Split`.

use ecs_registry::prelude::*;

use crate::column::{Row, cloned};
use crate::worlds::Value;

/// The methods of `Column` that differ between them.
pub trait Reach {
    fn get<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(world: &R, entity: Entity) -> Option<u32>;
    fn add<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(
        world: &mut R,
        entity: Entity,
        id: u32,
    ) -> Result<u32, Error>;
    fn get_or_insert<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(
        world: &mut R,
        entity: Entity,
        id: u32,
    ) -> Result<u32, Error>;
    fn write<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(world: &mut R, entity: Entity, id: u32)
    -> bool;
    fn join<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(
        world: &mut R,
        id: u32,
        stepped: usize,
    ) -> Vec<Row>;
    fn chunks<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(world: &R) -> Vec<(u32, u32)>;
}

pub struct ByReference;
pub struct Lent;

impl Reach for ByReference {
    fn get<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(world: &R, entity: Entity) -> Option<u32> {
        let id = world.get::<T>(entity).map(T::id);
        assert_eq!(world.has::<T>(entity), id.is_some());
        id
    }

    fn add<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(
        world: &mut R,
        entity: Entity,
        id: u32,
    ) -> Result<u32, Error> {
        Ok(world.try_add(entity, T::new(id))?.id())
    }

    fn get_or_insert<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(
        world: &mut R,
        entity: Entity,
        id: u32,
    ) -> Result<u32, Error> {
        Ok(world.try_get_or_insert_with(entity, || cloned::<T>(id))?.id())
    }

    fn write<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(
        world: &mut R,
        entity: Entity,
        id: u32,
    ) -> bool {
        world.get_mut::<T>(entity).map(|value| value.set(id)).is_some()
    }

    fn join<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(
        world: &mut R,
        id: u32,
        stepped: usize,
    ) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut visit = |(entity, first, second, third): (Entity, &mut T, &U, Option<&V>)| {
            rows.push((entity, first.id(), second.id(), third.map(V::id)));
            first.set(id);
        };
        let mut iter = world.view_mut::<(Entity, &mut T, &U, Option<&V>)>().into_iter();
        for _ in 0..stepped {
            iter.next().map(&mut visit);
        }
        iter.for_each(visit);
        rows
    }

    fn chunks<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(world: &R) -> Vec<(u32, u32)> {
        let mut pairs = Vec::new();
        for (firsts, seconds) in world.view::<(&T, &U)>().chunks() {
            assert!(!firsts.is_empty() && firsts.len() == seconds.len());
            for place in 0..firsts.len() {
                pairs.push((firsts[place].id(), seconds[place].id()));
            }
        }
        pairs
    }
}

impl Reach for Lent {
    fn get<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(world: &R, entity: Entity) -> Option<u32> {
        world.view::<&T>().include_disabled().update(entity, T::id)
    }

    fn add<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(
        world: &mut R,
        entity: Entity,
        id: u32,
    ) -> Result<u32, Error> {
        world.try_insert(entity, (T::new(id),))?;
        Ok(Self::get::<R, T, U, V>(world, entity).unwrap())
    }

    fn get_or_insert<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(
        world: &mut R,
        entity: Entity,
        id: u32,
    ) -> Result<u32, Error> {
        if let Some(held) = world.update(entity, |value: &mut T| value.id()) {
            return Ok(held);
        }
        Self::add::<R, T, U, V>(world, entity, id)
    }

    fn write<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(
        world: &mut R,
        entity: Entity,
        id: u32,
    ) -> bool {
        world.update(entity, |value: &mut T| value.set(id)).is_some()
    }

    fn join<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(
        world: &mut R,
        id: u32,
        _stepped: usize,
    ) -> Vec<Row> {
        let mut rows = Vec::new();
        world.view_mut::<(Entity, &mut T, &U, Option<&V>)>().each(|(entity, first, second, third)| {
            rows.push((entity, first.id(), second.id(), third.map(V::id)));
            first.set(id);
        });
        rows
    }

    fn chunks<R: Has<T> + Has<U> + Has<V>, T: Value, U: Value, V: Value>(world: &R) -> Vec<(u32, u32)> {
        let mut pairs = Vec::new();
        world.view::<(&T, &U)>().each(|(first, second)| pairs.push((first.id(), second.id())));
        pairs
    }
}

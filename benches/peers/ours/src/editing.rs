//! One component of one entity at a time.

use ecs_registry::prelude::*;
use work::*;

use crate::bodies::{Bodies, bodies, digest};

pub fn get(scene: &Scene, order: &[u32]) -> Case {
    let (world, handles) = bodies(scene);
    let pass = |(world, handles): &mut (Bodies, Vec<Entity>)| {
        handles.iter().map(|&entity| world.get::<Position>(entity).map_or(0, Position::key)).sum()
    };
    Case::reading((world, in_order(&handles, order)), pass).named("Dense")
}

pub fn add_remove(scene: &Scene) -> Case {
    there_and_back(bodies(scene), HEALTHY, digest::<Health, _>).named("Dense")
}

pub fn toggle(scene: &Scene) -> Case {
    there_and_back(bodies(scene), Frozen, |world| world.count::<Frozen>() as u64).named("Empty")
}

fn there_and_back<T: Copy + 'static, R: Has<T> + 'static>(
    state: (R, Vec<Entity>),
    value: T,
    digest: fn(&mut R) -> u64,
) -> Case {
    Case::there_and_back(
        state,
        move |(world, handles)| handles.iter().for_each(|&entity| _ = world.add(entity, value)),
        |(world, handles)| handles.iter().for_each(|&entity| _ = world.remove::<T>(entity)),
        move |(world, _)| digest(world),
    )
}

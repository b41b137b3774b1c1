//! bevy_ecs's schedule, commands and change detection. Built without `multi_threaded`, it schedules on one thread.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use work::*;

use super::{Bevy, C, digest};

#[derive(Resource, Default)]
struct Counter(u64);

pub fn trivial(count: usize) -> Case {
    let mut world = World::new();
    world.init_resource::<Counter>();
    let mut schedule = Schedule::default();
    for _ in 0..count {
        schedule.add_systems(|mut counter: ResMut<Counter>| counter.0 += 1);
    }
    Case::new(world, move |world| schedule.run(world), |world| world.resource::<Counter>().0)
}

pub fn deferred(scene: &Scene) -> Case {
    let mut world = World::new();
    let params = SystemState::<(Commands, Query<Entity, With<C<Position>>>)>::new(&mut world);
    Case::there_and_back(
        (world, params, scene.movers()),
        |(world, params, movers)| {
            let (mut commands, _) = params.get_mut(world).expect("both parameters are always valid");
            movers.iter().for_each(|&(position, velocity)| _ = commands.spawn((C(position), C(velocity))));
            params.apply(world);
        },
        |(world, params, _)| {
            let (mut commands, entities) = params.get_mut(world).expect("both parameters are always valid");
            entities.iter().for_each(|entity| commands.entity(entity).despawn());
            params.apply(world);
            world.clear_trackers();
        },
        |(world, ..)| digest::<Position>(world),
    )
}

pub fn changed(scene: &Scene, frames: &[Vec<u32>]) -> Case {
    let (Bevy(mut world), handles) = scene.build(Bevy::default());
    let frames: Vec<_> = frames.iter().map(|slots| in_order(&handles, slots)).collect();
    let mut all = world.query::<&mut C<Position>>();
    let mut changed = world.query_filtered::<&C<Position>, Changed<C<Position>>>();
    let mut frame = 0;
    Case::reading(world, move |world| {
        world.clear_trackers();
        frame = (frame + 1) % frames.len();
        let mut positions = all.query_mut(&mut *world);
        for &entity in &frames[frame] {
            positions.get_mut(entity).expect("it has a position").0.0[0] += 1.0;
        }
        changed.iter(world).map(|position| position.0.key()).sum()
    })
}

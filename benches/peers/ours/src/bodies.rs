//! The registries that scenes are played into.

use bytemuck::Pod;
use ecs_registry::prelude::*;
use seq_macro::seq;
use work::*;

seq!(N in 0..26 {
    registry! {
        pub struct Bodies {
            capacity: 1_000_000,
            components: {
                Position: Dense,
                Velocity: Dense,
                Health: Dense,
                Frozen: Empty,
                #(Extra~N = Extra<N>: Dense,)*
            },
        }
    }
});

pub fn add_extra(world: &mut Bodies, entity: Entity, number: usize) {
    with_extra!(number, below 26, |extra| world.add(entity, extra));
}

/// The whole scene, with the handle in each slot.
pub fn bodies(scene: &Scene) -> (Bodies, Vec<Entity>) {
    let (mut world, handles) = staged::<Bodies>(scene);
    for (body, &entity) in scene.bodies().iter().zip(&handles) {
        if body.frozen {
            world.add(entity, Frozen);
        }
        body.extras().for_each(|number| add_extra(&mut world, entity, number));
    }
    (world, handles)
}

pub trait Mobile: Has<Position> + Has<Velocity> + Default + 'static {}

impl<R: Has<Position> + Has<Velocity> + Default + 'static> Mobile for R {}

/// The scene's positions and velocities, with the handle in each slot.
pub fn staged<R: Mobile>(scene: &Scene) -> (R, Vec<Entity>) {
    let (Staged(world), handles) = scene.build(Staged(R::default()));
    (world, handles)
}

#[inline]
pub fn step<R: Mobile>(world: &mut R) {
    world.view_mut::<(&mut Position, &Velocity)>().each(|(position, velocity)| advance(position, velocity));
}

pub fn digest<T: Pod, R: Has<T>>(world: &mut R) -> u64 {
    let mut sum = 0u64;
    world.view::<&T>().each(|&value| sum = sum.wrapping_add(checksum([value])));
    sum
}

struct Staged<R>(R);

impl<R: Mobile> Stage for Staged<R> {
    type Handle = Entity;

    fn spawn(&mut self, body: &Body) -> Entity {
        let entity = self.0.spawn((body.position,));
        self.set_velocity(entity, body.velocity);
        entity
    }

    fn destroy(&mut self, entity: Entity) {
        self.0.destroy(entity);
    }

    fn set_velocity(&mut self, entity: Entity, velocity: Option<Velocity>) {
        match velocity {
            Some(velocity) => _ = self.0.add(entity, velocity),
            None => _ = self.0.remove::<Velocity>(entity),
        }
    }
}

//! Spawning and destroying entities of four components.

use ecs_registry::prelude::*;
use seq_macro::seq;
use work::*;

registry! {
    pub struct Actors {
        capacity: 100_000,
        components: { Position: Dense, Velocity: Dense, Rotation: Dense, Transform: Dense },
    }
}

seq!(N in 0..124 {
    registry! {
        struct Wide {
            capacity: 16_384,
            components: {
                Position: Dense,
                Velocity: Dense,
                Rotation: Dense,
                Transform: Dense,
                #(Extra~N = Extra<N>: Dense,)*
            },
        }
    }
});

pub fn spawn(count: u32) -> Case {
    spawn_case(Cast(Actors::new()), move |world| world.spawn_each(count)).named("Dense")
}

pub fn spawn_batch(count: u32) -> Case {
    spawn_case(Cast(Actors::new()), move |Cast(world)| world.spawn_batch((0..count).map(actor))).named("Dense")
}

pub fn churn(churn: &Churn) -> Case {
    let bystander = |Cast(world): &mut Cast<Wide>, numbers: [usize; 4]| {
        let entity = world.create();
        numbers.into_iter().for_each(|number| with_extra!(number, below 124, |extra| world.add(entity, extra)));
    };
    let case =
        if churn.wide { churn.case(Cast(Wide::new()), bystander) } else { churn.case(Cast(Actors::new()), |_, _| {}) };
    case.named("Dense")
}

pub trait Acting: Has<Position> + Has<Velocity> + Has<Rotation> + Has<Transform> + 'static {}

impl Acting for Actors {}
impl Acting for Wide {}

pub fn digest<R: Acting>(world: &mut R) -> u64 {
    let actors = world.view::<(&Position, &Velocity, &Rotation, &Transform)>();
    checksum(actors.into_iter().map(|(p, v, r, t)| actor_bytes(p, v, r, t)))
}

struct Cast<R>(R);

impl<R: Acting> Spawner for Cast<R> {
    type Handle = Entity;

    #[inline]
    fn spawn(&mut self, actor: Actor) -> Entity {
        self.0.spawn(actor)
    }

    #[inline]
    fn destroy(&mut self, entity: Entity) {
        self.0.destroy(entity);
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn digest(&mut self) -> u64 {
        digest(&mut self.0)
    }
}

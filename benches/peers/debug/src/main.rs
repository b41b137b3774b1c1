//! The dense row without optimisation. The main program builds and runs this one, in the `dev` profile.

#![forbid(unsafe_code)]

use ecs_registry::prelude::*;
use work::*;

registry! {
    struct World {
        capacity: 10_000,
        components: { Position: Dense, Velocity: Dense },
    }
}

fn main() -> anyhow::Result<()> {
    harness::unoptimised_main(&[Library { name: OURS, cases: ours }, Library { name: "hecs", cases: hecs }])
}

fn movers(work: &Work) -> Vec<(Position, Velocity)> {
    let Work::Move(scene) = work else { unreachable!("only the dense row runs here") };
    scene.movers()
}

fn ours(work: &Work) -> Vec<Case> {
    let mut world = World::new();
    world.spawn_batch(movers(work));
    let pass = |world: &mut World| world.view_mut::<(&mut Position, &Velocity)>().each(|(p, v)| advance(p, v));
    vec![Case::new(world, pass, |world| checksum(world.view::<&Position>().into_iter().copied())).named("Dense")]
}

fn hecs(work: &Work) -> Vec<Case> {
    let case = |pass: fn(&mut hecs::World)| {
        let mut world = hecs::World::new();
        world.spawn_batch(movers(work));
        Case::new(world, pass, |world| checksum(world.query_mut::<&Position>().into_iter().copied()))
    };
    let for_each = case(|world| {
        world.query_mut::<(&mut Position, &Velocity)>().into_iter().for_each(|(p, v)| advance(p, v));
    });
    let for_loop = case(|world| {
        for (position, velocity) in world.query_mut::<(&mut Position, &Velocity)>() {
            advance(position, velocity);
        }
    });
    vec![for_each.named("for_each"), for_loop.named("for")]
}

//! Views in each of their forms.

use bytemuck::{cast_slice, cast_slice_mut};
use ecs_registry::prelude::*;
use work::*;

use crate::bodies::{Bodies, Mobile, add_extra, bodies, digest, staged, step};

const HANDFUL: usize = 2_048;

registry! {
    struct PackedVelocity {
        capacity: 100_000,
        components: { Position: Dense, Velocity: Packed },
    }
}

registry! {
    struct SparseVelocity {
        capacity: 100_000,
        components: { Position: Dense, Velocity: Sparse<HANDFUL> },
    }
}

pub fn each(scene: &Scene) -> Vec<Case> {
    if scene.has_frozen() {
        return vec![dense(scene, |world| {
            world.view_mut::<(&mut Position, &Velocity)>().without::<Frozen>().each(|(p, v)| advance(p, v));
        })];
    }
    let mut cases = vec![dense(scene, step)];
    if scene.moving() < 1.0 {
        cases.push(scattered::<PackedVelocity>(scene).named("Packed"));
        if scene.movers().len() <= HANDFUL {
            cases.push(scattered::<SparseVelocity>(scene).named("Sparse"));
        }
    }
    cases
}

pub fn for_loop(scene: &Scene) -> Case {
    dense(scene, |world| {
        for (position, velocity) in world.view_mut::<(&mut Position, &Velocity)>() {
            advance(position, velocity);
        }
    })
}

pub fn slices(scene: &Scene) -> Case {
    dense(scene, |world| {
        for (positions, velocities) in world.view_mut::<(&mut Position, &Velocity)>().chunks() {
            advance_flat(cast_slice_mut(positions), cast_slice(velocities));
        }
    })
}

pub fn small(kinds: &[(Health, usize)]) -> Case {
    let mut world = Bodies::new();
    for &(health, kind) in kinds {
        let entity = world.spawn((health,));
        add_extra(&mut world, entity, kind);
    }
    Case::new(world, |world| world.view_mut::<&mut Health>().each(double), digest::<Health, _>).named("Dense")
}

fn dense(scene: &Scene, pass: impl FnMut(&mut Bodies) + 'static) -> Case {
    Case::new(bodies(scene).0, pass, digest::<Position, _>).named("Dense")
}

fn scattered<R: Mobile>(scene: &Scene) -> Case {
    Case::new(staged::<R>(scene).0, step, digest::<Position, _>)
}

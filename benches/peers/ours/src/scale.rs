//! Memory, and whether cost follows what is live rather than the capacity.

use ecs_registry::prelude::*;
use work::*;

use crate::bodies::{Mobile, digest, staged, step};

registry! {
    struct Tiny {
        capacity: 128,
        components: { Position: Dense, Velocity: Dense },
    }
}

registry! {
    struct Full {
        capacity: 100_000,
        components: { Position: Dense, Velocity: Dense },
    }
}

registry! {
    struct Vast {
        capacity: 16_000_000,
        components: { Position: Dense, Velocity: Dense },
    }
}

registry! {
    struct Crowd {
        capacity: 1 << 20,
        components: { Position: Dense, Health: Sparse<4> },
    }
}

pub fn hold(scene: &Scene) -> Case {
    holding::<Full>(scene, |_| {})
}

pub fn hold_in_vast(scene: &Scene) -> Case {
    holding::<Vast>(scene, step)
}

fn holding<R: Mobile>(scene: &Scene, then: fn(&mut R)) -> Case {
    let movers = scene.movers();
    let build = move || {
        let mut world = R::default();
        world.spawn_batch(movers.iter().copied());
        then(&mut world);
        world
    };
    Case::building(build, digest::<Position, R>).named("Dense")
}

pub fn move_in_vast(scene: &Scene) -> Vec<Case> {
    vec![
        Case::new(staged::<Tiny>(scene).0, step, digest::<Position, _>).named("capacity 128").baseline(),
        Case::new(staged::<Vast>(scene).0, step, digest::<Position, _>).named("Dense"),
    ]
}

pub fn few_among(few: usize, many: usize) -> Vec<Case> {
    vec![four_among(few).named("a small crowd").baseline(), four_among(many).named("Sparse")]
}

/// Spread evenly, the last at the very end.
fn four_among(others: usize) -> Case {
    let mut world = Crowd::new();
    for number in 1..=4 {
        world.spawn_batch((0..others / 4).map(|_| (Position::default(),)));
        world.spawn((Position([number as f32; 3]), HEALTHY));
    }
    Case::reading(world, |world| {
        let mut sum = 0;
        world.view::<(&Position, &Health)>().each(|(position, health)| sum += position.key() + health.0 as u64);
        sum
    })
}

//! The schedule, commands and change tracking.

use std::time::Duration;

use ecs_registry::prelude::*;
use work::*;

use crate::bodies::{digest, staged};

const FRAME: Duration = Duration::from_millis(16);

registry! {
    struct Game {
        capacity: 100_000,
        components: { Position: Dense, Velocity: Dense },
    }
}

registry! {
    struct Watched {
        capacity: 100_000,
        components: { Position: Tracked<Dense>, Velocity: Dense },
    }
}

pub fn deferred(scene: &Scene) -> Case {
    Case::there_and_back(
        (Game::new(), scene.movers()),
        |(world, movers)| {
            world.run(|mut commands: Commands<Game>| movers.iter().for_each(|&mover| _ = commands.spawn(mover)));
        },
        |(world, _)| {
            world.run(|mut entities: View<Game, Entity, With<Position>>, mut commands: Commands<Game>| {
                entities.each(|entity| commands.destroy(entity));
            });
        },
        |(world, _)| digest::<Position, _>(world),
    )
    .named("Dense")
}

pub fn changed(scene: &Scene, frames: &[Vec<u32>]) -> Case {
    let (world, handles) = staged::<Watched>(scene);
    let frames: Vec<_> = frames.iter().map(|slots| in_order(&handles, slots)).collect();
    let mut frame = 0;
    let pass = move |world: &mut Watched| {
        world.end_frame(FRAME);
        frame = (frame + 1) % frames.len();
        for &entity in &frames[frame] {
            world.get_mut::<Position>(entity).expect("it has a position").0[0] += 1.0;
        }
        world.view::<&Position>().matching::<Changed<Position>>().into_iter().map(Position::key).sum()
    };
    Case::reading(world, pass).named("Tracked<Dense>")
}

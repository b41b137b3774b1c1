//! A game on the heap in which everything moves, and what leaves the field is gone.

use std::time::Duration;

use ecs_registry::prelude::*;
use motion::{Field, OutOfBounds, Position, Velocity};

registry! {
    struct Space {
        capacity: 1024,
        components: { Position: Dense, Velocity: Dense },
        resources: { Field: Field(100.0) },
        events: { OutOfBounds },
    }
}

fn despawn(out: Events<OutOfBounds>, mut commands: Commands<Space>) {
    out.iter().for_each(|event| commands.destroy(event.0));
}

fn main() {
    let mut schedule = Schedule::<Space>::new();
    motion::install(&mut schedule, Duration::from_millis(125));
    schedule.add(Phase::Simulation, despawn);

    let mut space = Space::new();
    space.spawn_batch((1..=100).map(|speed| (Position([0.0, 0.0]), Velocity([speed as f32, 0.0]))));
    for _ in 0..8 {
        schedule.run(&mut space, Duration::from_millis(250));
    }

    // After two seconds, those faster than 50 have left.
    assert_eq!(space.len(), 50);
    println!("{} of 100 asteroids are still in the field", space.len());
}

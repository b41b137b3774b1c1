//! A million entities under the inspector, for `crowd.js` to measure.

use std::time::{Duration, Instant};
use std::{io, thread};

use ecs_inspector::Inspector;
use ecs_registry::Relations;
use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Position([f32; 2]);
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Velocity([f32; 2]);
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Asleep;
struct Follows;

registry! {
    struct Crowd {
        capacity: 1 << 20,
        components: { Position: Dense, Velocity: Dense, Asleep: Empty },
        relations: { Follows: Tree },
    }
}

const STEP: Duration = Duration::from_millis(16);

fn walk(mut walkers: View<Crowd, (&mut Position, &Velocity), Without<Asleep>>) {
    walkers.each(|(Position(at), Velocity(by))| *at = [at[0] + by[0], at[1] + by[1]]);
}

fn main() -> io::Result<()> {
    let mut world = Crowd::new();
    let mut leader = Entity::DANGLING;
    for n in 0..1_000_000 {
        let entity = world.spawn((Position([n as f32, 0.0]), Velocity([0.0, 1.0])));
        if n % 3 == 0 {
            world.add(entity, Asleep);
        }
        if n % 10 == 0 { leader = entity } else { world.link::<Follows>(entity, leader) }
    }
    let mut schedule = Schedule::new();
    schedule.add(Phase::Simulation, walk);

    let mut inspector = Inspector::start(0)?;
    println!("{}", inspector.url());
    loop {
        let start = Instant::now();
        if inspector.frame(&mut world, &schedule) {
            schedule.run(&mut world, STEP);
            thread::sleep(STEP.saturating_sub(start.elapsed()));
        }
    }
}

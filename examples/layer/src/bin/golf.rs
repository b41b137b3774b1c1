//! A game in inline memory in which one ball moves, and leaving the field costs a stroke.

use std::time::Duration;

use ecs_registry::prelude::*;
use motion::{Field, OutOfBounds, Position, Velocity};

const TEE: Position = Position([0.0, 0.0]);

struct Strokes(u32);

registry! {
    struct Course {
        capacity: 16,
        memory: Inline,
        components: { Strokes: Sparse<1>, Velocity: Sparse<1>, Position: Tracked<Packed> },
        resources: { Field: Field(10.0) },
        events: { OutOfBounds: 8 },
    }
}

fn penalise(out: Events<OutOfBounds>, mut balls: View<Course, (&mut Position, &mut Velocity, &mut Strokes)>) {
    for OutOfBounds(ball) in out {
        if let Some((position, velocity, strokes)) = balls.get_mut(*ball) {
            (*position, *velocity) = (TEE, Velocity([0.0, 0.0]));
            strokes.0 += 1;
        }
    }
}

fn main() {
    let step = Duration::from_millis(20);
    let mut schedule = Schedule::<Course>::new();
    motion::install(&mut schedule, step);
    schedule.add(Phase::Simulation, penalise);

    let mut course = Course::new();
    let ball = course.spawn((TEE, Velocity([3.0, 30.0]), Strokes(1)));
    for _ in 0..50 {
        schedule.run(&mut course, step);
    }

    let (position, strokes) = course.fetch::<(&Position, &Strokes)>(ball).expect("the ball is still there");
    assert_eq!((*position, strokes.0), (TEE, 2));
    println!("back on the tee after {} strokes", strokes.0);
}

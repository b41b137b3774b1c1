// A generic system is checked when its types are known. Only a `Tracked` component records its changes.

use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense },
    }
}

fn moved<R: Has<Position>>(moved: View<R, &Position, Changed<Position>>) -> bool {
    moved.iter().any(|position| position.0 > 0.0)
}

fn install<R: Has<Position>>(schedule: &mut Schedule<R>) {
    schedule.add(Phase::Render, || {}).run_if(moved::<R>); // error
}

fn main() {
    install(&mut Schedule::<World>::new());
}

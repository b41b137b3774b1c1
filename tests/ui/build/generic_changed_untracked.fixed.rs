use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Tracked<Dense> },
    }
}

fn moved<R: Has<Position>>(moved: View<R, &Position, Changed<Position>>) -> bool {
    moved.iter().any(|position| position.0 > 0.0)
}

fn install<R: Has<Position>>(schedule: &mut Schedule<R>) {
    schedule.add(Phase::Render, || {}).run_if(moved::<R>);
}

fn main() {
    install(&mut Schedule::<World>::new());
}

use ecs_registry::prelude::*;

#[derive(Clone, Copy)]
struct Position(f32, f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Split },
    }
}

fn total<R: Has<Position>>(world: &R) -> f32 {
    world.view::<Val<Position>>().iter().map(|position| position.1).sum()
}

fn main() {
    total(&World::new());
}

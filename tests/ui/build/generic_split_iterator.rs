// Generic code is checked when its types are known. `Val` works under every strategy.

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
    world.view::<&Position>().iter().map(|position| position.1).sum() // error
}

fn main() {
    total(&World::new());
}

// Generic code is checked when its types are known. `read` works under every strategy.

use ecs_registry::prelude::*;

#[derive(Clone, Copy)]
struct Position(f32, f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Split },
    }
}

fn height<R: Has<Position>>(world: &R, ship: Entity) -> Option<f32> {
    world.get::<Position>(ship).map(|position| position.1) // error
}

fn main() {
    height(&World::new(), Entity::DANGLING);
}

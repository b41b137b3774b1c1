// Only a `Tracked` component records its changes. Wrap its strategy.

use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense },
    }
}

fn main() {
    let mut world = World::new();
    world.run(|_: View<World, &Position, Changed<Position>>| {}); // error
    world.run(|_: View<World, &Position, Added<Position>>| {}); // error
    world.run(|_: Removed<World, Position>| {}); // error
}

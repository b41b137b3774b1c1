use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Tracked<Dense> },
    }
}

fn main() {
    let mut world = World::new();
    world.run(|_: View<World, &Position, Changed<Position>>| {});
    world.run(|_: View<World, &Position, Added<Position>>| {});
    world.run(|_: Removed<World, Position>| {});
}

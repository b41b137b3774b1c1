// `duplicate` and `blueprint` clone every component. Derive `Clone`, or mark the component `#[transient]`.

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
    let ship = world.create();
    world.duplicate(ship);
}

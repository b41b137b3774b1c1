use ecs_registry::prelude::*;

registry! {
    struct World {
        capacity: 64,
        memory: Heap,
        components: {},
    }
}

fn main() {
    let mut world = World::new();
    let ship = world.create();
    world.tag(ship, "boss");
}

// A `Split` value has no address. An iterator can yield copies, with the term `Val`.

use ecs_registry::prelude::*;

#[derive(Clone, Copy)]
struct Position(f32, f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Split },
    }
}

fn main() {
    let world = World::new();
    for position in world.view::<&Position>() { // error
        assert!(position.0 > 0.0);
    }
}

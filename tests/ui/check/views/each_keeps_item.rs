// The item of `each` lasts for one call. To keep references, use an iterator.

use ecs_registry::prelude::*;

#[derive(Clone, Copy)]
struct Position(f32, f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense },
    }
}

fn main() {
    let world = World::new();
    let (mut positions, mut kept) = (world.view::<&Position>(), Vec::new());
    positions.each(|position| kept.push(position)); // error
}

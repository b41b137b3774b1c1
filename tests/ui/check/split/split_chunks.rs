// `Split` values are not side by side. Use `each`, which vectorises.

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
    let mut world = World::new();
    let mut positions = world.view_mut::<&mut Position>();
    positions.chunks().flatten().for_each(|position| position.1 = 0.0); // error
}

// A loop that writes a `Split` value takes a closure.

use ecs_registry::prelude::*;

#[derive(Clone, Copy, Default)]
struct Position(f32, f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Tracked<Split> },
    }
}

fn fall(mut positions: View<World, &mut Position>) {
    for position in &mut positions { // error
        position.1 -= 1.0;
    }
    positions.iter_mut().for_each(|position| position.0 = 0.0); // error
}

fn main() {
    World::new().run(fall);
}

// A `Split` value has no address. A view lends one entity's item with `update`.

use ecs_registry::prelude::*;

#[derive(Clone, Copy)]
struct Position(f32, f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Split },
    }
}

fn land(ship: Entity, mut positions: View<World, &mut Position>) {
    positions.get_mut(ship).map(|position| position.1 = 0.0); // error
}

fn main() {
    World::new().run(|positions: View<World, &mut Position>| land(Entity::DANGLING, positions));
}

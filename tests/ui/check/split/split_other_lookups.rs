// Every other call that returns a reference has a twin that copies or lends.

use ecs_registry::prelude::*;

#[derive(Clone, Copy, Default)]
struct Position(f32, f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Tracked<Split> },
    }
}

fn main() {
    let mut world = World::new();
    let ship = world.spawn((Position(1.0, 2.0),));
    world.fetch::<(Entity, &Position)>(ship); // error
    world.fetch_mut::<&mut Position>(ship).unwrap().1 = 0.0; // error
    world.get_or_default::<Position>(ship); // error
    world.storage::<Position>().get(ship); // error
    world.reference::<Position>(ship).unwrap().get(&world); // error
}

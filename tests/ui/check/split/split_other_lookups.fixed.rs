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
    world.fetch::<(Entity, Val<Position>)>(ship);
    world.view_mut::<&mut Position>().update(ship, |position| position.1 = 0.0);
    world.insert(ship, (world.read::<Position>(ship).unwrap_or_default(),));
    world.read::<Position>(ship);
    world.read::<Position>(world.reference::<Position>(ship).unwrap().entity());
}

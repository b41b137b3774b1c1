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
    positions.update(ship, |position| position.1 = 0.0);
}

fn main() {
    World::new().run(|positions: View<World, &mut Position>| land(Entity::DANGLING, positions));
}

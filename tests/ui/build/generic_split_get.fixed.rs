use ecs_registry::prelude::*;

#[derive(Clone, Copy)]
struct Position(f32, f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Split },
    }
}

fn height<R: Has<Position>>(world: &R, ship: Entity) -> Option<f32> {
    world.read::<Position>(ship).map(|position| position.1)
}

fn main() {
    height(&World::new(), Entity::DANGLING);
}

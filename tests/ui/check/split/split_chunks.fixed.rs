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
    positions.each(|position| position.1 = 0.0);
}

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
    positions.iter_mut().for_each(|position| kept.push(position));
}

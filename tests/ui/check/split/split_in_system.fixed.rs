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
    positions.each(|position| position.1 -= 1.0);
    positions.each(|position| position.0 = 0.0);
}

fn main() {
    World::new().run(fall);
}

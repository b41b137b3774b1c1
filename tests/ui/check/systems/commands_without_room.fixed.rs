use ecs_registry::prelude::*;

registry! {
    struct World {
        capacity: 64,
        memory: Inline,
        commands: 1024,
        components: {},
    }
}

fn main() {
    World::new().run(|mut commands: Commands<World>| commands.spawn(()));
}

// Under `Inline` the queue of commands cannot grow. Give it a size in bytes.

use ecs_registry::prelude::*;

registry! {
    struct World {
        capacity: 64,
        memory: Inline,
        components: {},
    }
}

fn main() {
    World::new().run(|mut commands: Commands<World>| commands.spawn(()));
}

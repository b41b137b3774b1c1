// Only a `#[tracked]` resource knows whether it has changed.

use ecs_registry::prelude::*;

#[derive(Default)]
struct Gold(u32);

registry! { struct World { capacity: 8, components: {}, resources: { Gold } } }

fn main() {
    World::new().run(|gold: Res<Gold>| gold.is_changed() && gold.0 > 0);
}

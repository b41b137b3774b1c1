// `#[tracked]` is for resources. A component is tracked by its strategy.

use ecs_registry::prelude::*;

struct Health;

registry! { struct World { capacity: 8, components: { #[tracked] Health: Dense } } }

fn main() {
    World::new().spawn((Health,));
}

use ecs_registry::prelude::*;

struct Health;

registry! { struct World { capacity: 8, components: { Health: Tracked<Dense> } } }

fn main() {
    World::new().spawn((Health,));
}

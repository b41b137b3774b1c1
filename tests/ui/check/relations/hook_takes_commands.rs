// A hook runs in the middle of a change, so it may not reach entities. Send an event to a system that does.

use ecs_registry::prelude::*;

struct Name;
struct Named(Entity);

fn index(entity: Entity, _: &Name, mut commands: Commands<World>) {
    commands.destroy(entity);
}

registry! {
    struct World {
        capacity: 64,
        components: { #[on_add = index] Name: Dense },
        events: { Named },
    }
}

fn main() {}

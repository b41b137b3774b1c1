use ecs_registry::prelude::*;

struct Name;
struct Named(Entity);

fn index(entity: Entity, _: &Name, mut named: EventsMut<Named>) {
    named.send(Named(entity));
}

registry! {
    struct World {
        capacity: 64,
        components: { #[on_add = index] Name: Dense },
        events: { Named },
    }
}

fn main() {}

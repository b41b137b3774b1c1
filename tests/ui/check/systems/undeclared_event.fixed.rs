use ecs_registry::prelude::*;

struct Killed;

registry! {
    struct World {
        capacity: 64,
        components: {},
        events: { Killed },
    }
}

fn main() {
    let mut world = World::new();
    world.run(|_: Events<Killed>| {});
    world.run(|_: EventsMut<Killed>| {});
    world.send(Killed);
    world.events::<Killed>();
}

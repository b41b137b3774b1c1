// A registry has queues only for the events that it declares. Declare it.

use ecs_registry::prelude::*;

struct Killed;

registry! {
    struct World {
        capacity: 64,
        components: {},
    }
}

fn main() {
    let mut world = World::new();
    world.run(|_: Events<Killed>| {}); // error
    world.run(|_: EventsMut<Killed>| {}); // error
    world.send(Killed); // error
    world.events::<Killed>(); // error
}

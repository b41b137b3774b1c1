// A relation is declared as a component is. List it under `relations`.

use ecs_registry::{Relations, prelude::*};

struct ChildOf;

registry! {
    struct World {
        capacity: 64,
        components: {},
        relations: {},
    }
}

fn main() {
    let mut world = World::new();
    let (tank, turret) = (world.create(), world.create());
    world.link::<ChildOf>(turret, tank);
}

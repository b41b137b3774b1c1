use ecs_registry::{Relations, prelude::*};

struct ChildOf;

registry! {
    struct World {
        capacity: 64,
        components: {},
        relations: { ChildOf: Cascade },
    }
}

fn main() {
    let mut world = World::new();
    let (tank, turret) = (world.create(), world.create());
    world.link::<ChildOf>(turret, tank);
}

use ecs_registry::{Relations, prelude::*};

struct Follows;

registry! {
    struct World {
        capacity: 64,
        components: {},
        relations: { Follows: Tree },
    }
}

fn main() {
    let mut world = World::new();
    let ship = world.create();
    assert_eq!(world.ancestors::<Follows>(ship).count(), 0);
}

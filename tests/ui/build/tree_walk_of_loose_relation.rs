// A `Loose` relation may have cycles, so `ancestors`, `descendants` and `each_down` might never end. Declare it `Tree`.

use ecs_registry::{Relations, prelude::*};

struct Follows;

registry! {
    struct World {
        capacity: 64,
        components: {},
        relations: { Follows: Loose },
    }
}

fn main() {
    let mut world = World::new();
    let ship = world.create();
    assert_eq!(world.ancestors::<Follows>(ship).count(), 0);
}

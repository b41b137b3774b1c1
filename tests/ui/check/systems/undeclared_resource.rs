// A registry holds only the resources that it declares. Declare it.

use ecs_registry::prelude::*;

struct Score(u32);

registry! {
    struct World {
        capacity: 64,
        components: {},
    }
}

fn main() {
    let mut world = World::new();
    world.run(|_: Res<Score>| {}); // error
    world.run(|_: ResMut<Score>| {}); // error
    world.resource::<Score>(); // error
    world.resource_mut::<Score>(); // error
    let mut schedule = Schedule::<World>::new();
    schedule.add(Phase::Render, |_: Res<Score>| {}); // error
    schedule.add_local(Phase::Render, (|| {}, |_: Dt, _: Res<Score>| {})); // error
    schedule.add(Phase::Render, || {}).run_if(|_: Res<Score>| true); // error
}

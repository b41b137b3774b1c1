use ecs_registry::prelude::*;

struct Score(u32);

registry! {
    struct World {
        capacity: 64,
        components: {},
        resources: { Score: Score(0) },
    }
}

fn main() {
    let mut world = World::new();
    world.run(|_: Res<Score>| {});
    world.run(|_: ResMut<Score>| {});
    world.resource::<Score>();
    world.resource_mut::<Score>();
    let mut schedule = Schedule::<World>::new();
    schedule.add(Phase::Render, |_: Res<Score>| {});
    schedule.add_local(Phase::Render, (|| {}, |_: Dt, _: Res<Score>| {}));
    schedule.add(Phase::Render, || {}).run_if(|_: Res<Score>| true);
}

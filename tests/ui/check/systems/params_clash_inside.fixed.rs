use sample::*;

ecs_registry::params! {
    struct Chase<'w> {
        hunters: View<'w, World, &'static mut Position, Without<Player>>,
        prey: View<'w, World, &'static Position, With<Player>>,
    }
}

fn main() {
    let mut world = World::new();
    world.run(|chase: Chase| chase.hunters.count() + chase.prey.count());
}

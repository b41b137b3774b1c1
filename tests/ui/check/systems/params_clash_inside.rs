// The fields of a struct of parameters clash as separate parameters do. Keep the views apart with `With` and `Without`.

use sample::*;

ecs_registry::params! {
    struct Chase<'w> {
        hunters: View<'w, World, &'static mut Position>,
        prey: View<'w, World, &'static Position, With<Player>>,
    }
}

fn main() {
    let mut world = World::new();
    world.run(|chase: Chase| chase.hunters.count() + chase.prey.count());
}

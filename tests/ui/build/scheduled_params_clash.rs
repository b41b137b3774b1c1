// `Schedule::add` checks through any nesting when the program is built. Keep one of the two.

use sample::*;

ecs_registry::params! {
    struct Spawner<'w> { commands: Commands<'w, World> }
}

fn breed(mut spawner: Spawner, (_, _): (Dt, Commands<World>)) {
    spawner.commands.spawn(());
}

fn main() {
    Schedule::<World>::new().add(Phase::Simulation, (|| {}, breed)); // error
}

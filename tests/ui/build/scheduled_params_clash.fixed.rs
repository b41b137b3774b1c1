use sample::*;

ecs_registry::params! {
    struct Spawner<'w> { commands: Commands<'w, World> }
}

fn breed(mut spawner: Spawner, _: Dt) {
    spawner.commands.spawn(());
}

fn main() {
    Schedule::<World>::new().add(Phase::Simulation, (|| {}, breed));
}

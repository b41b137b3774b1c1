use ecs_registry::And;
use sample::*;

fn main() {
    let mut world = World::new();
    world.run(|mut commands: Commands<World>| commands.spawn(And((Player,), (Ammo(2),))));
}

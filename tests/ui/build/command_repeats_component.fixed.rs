use sample::*;

fn main() {
    let mut world = World::new();
    world.run(|mut commands: Commands<World>| commands.spawn((Ammo(2),)));
}

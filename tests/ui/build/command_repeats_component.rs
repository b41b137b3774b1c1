// A bundle given to `Commands` holds each component once, like any other. Keep one.

use sample::*;

fn main() {
    let mut world = World::new();
    world.run(|mut commands: Commands<World>| commands.spawn((Ammo(1), Ammo(2)))); // error
}

// The type of a view names its registry, then its query, then its filter. Add the registry.

use sample::*;

fn steer(_: View<&mut Velocity, With<Player>>) {}

fn main() {
    let mut world = World::new();
    world.run(steer);
}

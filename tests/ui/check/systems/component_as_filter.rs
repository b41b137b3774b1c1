// A filter says what it asks of a component. Wrap the component in `With` or `Without`.

use sample::*;

fn steer(_: View<World, &mut Velocity, Player>) {}

fn main() {
    let mut world = World::new();
    world.run(steer);
}

// Two views could reach the same value, and one writes it. Keep them apart with `With` and `Without`.

use sample::*;

fn chase(_: View<World, &mut Position>, _: View<World, &Position, With<Player>>) {}

fn main() {
    let mut world = World::new();
    world.run(chase);
}

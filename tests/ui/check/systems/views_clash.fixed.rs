use sample::*;

fn chase(_: View<World, &mut Position, Without<Player>>, _: View<World, &Position, With<Player>>) {}

fn main() {
    let mut world = World::new();
    world.run(chase);
}

use sample::*;

fn steer(_: View<World, &mut Velocity, With<Player>>) {}

fn main() {
    let mut world = World::new();
    world.run(steer);
}

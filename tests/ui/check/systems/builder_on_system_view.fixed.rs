use sample::*;

fn steer(mut ships: View<World, &mut Velocity, With<Player>>) {
    ships.each(|velocity| velocity.0 += 1);
}

fn main() {
    let mut world = World::new();
    world.run(steer);
}

// A system's signature says all that it touches, so its view cannot gain a filter. Name the filter in the type.

use sample::*;

fn steer(ships: View<World, &mut Velocity>) {
    ships.with::<Player>().each(|velocity| velocity.0 += 1);
}

fn main() {
    let mut world = World::new();
    world.run(steer);
}

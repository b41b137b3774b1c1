// An alias is the same component under another name. Keep one of the two terms.

use sample::*;

type Speed = Velocity;

fn main() {
    let mut world = World::new();
    _ = world.view_mut::<(&mut Velocity, &Speed)>();
}

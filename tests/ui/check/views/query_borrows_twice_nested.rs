// The terms of a nested tuple count with the rest. Keep one of the two.

use sample::*;

fn main() {
    let mut world = World::new();
    world.retain::<(&mut Position, (&Velocity, &Position))>(|_| true);
}

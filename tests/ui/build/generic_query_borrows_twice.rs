// A generic query is checked when its types are known. Keep one of the two terms.

use sample::*;

fn drift<R: Has<Position> + Has<Velocity>>(world: &mut R) {
    _ = world.view_mut::<(&mut Position, &Position)>();
}

fn main() {
    let mut world = World::new();
    drift(&mut world);
}

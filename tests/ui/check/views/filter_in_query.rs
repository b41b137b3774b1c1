// A filter yields nothing, so it is not part of the query. Use a builder, or in a system the third type argument of
// `View`.

use sample::*;

fn main() {
    let mut world = World::new();
    _ = world.view_mut::<(&mut Position, Without<Frozen>)>();
}

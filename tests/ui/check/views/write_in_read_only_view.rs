// `view` and `fetch` share the registry, so they only read. Use `view_mut` or `fetch_mut`.

use sample::*;

fn main() {
    let mut world = World::new();
    _ = world.view::<(&mut Position, &Velocity)>();
}

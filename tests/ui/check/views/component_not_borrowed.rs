// A view borrows its components. Write `&T` or `&mut T`.

use sample::*;

fn main() {
    let mut world = World::new();
    _ = world.view_mut::<(&mut Position, Velocity)>();
}

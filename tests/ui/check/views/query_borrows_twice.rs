// A query cannot both write a component and borrow it again. Keep the `&mut`, which reads too.

use sample::*;

fn main() {
    let mut world = World::new();
    _ = world.view_mut::<(&mut Position, &Velocity, &Position)>();
}

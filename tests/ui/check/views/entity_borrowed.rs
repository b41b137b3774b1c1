// `Entity` is a handle that a view yields by value, not a component. Write it with no `&` or `&mut`.

use sample::*;

fn main() {
    let mut world = World::new();
    _ = world.view_mut::<(&mut Entity, &Position)>();
}

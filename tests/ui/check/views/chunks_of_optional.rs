// Only `&T` and `&mut T` terms are slices in memory. Use `each` for a query with other terms.

use sample::*;

fn main() {
    let world = World::new();
    world.view::<(&Position, Option<&Velocity>)>().chunks().for_each(drop);
}

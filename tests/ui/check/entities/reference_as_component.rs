// Only a query borrows. A call or a filter that takes one component names it with no `&` or `&mut`.

use sample::*;

fn main() {
    let mut world = World::new();
    let ship = world.create();
    world.get::<&Position>(ship); // error
    world.get_mut::<&mut Position>(ship); // error
    _ = world.view::<&Position>().with::<&Player>(); // error
}

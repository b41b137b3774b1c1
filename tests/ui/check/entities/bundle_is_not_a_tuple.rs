// A bundle is a tuple, even of one component. Add the parentheses and the comma.

use sample::*;

fn main() {
    let mut world = World::new();
    world.spawn(Position(0));
}

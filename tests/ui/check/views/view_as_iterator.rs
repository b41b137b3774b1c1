// A view is not itself an iterator. Ask it for one with `iter`, `iter_mut` or `into_iter`.

use sample::*;

fn main() {
    let world = World::new();
    _ = world.view::<&Position>().map(|position| position.0);
}

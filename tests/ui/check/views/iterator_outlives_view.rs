// `iter` borrows the view. To return an iterator, use `into_iter`, which borrows only the registry.

use sample::*;

fn positions(world: &World) -> impl Iterator<Item = &Position> {
    let placed = world.view::<&Position>();
    placed.iter()
}

fn main() {
    assert_eq!(positions(&World::new()).count(), 0);
}

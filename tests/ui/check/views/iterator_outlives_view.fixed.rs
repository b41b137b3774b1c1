use sample::*;

fn positions(world: &World) -> impl Iterator<Item = &Position> {
    let placed = world.view::<&Position>();
    placed.into_iter()
}

fn main() {
    assert_eq!(positions(&World::new()).count(), 0);
}

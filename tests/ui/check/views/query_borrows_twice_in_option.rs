// An optional term borrows as a required one does. Keep one of the two.

use sample::*;

fn main() {
    let mut world = World::new();
    let ship = world.create();
    world.fetch_mut::<(&Health, Option<&mut Health>)>(ship);
}

use sample::*;

fn main() {
    let mut world = World::new();
    let ship = world.create();
    world.fetch_mut::<Option<&mut Health>>(ship);
}

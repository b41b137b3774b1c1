use sample::*;

fn main() {
    let mut world = World::new();
    let ship = world.create();
    world.get::<Position>(ship);
    world.get_mut::<Position>(ship);
    _ = world.view::<&Position>().with::<Player>();
}

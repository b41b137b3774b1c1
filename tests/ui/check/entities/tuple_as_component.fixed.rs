use sample::*;

fn main() {
    let mut world = World::new();
    let ship = world.create();
    world.insert(ship, (Position(0), Player));
    world.fetch::<(&Position, &Velocity, &Player)>(ship);
    _ = world.view::<Entity>().with::<Position>().with::<Player>();
}

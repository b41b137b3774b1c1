// `add`, `get`, `remove` and a filter take one component. For several, use `insert`, `fetch`, `take`, or a filter each.

use sample::*;

fn main() {
    let mut world = World::new();
    let ship = world.create();
    world.add(ship, (Position(0), Player)); // error
    world.get::<(Position, Velocity, Player)>(ship); // error
    _ = world.view::<Entity>().with::<(Position, Player)>(); // error
}

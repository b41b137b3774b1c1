// Spawning, destroying, adding and removing can move what a view is reading. Use `retain`, or `Commands` in a system,
// or collect the entities first.

use sample::*;

fn main() {
    let mut world = World::new();
    for (ship, health) in world.view::<(Entity, &Health)>() {
        if health.0 == 0 {
            world.destroy(ship);
        }
    }
}

// Two tuples in an `And` may not share a component, in `Commands` or in generic code either. Keep one.

use ecs_registry::And;
use sample::*;

fn main() {
    let mut world = World::new();
    world.run(|mut commands: Commands<World>| commands.spawn(And((Ammo(1), Player), (Ammo(2),)))); // error
}

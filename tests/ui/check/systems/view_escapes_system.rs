// A parameter, and every item of a view, lasts for one run of its system. Keep a copy of the data, or the `Entity`.

use sample::*;

fn main() {
    let mut world = World::new();
    let mut kept = Vec::new();
    world.run(|guns: View<World, &Ammo>| kept.push(guns));
}

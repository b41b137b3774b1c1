// What a system returns cannot borrow from the registry, as its commands are applied first. Return a copy.

use sample::*;

fn ammo<'w>(guns: View<'w, World, &Ammo>) -> Option<&'w Ammo> {
    guns.single()
}

fn main() {
    let mut world = World::new();
    world.run(ammo);
}

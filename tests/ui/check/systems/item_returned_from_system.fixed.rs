use sample::*;

fn ammo(guns: View<World, &Ammo>) -> Option<Ammo> {
    guns.single().cloned()
}

fn main() {
    let mut world = World::new();
    world.run(ammo);
}

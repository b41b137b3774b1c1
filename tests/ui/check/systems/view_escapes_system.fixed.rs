use sample::*;

fn main() {
    let mut world = World::new();
    let mut kept = Vec::new();
    world.run(|guns: View<World, &Ammo>| kept.extend(guns.iter().cloned()));
}

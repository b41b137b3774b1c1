use sample::*;

fn reload(mut guns: View<World, &mut Ammo>) {
    for ammo in guns.iter_mut() {
        ammo.0 += 1;
    }
}

fn main() {
    World::new().run(reload);
}

use sample::*;

type Guns<'w> = View<'w, World, &'static Ammo>;

fn inspect(_: Guns) {}

fn main() {
    let mut world = World::new();
    world.run(inspect);
}

use sample::*;

fn heal(_: View<World, (Entity, &mut Health), Changed<Health>>) {}

fn main() {
    let mut world = World::new();
    world.run(heal);
}

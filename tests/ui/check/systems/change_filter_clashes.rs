// `Added<T>` and `Changed<T>` read `T`, so they clash with another view that writes it. Put the filter on that view.

use sample::*;

fn heal(_: View<World, &mut Health>, _: View<World, Entity, Changed<Health>>) {}

fn main() {
    let mut world = World::new();
    world.run(heal);
}

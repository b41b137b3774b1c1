use sample::*;

fn reset(world: &mut World) {
    world.resource_mut::<Score>().0 = 0;
}

fn main() {
    let mut world = World::new();
    world.run(reset);
}

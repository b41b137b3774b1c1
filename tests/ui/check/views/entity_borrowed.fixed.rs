use sample::*;

fn main() {
    let mut world = World::new();
    _ = world.view_mut::<(Entity, &Position)>();
}

use sample::*;

fn main() {
    let mut world = World::new();
    _ = world.view_mut::<&mut Position>().without::<Frozen>();
}

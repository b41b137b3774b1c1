use sample::*;

fn main() {
    let mut world = World::new();
    world.retain::<&Health>(|health| health.0 > 0);
}

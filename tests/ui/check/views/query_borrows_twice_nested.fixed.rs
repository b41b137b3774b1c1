use sample::*;

fn main() {
    let mut world = World::new();
    world.retain::<(&mut Position, &Velocity)>(|_| true);
}

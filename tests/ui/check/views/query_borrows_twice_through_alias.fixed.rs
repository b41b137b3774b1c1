use sample::*;

type Speed = Velocity;

fn main() {
    let mut world = World::new();
    _ = world.view_mut::<&mut Speed>();
}

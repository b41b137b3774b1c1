use sample::*;

fn main() {
    let world = World::new();
    world.view::<(&Position, Option<&Velocity>)>().each(|_| {});
}

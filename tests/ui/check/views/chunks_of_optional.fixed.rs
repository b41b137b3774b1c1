use sample::*;

fn main() {
    let mut world = World::new();
    world.view::<(&Position, Option<&Velocity>)>().each(drop);
}

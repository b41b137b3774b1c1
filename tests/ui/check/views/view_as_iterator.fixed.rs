use sample::*;

fn main() {
    let world = World::new();
    _ = world.view::<&Position>().iter().map(|position| position.0);
}

// `run` takes the function itself, and calls it. Remove the parentheses.

use sample::*;

fn greet() {}

fn main() {
    let mut world = World::new();
    world.run(greet());
}

// A `Dense` storage has gaps where entities lack the component. Use `chunks()`, or declare it as `Packed`.

use sample::*;

fn main() {
    let mut world = World::new();
    world.spawn((Position(0),));
    let mut upload = Vec::<Position>::new();
    upload.extend_from_slice(world.storage::<Position>().as_slice());
}

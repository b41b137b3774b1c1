use sample::*;

fn main() {
    let mut world = World::new();
    world.spawn((Position(0),));
    let mut upload = Vec::<Position>::new();
    world.view::<&Position>().chunks().for_each(|run| upload.extend_from_slice(run));
}

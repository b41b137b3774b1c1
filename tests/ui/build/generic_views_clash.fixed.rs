use sample::*;

fn chase<R: Has<Position> + Has<Player>>(world: &mut R) {
    world.run(|_: View<R, &mut Position, Without<Player>>, _: View<R, &Position, With<Player>>| {});
}

fn main() {
    let mut world = World::new();
    chase(&mut world);
}

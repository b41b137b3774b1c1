use sample::*;

fn drift<R: Has<Position> + Has<Velocity>>(world: &mut R) {
    _ = world.view_mut::<(&mut Position, &Velocity)>();
}

fn main() {
    let mut world = World::new();
    drift(&mut world);
}

// A system run by generic code is checked when its types are known. Keep the views apart with `With` and `Without`.

use sample::*;

fn chase<R: Has<Position> + Has<Player>>(world: &mut R) {
    world.run(|_: View<R, &mut Position>, _: View<R, &Position, With<Player>>| {}); // error
}

fn main() {
    let mut world = World::new();
    chase(&mut world);
}

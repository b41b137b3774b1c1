// `Schedule::add` checks a system when the program is built. Keep the views apart with `With` and `Without`.

use sample::*;

fn chase(_: View<World, &mut Position>, _: View<World, &Position, With<Player>>) {}

fn main() {
    Schedule::<World>::new().add(Phase::Simulation, chase); // error
}

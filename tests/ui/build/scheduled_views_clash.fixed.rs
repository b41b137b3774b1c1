use sample::*;

fn chase(_: View<World, &mut Position, Without<Player>>, _: View<World, &Position, With<Player>>) {}

fn main() {
    Schedule::<World>::new().add(Phase::Simulation, chase);
}

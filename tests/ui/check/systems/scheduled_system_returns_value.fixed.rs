use sample::*;

fn count(ships: View<World, &Player>) -> usize {
    ships.count()
}

fn main() {
    Schedule::<World>::new().add(Phase::Render, |ships: View<World, &Player>| println!("{}", count(ships)));
}

// A schedule has no use for what a system returns. Wrap the system in a closure that deals with the value.

use sample::*;

fn count(ships: View<World, &Player>) -> usize {
    ships.count()
}

fn main() {
    Schedule::<World>::new().add(Phase::Render, count);
}

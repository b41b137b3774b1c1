// A schedule takes nothing from a system but an error. Wrap the system in a closure that deals with the value.

use sample::*;

fn count(ships: View<World, &Player>) -> usize {
    ships.count()
}

fn main() {
    Schedule::<World>::new().add(Phase::Render, count);
}

// An item borrows its view, so two mutable lookups cannot overlap. Ask for both at once with `get_disjoint_mut`.

use sample::*;

fn main() {
    let mut world = World::new();
    let (ship, depot) = (world.spawn((Ammo(0),)), world.spawn((Ammo(20),)));
    let mut guns = world.view_mut::<&mut Ammo>();
    let empty = guns.get_mut(ship).unwrap();
    let full = guns.get_mut(depot).unwrap();
    std::mem::swap(empty, full);
}

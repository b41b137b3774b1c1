use sample::*;

fn main() {
    let mut world = World::new();
    let (ship, depot) = (world.spawn((Ammo(0),)), world.spawn((Ammo(20),)));
    let mut guns = world.view_mut::<&mut Ammo>();
    let [empty, full] = guns.get_disjoint_mut([ship, depot]).unwrap();
    std::mem::swap(empty, full);
}

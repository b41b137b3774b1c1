use sample::*;

fn reload<R: Has<Player> + Has<Ammo>>(world: &mut R, ship: Entity) {
    world.add(ship, Ammo(20));
}

fn main() {
    let mut world = World::new();
    let ship = world.spawn((Player,));
    reload(&mut world, ship);
}

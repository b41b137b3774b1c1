use ecs_registry::prelude::*;

#[derive(Default)]
struct Shield(u32);
struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense, Shield: Dense },
    }
}

fn main() {
    let mut world = World::new();
    let ship = world.create();
    world.add(ship, Shield(1));
    _ = world.try_add(ship, Shield(1));
    world.spawn((Position(0.0), Shield(1)));
    _ = world.try_spawn((Shield(1),));
    world.spawn_batch([(Shield(1),)]);
    _ = world.try_spawn_batch([(Shield(1),)]);
    world.insert(ship, (Shield(1),));
    _ = world.try_insert(ship, (Shield(1),));
    world.get::<Shield>(ship);
    world.get_mut::<Shield>(ship);
    world.get_or_default::<Shield>(ship);
    world.get_or_insert_with(ship, || Shield(1));
    world.fetch::<&Shield>(ship);
    world.fetch_mut::<(&mut Position, &Shield)>(ship);
    world.has::<Shield>(ship);
    world.count::<Shield>();
    world.remove::<Shield>(ship);
    world.take::<(Shield,)>(ship);
    world.strip::<(Shield,)>(ship);
    world.remove_all::<Shield>();
    world.retain::<&Shield>(|_| true);
    world.reference::<Shield>(ship);
    world.storage::<Shield>();
    world.storage_mut::<Shield>();
    Signature::<World>::of::<(Shield,)>();
    _ = world.view::<Option<&Shield>>();
    _ = world.view::<Entity>().with::<Shield>();
    _ = world.view::<Entity>().without::<Shield>();
    world.run(|_: View<World, &Shield>| {});
    world.run(|_: View<World, Entity, Without<Shield>>| {});
    world.run(|mut commands: Commands<World>| _ = commands.spawn((Shield(1),)));
    world.run(|mut commands: Commands<World>| commands.add(ship, Shield(1)));
    world.run(|mut commands: Commands<World>| commands.remove::<Shield>(ship));
    Schedule::<World>::new().add(Phase::Simulation, |_: View<World, &Shield>| {});
}

// The compiler leaves these two out of a function that already has errors.
fn view_mut(world: &mut World) {
    _ = world.view_mut::<(&Position, &mut Shield)>();
}

fn matching(world: &World) {
    _ = world.view::<Entity>().matching::<With<Shield>>();
}

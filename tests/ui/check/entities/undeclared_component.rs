// A registry holds only the components that it declares, and every call checks. Declare the component.

use ecs_registry::prelude::*;

#[derive(Default)]
struct Shield(u32);
struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense },
    }
}

fn main() {
    let mut world = World::new();
    let ship = world.create();
    world.add(ship, Shield(1)); // error
    _ = world.try_add(ship, Shield(1)); // error
    world.spawn((Position(0.0), Shield(1))); // error
    _ = world.try_spawn((Shield(1),)); // error
    world.spawn_batch([(Shield(1),)]); // error
    _ = world.try_spawn_batch([(Shield(1),)]); // error
    world.insert(ship, (Shield(1),)); // error
    _ = world.try_insert(ship, (Shield(1),)); // error
    world.get::<Shield>(ship); // error
    world.get_mut::<Shield>(ship); // error
    world.get_or_default::<Shield>(ship); // error
    world.get_or_insert_with(ship, || Shield(1)); // error
    world.fetch::<&Shield>(ship); // error
    world.fetch_mut::<(&mut Position, &Shield)>(ship); // error
    world.has::<Shield>(ship); // error
    world.count::<Shield>(); // error
    world.remove::<Shield>(ship); // error
    world.take::<(Shield,)>(ship); // error
    world.strip::<(Shield,)>(ship); // error
    world.remove_all::<Shield>(); // error
    world.retain::<&Shield>(|_| true); // error
    world.reference::<Shield>(ship); // error
    world.storage::<Shield>(); // error
    world.storage_mut::<Shield>(); // error
    Signature::<World>::of::<(Shield,)>(); // error
    _ = world.view::<Option<&Shield>>(); // error
    _ = world.view::<Entity>().with::<Shield>(); // error
    _ = world.view::<Entity>().without::<Shield>(); // error
    world.run(|_: View<World, &Shield>| {}); // error
    world.run(|_: View<World, Entity, Without<Shield>>| {}); // error
    world.run(|mut commands: Commands<World>| _ = commands.spawn((Shield(1),))); // error
    world.run(|mut commands: Commands<World>| commands.add(ship, Shield(1))); // error
    world.run(|mut commands: Commands<World>| commands.remove::<Shield>(ship)); // error
    Schedule::<World>::new().add(Phase::Simulation, |_: View<World, &Shield>| {}); // error
}

// The compiler leaves these two out of a function that already has errors.
fn view_mut(world: &mut World) {
    _ = world.view_mut::<(&Position, &mut Shield)>(); // error
}

fn matching(world: &World) {
    _ = world.view::<Entity>().matching::<With<Shield>>(); // error
}

//! `Removed`: the entities that lost a tracked component since the last `end_frame`.

use super::*;

fn removed(world: &mut World) -> Vec<Entity> {
    world.run(|removed: Removed<World, Health>| removed.iter().collect())
}

#[test]
fn every_way_to_lose_a_component_is_reported_in_order() {
    let mut world = World::new();
    let entities = [0, 1, 2, 3, 4, 5, 6, 7].map(|index| world.spawn((Health(index), Pos(0))));
    let bystander = world.spawn((Pos(0),));
    world.remove::<Health>(entities[7]);
    world.take::<(Health, Pos)>(entities[6]);
    world.strip::<(Health, Vel)>(entities[5]);
    world.destroy(entities[4]);
    world.retain::<&Health>(|health| health.0 != 3);
    world.run(|mut commands: Commands<World>| {
        commands.remove::<Health>(entities[2]);
        commands.destroy(entities[1]);
    });
    // None of these takes a `Health` away.
    world.add(entities[0], Health(9));
    world.take::<(Health, Vel)>(entities[0]);
    world.remove::<Health>(entities[7]);
    world.destroy(bystander);

    let expected = Vec::from_iter(entities[1..].iter().rev().copied());
    assert_eq!((removed(&mut world), removed(&mut world.clone())), (expected.clone(), expected));
    world.end_frame(FRAME);
    assert_eq!(removed(&mut world), []);
}

#[test]
fn bulk_removals_are_reported_in_index_order() {
    for empty in [World::clear, World::remove_all::<Health>] {
        let mut world = World::new();
        let entities = Vec::from_iter((0..150).map(|_| world.create()));
        entities.iter().rev().for_each(|&entity| _ = world.add(entity, Health(0)));
        empty(&mut world);
        assert_eq!(removed(&mut world), entities);
    }
}

#[test]
fn each_tenant_of_a_slot_is_reported_under_its_own_handle() {
    let mut world = World::new();
    let tenants = [(); 3].map(|()| {
        let entity = world.spawn((Health(0), Frozen));
        world.destroy(entity);
        entity
    });
    world.spawn((Health(0),));
    // Reading removals does not clash with writing the component.
    let read = |_: View<World, &mut Frozen>, removed: Removed<World, Frozen>| Vec::from_iter(removed.iter());
    assert_eq!((removed(&mut world), world.run(read)), (tenants.to_vec(), tenants.to_vec()));
}

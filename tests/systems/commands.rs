//! Deferred changes apply in order, after the system.

use super::*;

#[test]
fn a_spawned_handle_is_known_at_once_and_dead_until_applied() {
    let mut world = World::new();
    let old = [(); 3].map(|()| world.spawn((Pos(0),)));
    world.destroy(old[1]);
    let mut direct = world.clone();
    let spawned = world.run(|mut commands: Commands<World>, all: View<World, Entity>| {
        let spawned = [1, 2, 3].map(|x| commands.spawn((Pos(x), Vel(-x))));
        assert!(all.count() == 2 && !all.contains(spawned[0]) && !all.contains(spawned[1]));
        spawned
    });
    assert_eq!(spawned, [1, 2, 3].map(|x| direct.spawn((Pos(x), Vel(-x)))));
    assert!(world == direct);
    assert_eq!(world.create(), direct.create());
}

#[test]
fn commands_apply_in_the_order_given() {
    let mut world = World::new();
    let (old, doomed) = (world.spawn((Pos(0), Vel(0))), world.spawn((Player(0),)));
    world.spawn((Player(1),));
    let (new, fleeting) = world.run(|mut commands: Commands<World>| {
        commands.add(old, Pos(1));
        commands.remove::<Pos>(old);
        commands.remove::<Vel>(old);
        commands.insert(old, (Vel(2), Frozen));
        commands.set_enabled(old, false);
        // The storage of players is full until this is applied.
        commands.destroy(doomed);
        let new = commands.spawn((Player(2), Pos(3)));
        commands.add(new, Pos(4));
        commands.set_enabled(new, false);
        commands.set_enabled(new, true);
        let fleeting = commands.spawn((Probe::new(0),));
        commands.destroy(fleeting);
        (new, fleeting)
    });
    assert_eq!(world.fetch::<(Option<&Pos>, &Vel, &Frozen)>(old), Some((None, &Vel(2), &Frozen)));
    assert_eq!(world.fetch::<(&Player, &Pos)>(new), Some((&Player(2), &Pos(4))));
    assert!(!world.is_enabled(old) && world.is_enabled(new) && !world.contains(doomed) && !world.contains(fleeting));
    assert_eq!((world.len(), probe::live(), world.create().index()), (3, 0, doomed.index()));
}

#[test]
fn a_command_aimed_at_a_dead_entity_is_dropped() {
    let mut world = World::new();
    let stale = world.create();
    world.destroy(stale);
    let (heir, doomed) = (world.spawn((Pos(1),)), world.create());
    world.run(|mut commands: Commands<World>| {
        commands.destroy(doomed);
        for dead in [stale, doomed, Entity::DANGLING] {
            commands.add(dead, Probe::new(0));
            commands.insert(dead, (Probe::new(1), Ghost::new()));
            commands.remove::<Pos>(dead);
            commands.set_enabled(dead, false);
            commands.destroy(dead);
        }
    });
    assert_eq!((world.len(), world.is_enabled(heir), probe::live()), (1, true, 0));
    assert_eq!(world.get_pos(heir), Some(&Pos(1)));
}

#[test]
fn values_of_any_size_and_alignment_pass_through_the_queue() {
    let mut world = World::new();
    // The queue is reused, and an inline one moves with its registry.
    for round in 0..40 {
        let entity = world.run(|mut commands: Commands<World>| {
            let entity = commands.spawn((Player(round),));
            commands.add(entity, Wide(round));
            commands.insert(entity, (Ghost::new(), Probe::new(round.into())));
            entity
        });
        let mut moved = Box::new(world);
        let (player, wide, probe, _) = moved.take::<(Player, Wide, Probe, Ghost)>(entity).unwrap();
        assert_eq!((player.0, wide.0, probe.id()), (round, round, round.into()));
        world = *moved;
    }
    assert_eq!(probe::live(), 0);
}

#[test]
fn forgetting_the_parameter_loses_no_command() {
    let mut world = World::new();
    let entity = world.run(|mut commands: Commands<World>| {
        let entity = commands.spawn((Pos(1),));
        _ = std::mem::ManuallyDrop::new(commands);
        entity
    });
    assert_eq!(world.get_pos(entity), Some(&Pos(1)));
}

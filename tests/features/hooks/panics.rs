//! `Loud`'s first hook sends an event, and so panics when the queue of two is full.

use std::time::Duration;

use super::*;

fn with_a_full_queue() -> (World, Entity) {
    let mut world = World::new();
    world.spawn((Loud(1),));
    let entity = world.spawn((Loud(2), Name(2)));
    heard(&mut world);
    (world, entity)
}

#[track_caller]
fn overflows(mut action: impl FnMut()) {
    assert!(probe::catch(&mut action).0.starts_with("`Noise` is full"));
}

#[test]
fn the_change_stands_and_later_hooks_are_skipped() {
    let (mut world, entity) = with_a_full_queue();
    overflows(|| _ = world.add(entity, Loud(3)));
    assert_eq!(world.get(entity), Some(&Loud(3)));
    overflows(|| _ = world.remove::<Loud>(entity));
    assert_eq!(world.get::<Loud>(entity), None);
    overflows(|| _ = world.add(entity, Loud(4)));
    assert_eq!(world.get(entity), Some(&Loud(4)));
    assert_eq!(heard(&mut world), [""; 0]);
}

#[test]
fn a_bulk_call_stops_at_the_value_and_can_be_made_again() {
    let (mut world, _) = with_a_full_queue();
    overflows(|| world.spawn_batch((3..9).map(|id| (Loud(id), Name(id)))));
    assert_eq!((world.len(), world.count::<Loud>(), world.count::<Name>()), (3, 3, 1));
    overflows(|| world.clear());
    assert_eq!((world.len(), world.count::<Loud>()), (3, 2));
    world.end_frame(Duration::ZERO);
    world.clear();
    assert!(world.is_empty() && world.events::<Noise>().iter().map(|noise| noise.0).eq([2, 3]));
}

#[test]
fn the_commands_after_it_are_dropped() {
    let (mut world, entity) = with_a_full_queue();
    let mut promised = Entity::DANGLING;
    overflows(|| {
        world.run(|mut commands: Commands<World>| {
            commands.destroy(entity);
            promised = commands.spawn((Name(9),));
        });
    });
    assert!(world.contains(entity) && !world.has::<Loud>(entity));
    assert_ne!(world.create(), promised);
}

//! Under `Heap`, a queue with no declared size grows.

use crate::*;

registry! {
    struct World {
        capacity: 300,
        components: { Health: Tracked<Dense>, Probe: Dense, Wide: Dense },
        events: { Probe },
    }
}

#[test]
fn commands_and_events_keep_their_values_as_they_grow() {
    let mut world = World::new();
    for count in [3, 300, 20] {
        world.run(|mut commands: Commands<World>, mut events: EventsMut<Probe>| {
            for id in 0..count {
                let entity = commands.spawn((Probe::new(id),));
                commands.add(entity, Wide(id as u8));
                events.send(Probe::new(id));
            }
        });
        let spawned = world.view::<(&Probe, &Wide)>().into_iter().map(|(probe, wide)| (probe.id(), wide.0));
        assert!(spawned.eq((0..count).map(|id| (id, id as u8))));
        assert!(world.events::<Probe>().iter().map(Probe::id).eq(0..count));
        world.clear();
        world.end_frame(FRAME);
        assert_eq!(probe::live(), 0);
    }
}

#[test]
fn no_removal_is_missed() {
    let mut world = World::new();
    for _ in 0..3 {
        world.spawn_batch((0..300).map(|index| (Health(index),)));
        world.clear();
    }
    assert_eq!(world.run(|removed: Removed<World, Health>| (removed.iter().count(), removed.missed())), (900, 0));
}

//! Without a schedule, events cover the time since the last `end_frame`.

use super::*;

fn hits(world: &World) -> Vec<u32> {
    world.events::<Hit>().iter().map(|hit| hit.0).collect()
}

#[test]
fn every_reader_sees_the_events_of_the_frame_in_order() {
    let mut world = World::new();
    // Three at a time in a queue of four, so that later frames wrap around.
    for first in [0, 10, 20, 30] {
        world.send(Hit(first));
        world.run(|mut hits: EventsMut<Hit>| {
            hits.send(Hit(first + 1));
            hits.try_send(Hit(first + 2)).unwrap();
        });
        let read =
            world.run(|a: Events<Hit>, b: Events<Hit>| Vec::from_iter(a.iter().chain(b.iter()).map(|hit| hit.0)));
        assert_eq!(read, [first, first + 1, first + 2].repeat(2));
        assert_eq!(hits(&world), read[..3]);
        let mut items = world.events::<Hit>().iter();
        assert_eq!((items.len(), items.next_back(), items.len()), (3, Some(&Hit(first + 2)), 2));
        world.end_frame(FRAME);
        assert_eq!(hits(&world), []);
    }
}

#[test]
fn a_full_queue_refuses_and_hands_the_event_back() {
    let mut world = World::new();
    (0..4).for_each(|id| world.send(Hit(id)));
    let rejected = world.try_send(Hit(4)).unwrap_err();
    let text = "`Hit` is full: its queue holds 4; raise its size in `events`, or release events with `end_frame`";
    assert_eq!((rejected.value, rejected.error.to_string()), (Hit(4), text.into()));
    assert_eq!(world.run(|mut hits: EventsMut<Hit>| hits.try_send(Hit(5)).unwrap_err().value), Hit(5));
    assert_eq!(panic_text(|| world.send(Hit(6))), text);
    assert_eq!(panic_text(|| world.run(|mut hits: EventsMut<Hit>| hits.send(Hit(7)))), text);
    assert_eq!(hits(&world), [0, 1, 2, 3]);
    world.end_frame(FRAME);
    world.send(Hit(8));
    assert_eq!(hits(&world), [8]);
}

#[test]
fn drain_takes_the_events_from_every_reader() {
    let mut world = World::new();
    let refill = |world: &mut World| (0..8).for_each(|id| world.send(Probe::new(id)));
    refill(&mut world);
    let taken = world.run(|mut events: EventsMut<Probe>| Vec::from_iter(events.drain()));
    assert!(taken.iter().map(Probe::id).eq(0..8) && world.events::<Probe>().iter().next().is_none());
    drop(taken);

    refill(&mut world);
    assert_eq!(world.run(|mut events: EventsMut<Probe>| events.drain().next().unwrap().id()), 0);
    assert_eq!((world.events::<Probe>().iter().count(), probe::live()), (0, 0), "a dropped drain takes the rest");

    world.send(Probe::new(9));
    world.run(|mut events: EventsMut<Probe>| {
        let mut drain = events.drain();
        drain.next();
        std::mem::forget(drain);
    });
    world.end_frame(FRAME);
    assert_eq!(probe::live(), 0);
}

#[test]
fn events_are_cloned_and_dropped_exactly_once() {
    let mut world = World::new();
    (0..3).for_each(|id| world.send(Probe::new(id)));
    assert_eq!((0..5).filter(|_| world.try_send(Ghost::new()).is_ok()).count(), 3);
    let copy = world.clone();
    assert!(copy == world && probe::live() == 12);
    world.end_frame(FRAME);
    assert_eq!((probe::dropped(), probe::live()), (vec![0, 1, 2], 6));
    assert!(inject(Fault::Clone, 1, || world.clone_from(&copy)).is_none());
    drop((world, copy));
    assert_eq!(probe::live(), 0);
}

#[test]
fn a_panicking_drop_at_the_end_of_a_frame_leaves_the_queue_usable() {
    let mut world = World::new();
    (0..8).for_each(|id| world.send(Probe::new(id)));
    assert!(inject(Fault::Drop, 2, || world.end_frame(FRAME)).is_none());
    assert!(world.events::<Probe>().iter().all(|probe| probe.id() > 2));
    world.end_frame(FRAME);
    assert_eq!((probe::dropped(), probe::live()), (Vec::from_iter(0..8), 0));
    (0..8).for_each(|id| world.send(Probe::new(id)));
}

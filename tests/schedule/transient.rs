use super::*;

/// A simulation that sends a hit a frame, and a transient schedule that listens and has run once.
fn simulation_and_sound(world: &mut World, log: &Log<u32>) -> [Schedule<World>; 2] {
    let (mut simulation, mut sound) = (Schedule::new(), Schedule::transient());
    simulation.add(Phase::Simulation, send_next);
    sound.add_local(Phase::Render, log.hits());
    sound.run(world, FRAME);
    [simulation, sound]
}

#[test]
fn it_hears_each_event_once_when_it_keeps_up() {
    let (mut world, log) = (World::new(), Log::new());
    let [mut simulation, mut sound] = simulation_and_sound(&mut world, &log);
    simulation.set_step(FRAME / 7);
    simulation.add(Phase::Fixed, send_next);
    for _ in 0..5 {
        frames(1, &mut simulation, &mut world);
        frames(2, &mut sound, &mut world);
    }
    assert_eq!(log.take(), Vec::from_iter(0..40));
}

#[test]
fn when_it_falls_behind_it_gets_what_there_was_room_for() {
    let (mut world, log) = (World::new(), Log::new());
    let [mut simulation, mut sound] = simulation_and_sound(&mut world, &log);
    frames(20, &mut simulation, &mut world);
    frames(1, &mut sound, &mut world);
    assert_eq!((log.take(), hits_held(&mut world)), (Vec::from_iter(12..20), 0));
}

#[test]
fn what_lingers_for_it_is_hidden_from_everyone_else() {
    let (mut world, log) = (World::new(), Log::new());
    let [mut simulation, _] = simulation_and_sound(&mut world, &log);
    frames(1, &mut simulation, &mut world);
    assert_eq!(world.events::<Hit>().len(), 0);
    let mut late = Schedule::named("late");
    late.add_local(Phase::Simulation, log.hits());
    frames(1, &mut late, &mut world);
    assert_eq!(log.take(), []);

    frames(1, &mut simulation, &mut world);
    frames(1, &mut late, &mut world);
    world.forget_schedule("late");
    frames(1, &mut simulation, &mut world);
    assert_eq!(world.run(|mut hits: EventsMut<Hit>| hits.drain().count()), 0);
}

#[test]
fn it_does_not_end_the_frame() {
    let (mut world, mut render) = (World::new(), Schedule::transient());
    render.add_local(Phase::Render, (|_: Events<Hit>| {}, |_: &mut World| {}));
    world.end_frame(ms(3));
    world.send(Hit(0));
    world.spawn((Health(0),));
    frames(2, &mut render, &mut world);
    let look = |dt: Dt, hits: Events<Hit>, new: View<World, Entity, Added<Health>>| (dt.0, hits.len(), new.count());
    assert_eq!(world.run(look), (ms(3), 1, 1));
}

#[test]
fn after_a_rollback_it_hears_the_frames_since_and_none_that_was_restored() {
    let (mut world, log) = (World::new(), Log::new());
    let [mut simulation, mut sound] = simulation_and_sound(&mut world, &log);
    simulation.add(Phase::FrameStart, |_: Events<Hit>| {}).every(100 * FRAME);
    frames(2, &mut simulation, &mut world);
    let saved = world.clone();
    frames(3, &mut simulation, &mut world);
    frames(1, &mut sound, &mut world);
    log.take();

    world.clone_from(&saved);
    frames(1, &mut sound, &mut world);
    assert_eq!(log.take(), []);
    world.clone_from(&saved);
    frames(4, &mut simulation, &mut world);
    frames(1, &mut sound, &mut world);
    assert_eq!(log.take(), [2, 3, 4, 5]);
}

#[test]
fn after_a_restore_or_in_another_registry_every_value_is_new_once() {
    let (mut world, mut render, log) = (World::new(), Schedule::transient(), Log::new());
    let seen = log.clone();
    render.add_local(Phase::Render, move |changed: View<World, &Health, Changed<Health>>| {
        seen.extend(changed.iter().map(|health| health.0));
    });
    let entity = world.spawn((Health(1),));
    let saved = world.clone();
    world.add(entity, Health(2));
    frames(5, &mut render, &mut world);
    world.clone_from(&saved);
    frames(5, &mut render, &mut world);
    world = saved;
    frames(5, &mut render, &mut world);
    world.add(entity, Health(3));
    frames(5, &mut render, &mut world);
    assert_eq!(log.take(), [2, 1, 1, 3]);
}

#[test]
fn its_timers_are_not_rewound() {
    let (mut world, mut render, log) = (World::new(), Schedule::transient(), Log::new());
    render.add_local(Phase::Render, log.dts()).every(3 * FRAME);
    for _ in 0..6 {
        world.clone_from(&World::new());
        render.run(&mut world, FRAME);
    }
    assert_eq!(log.take(), [30, 30]);
}

#[test]
fn an_events_mut_in_it_hears_the_last_frame_too() {
    let (mut world, log) = (World::new(), Log::new());
    let [mut simulation, mut sound] = simulation_and_sound(&mut world, &Log::new());
    let (looked, drained) = (log.clone(), log.clone());
    sound.add_local(Phase::Render, move |mut hits: EventsMut<Hit>| looked.extend(hits.iter().map(|hit| hit.0)));
    sound.add_local(Phase::Render, move |mut hits: EventsMut<Hit>| drained.extend(hits.drain().map(|hit| hit.0)));
    for _ in 0..3 {
        frames(1, &mut simulation, &mut world);
        frames(2, &mut sound, &mut world);
    }
    assert_eq!(log.take(), [0, 0, 1, 1, 2, 2]);
}

#[test]
fn it_hears_what_a_restore_removed_once() {
    let (mut world, mut render, log) = (World::new(), Schedule::transient(), Log::new());
    let seen = log.clone();
    let read = move |removed: Removed<World, Health>| {
        assert_eq!(removed.missed(), 0);
        seen.extend(removed);
    };
    render.add_local(Phase::Render, read).run_if(unpaused);
    let [old, stripped] = [world.spawn((Health(0),)), world.create()];
    *world.resource_mut() = Paused(true);
    let saved = world.snapshot();
    *world.resource_mut() = Paused(false);
    world.add(stripped, Health(0));
    let young = world.spawn((Health(0),));
    frames(1, &mut render, &mut world);

    world.restore(&saved);
    frames(2, &mut render, &mut world);
    world.destroy(old);
    frames(2, &mut render, &mut world);
    *world.resource_mut() = Paused(false);
    frames(2, &mut render, &mut world);
    let mut expected = [old, stripped, young];
    expected.sort_by_key(|entity| entity.index());
    assert_eq!(log.take(), expected);
}

#[test]
fn it_hears_the_first_frame_and_counts_what_came_before_a_late_start() {
    for (wait, expected) in [(1, (1, 0)), (3, (0, 3))] {
        let (mut world, mut simulation, mut sound, log) =
            (World::new(), Schedule::new(), Schedule::transient(), Log::new());
        let seen = log.clone();
        sound.add_local(Phase::Render, move |hits: Events<Hit>| seen.extend([(hits.len(), hits.missed())]));
        for _ in 0..wait {
            world.send(Hit(0));
            simulation.run(&mut world, FRAME);
        }
        frames(2, &mut sound, &mut world);
        assert_eq!(log.take(), [expected, (0, 0)]);
    }
}

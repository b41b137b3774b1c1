//! The removals that a skipped system keeps.

use super::*;

fn listener(log: &Log<Entity>) -> impl FnMut(Events<Hit>, Removed<World, Health>) + use<> {
    let log = log.clone();
    move |hits, removed| {
        assert_eq!((hits.len(), removed.missed()), (0, 0));
        log.extend(removed);
    }
}

#[test]
fn however_long_the_pause_it_keeps_the_removals_of_what_it_had_seen_and_no_events() {
    for make in [Schedule::new, Schedule::transient] {
        for dt in [FRAME, Duration::ZERO] {
            let (mut world, mut schedule, log) = (World::new(), make(), Log::new());
            let mut simulation = Schedule::named("simulation");
            schedule.add_local(Phase::Render, listener(&log)).run_if(unpaused).every(FRAME);
            let [first, second, third] = [(); 3].map(|()| world.spawn((Health(0),)));
            schedule.run(&mut world, FRAME);

            *world.resource_mut() = Paused(true);
            world.destroy(second);
            for _ in 0..300 {
                let passing = world.spawn((Health(0),));
                world.destroy(passing);
                world.send(Hit(0));
                simulation.run(&mut world, FRAME);
                schedule.run(&mut world, dt);
            }
            *world.resource_mut() = Paused(false);
            world.remove::<Health>(first);
            frames(2, &mut schedule, &mut world);
            assert_eq!(log.take(), [second, first]);

            world.destroy(third);
            frames(2, &mut schedule, &mut world);
            assert_eq!(log.take(), [third]);
        }
    }
}

#[test]
fn what_it_kept_is_rewound_with_the_registry() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add_local(Phase::Render, listener(&log)).run_if(unpaused);
    let [first, second] = [(); 2].map(|()| world.spawn((Health(0),)));
    schedule.run(&mut world, FRAME);
    *world.resource_mut() = Paused(true);
    world.destroy(first);
    schedule.run(&mut world, FRAME);
    let snapshot = world.snapshot();
    world.destroy(second);
    schedule.run(&mut world, FRAME);

    world.restore(&snapshot);
    *world.resource_mut() = Paused(false);
    schedule.run(&mut world, FRAME);
    assert_eq!(log.take(), [first]);
}

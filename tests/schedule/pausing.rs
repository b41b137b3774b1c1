//! Groups with timers, while their conditions or a `dt` of zero pause them.

use ecs_registry::Scheduled;

use super::*;

const STEP: Duration = ms(40);

type Timer = fn(Scheduled<World>);

const TIMERS: [(Phase, Timer); 3] = [
    (Phase::Simulation, |group| _ = group.every(STEP)),
    (Phase::Fixed, |_| {}),
    (Phase::Fixed, |group| _ = group.every(STEP)),
];

fn stepping() -> Schedule<World> {
    let mut schedule = Schedule::new();
    schedule.set_step(STEP);
    schedule
}

#[test]
fn a_paused_reader_forfeits_even_while_no_time_passes() {
    for (phase, timer) in TIMERS {
        let (mut world, mut schedule, log) = (World::new(), stepping(), Log::new());
        let seen = log.clone();
        let removals = move |removed: Removed<World, Health>| seen.extend(removed.iter().map(|_| u32::MAX));
        timer(schedule.add_local(phase, (log.hits(), removals)).run_if(|_: &World| true).run_if(unpaused));
        *world.resource_mut() = Paused(true);
        for _ in 0..20 {
            world.send(Hit(0));
            world.spawn((Health(0),));
            world.clear();
            schedule.run(&mut world, Duration::ZERO);
        }
        *world.resource_mut() = Paused(false);
        world.send(Hit(1));
        schedule.run(&mut world, STEP);
        assert_eq!(log.take(), [1]);
    }
}

#[test]
fn a_reader_that_is_not_paused_keeps_its_events_through_frames_of_no_time() {
    for (phase, timer) in TIMERS {
        let (mut world, mut schedule, log) = (World::new(), stepping(), Log::new());
        timer(schedule.add_local(phase, log.hits()).run_if(unpaused).run_if(|hits: Events<Hit>| !hits.is_empty()));
        world.send(Hit(7));
        [0, 0, 40].into_iter().for_each(|dt| schedule.run(&mut world, ms(dt)));
        assert_eq!(log.take(), [7]);
    }
}

#[test]
fn a_condition_that_writes_is_asked_only_when_its_group_is_due() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    let count = |mut asked: ResMut<Score>| {
        asked.0 += 1;
        false
    };
    schedule.set_step(STEP);
    schedule.add(Phase::Fixed, |_: Events<Hit>| {}).run_if(count);
    world.send(Hit(0));
    for dt in [0, 10, 0, 30, 10] {
        schedule.run(&mut world, ms(dt));
        schedule.step_fraction(&world);
    }
    assert_eq!(*world.resource::<Score>(), Score(1));
}

#[test]
fn the_fraction_of_a_step_stands_still_during_a_pause() {
    for make in [Schedule::new, Schedule::transient] {
        let (mut world, mut schedule) = (World::new(), make());
        schedule.set_step(STEP);
        schedule.add(Phase::Fixed, || {}).run_if(unpaused);
        let quarters = [false, true, true, true, true, true, false].map(|pause| {
            *world.resource_mut() = Paused(pause);
            schedule.run(&mut world, FRAME);
            (4.0 * schedule.step_fraction(&world)) as u8
        });
        assert_eq!(quarters, [1, 1, 1, 1, 1, 1, 3]);
    }
}

#[test]
fn the_fixed_phase_is_not_paused_while_one_of_its_groups_runs() {
    let (mut world, mut schedule) = (World::new(), stepping());
    schedule.add(Phase::Fixed, || {}).run_if(|| false);
    schedule.add(Phase::Fixed, || {}).run_if(unpaused);
    let fractions = [(); 5].map(|()| {
        schedule.run(&mut world, FRAME);
        schedule.step_fraction(&world)
    });
    assert_eq!(fractions, [0.25, 0.5, 0.75, 0.0, 0.25]);
}

#[test]
fn asking_for_the_fraction_costs_a_reader_no_event() {
    let (mut world, mut schedule, log) = (World::new(), stepping(), Log::new());
    schedule.add_local(Phase::Fixed, log.hits()).run_if(unpaused);
    world.send(Hit(7));
    for pause in [false, true, true, false] {
        *world.resource_mut() = Paused(pause);
        schedule.step_fraction(&world);
        schedule.run(&mut world, FRAME);
    }
    assert_eq!(log.take(), [7]);
}

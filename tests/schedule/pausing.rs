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
fn a_condition_that_writes_is_asked_only_in_steps() {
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
        assert_eq!(quarters, [1, 1, 1, 1, 1, 1, 2]);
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
    for pause in [false, true, true, false, false, false] {
        *world.resource_mut() = Paused(pause);
        schedule.step_fraction(&world);
        schedule.run(&mut world, FRAME);
    }
    assert_eq!(log.take(), [7]);
}

#[test]
fn a_long_pause_fills_no_queue_and_keeps_what_was_owed_before_it() {
    for phase in [Phase::FrameStart, Phase::Fixed] {
        let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
        schedule.set_step(FRAME);
        schedule.add_local(phase, log.hits()).run_if(unpaused);
        schedule.add(Phase::Simulation, (send_next, send_next));
        for frame in 0..102 {
            *world.resource_mut() = Paused((1..100).contains(&frame));
            schedule.run(&mut world, FRAME);
        }
        assert_eq!(log.take(), [0, 1, 200, 201]);
    }
}

#[test]
fn a_timer_runs_only_while_its_group_is_not_skipped() {
    for phase in PHASES.into_iter().chain([Phase::Fixed]) {
        let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
        schedule.set_step(FRAME);
        schedule.add(Phase::Fixed, || {});
        schedule.add_local(phase, log.dts()).every(3 * FRAME).run_if(|world: &World| !world.resource::<Paused>().0);
        let runs = "..____._.._.".bytes().map(|frame| {
            *world.resource_mut() = Paused(frame == b'_');
            schedule.run(&mut world, FRAME);
            if log.take() == [30] { 'x' } else { ' ' }
        });
        assert_eq!(String::from_iter(runs), "      x    x");
    }
}

#[test]
fn a_drainer_takes_its_own_events_and_leaves_those_that_it_forfeited_to_others() {
    let (mut world, mut schedule, [drained, slow]) = (World::new(), Schedule::new(), [(); 2].map(|()| Log::new()));
    let log = drained.clone();
    let drain = move |mut hits: EventsMut<Hit>| log.extend(hits.drain().map(|hit| hit.0));
    schedule.add_local(Phase::FrameStart, drain).run_if(unpaused);
    schedule.add(Phase::Simulation, send_next);
    schedule.add_local(Phase::Render, slow.hits()).every(5 * FRAME);
    for pause in [false, true, true, false, false] {
        *world.resource_mut() = Paused(pause);
        schedule.run(&mut world, FRAME);
    }
    assert_eq!((drained.take(), slow.take()), (vec![0, 3], vec![1, 2, 4]));
}

#[test]
fn events_on_both_sides_of_a_gap_can_be_read_from_either_end() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let seen = log.clone();
    let read = move |hits: Events<Hit>| {
        let (mut items, len) = (hits.iter(), hits.len());
        let ends = (0..len).map(|nth| if nth % 2 == 0 { items.next_back() } else { items.next() });
        seen.extend(ends.map(|hit| hit.unwrap().0));
        assert_eq!((items.len(), items.next(), hits.missed()), (0, None, 0));
    };
    schedule.add(Phase::FrameStart, send_next);
    schedule.add_local(Phase::Simulation, read).every(5 * FRAME).run_if(unpaused);
    for frame in ".._._..".bytes() {
        *world.resource_mut() = Paused(frame == b'_');
        schedule.run(&mut world, FRAME);
    }
    assert_eq!(log.take(), [6, 0, 5, 1, 3]);
}

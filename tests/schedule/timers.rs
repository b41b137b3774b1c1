use super::*;

/// The `Dt`s of each frame, in milliseconds.
fn dts_per_frame(schedule: &mut Schedule<World>, log: &Log<u32>, frames: &[u64]) -> Vec<Vec<u32>> {
    let mut world = World::new();
    let frame = |&dt: &u64| {
        schedule.run(&mut world, ms(dt));
        log.take()
    };
    frames.iter().map(frame).collect()
}

#[test]
fn without_a_timer_a_system_gets_each_frames_dt() {
    let (mut schedule, log) = (Schedule::new(), Log::new());
    schedule.add_local(Phase::FrameStart, log.dts());
    schedule.add_local(Phase::FrameEnd, log.dts()).every(Duration::ZERO);
    assert_eq!(dts_per_frame(&mut schedule, &log, &[16, 0, 33]), [[16, 16], [0, 0], [33, 33]]);
}

#[test]
fn every_does_not_drift_and_covers_a_long_frame_in_one_run() {
    for phase in PHASES {
        let (mut schedule, log) = (Schedule::new(), Log::new());
        schedule.add_local(phase, log.dts()).every(ms(25));
        let expected: [&[u32]; 8] = [&[], &[], &[25], &[], &[25], &[], &[100], &[25]];
        assert_eq!(dts_per_frame(&mut schedule, &log, &[10, 10, 10, 10, 10, 0, 124, 1]), expected);
    }
}

#[test]
fn the_fixed_phase_carries_the_remainder_into_the_next_frame() {
    let (mut schedule, log) = (Schedule::new(), Log::new());
    schedule.set_step(ms(8));
    schedule.add_local(Phase::Fixed, log.dts());
    let expected: [&[u32]; 4] = [&[], &[8], &[8, 8, 8], &[]];
    assert_eq!(dts_per_frame(&mut schedule, &log, &[7, 7, 18, 7]), expected);
}

#[test]
fn steps_past_the_limit_are_dropped_for_good() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.set_step(FRAME);
    schedule.add_local(Phase::Fixed, log.note('a'));
    schedule.run(&mut world, 100 * FRAME);
    assert_eq!(String::from_iter(log.take()), "aaaaaaaa");
    schedule.run(&mut world, FRAME);
    assert_eq!(String::from_iter(log.take()), "a");
}

#[test]
fn the_step_fraction_is_never_a_whole_step() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.set_step(ms(1000));
    schedule.run(&mut world, ms(1000) - Duration::from_nanos(1));
    assert!((0.999..1.0).contains(&schedule.step_fraction(&world)));
}

#[test]
fn extreme_durations_do_not_overflow() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add_local(Phase::Simulation, log.note('a')).every(Duration::from_nanos(1));
    schedule.add_local(Phase::Simulation, log.note('c')).every(Duration::MAX);
    schedule.run(&mut world, Duration::MAX);
    schedule.run(&mut world, Duration::MAX);
    assert_eq!(String::from_iter(log.take()), "ac");
}

#[test]
fn an_exclusive_system_finds_its_dt_through_run() {
    let (mut schedule, log) = (Schedule::new(), Log::new());
    let mut read = log.dts();
    schedule.set_step(ms(4));
    schedule.add_local(Phase::Fixed, move |world: &mut World| world.run(&mut read));
    assert_eq!(dts_per_frame(&mut schedule, &log, &[10]), [[4, 4]]);
}

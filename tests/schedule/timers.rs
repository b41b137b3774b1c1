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
fn fixed_carries_the_remainder_into_the_next_frame() {
    for phase in PHASES {
        let (mut schedule, log) = (Schedule::new(), Log::new());
        schedule.add_local(phase, log.dts()).fixed(ms(8));
        let expected: [&[u32]; 4] = [&[], &[8], &[8, 8, 8], &[]];
        assert_eq!(dts_per_frame(&mut schedule, &log, &[7, 7, 18, 7]), expected);
    }
}

#[test]
fn fixed_repeats_its_whole_group_and_no_neighbour() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add_local(Phase::Simulation, log.note('<'));
    schedule.add_local(Phase::Simulation, (log.note('a'), log.note('b'))).fixed(ms(5));
    schedule.add_local(Phase::Simulation, log.note('c')).fixed(ms(3));
    schedule.add_local(Phase::Simulation, log.note('>'));
    schedule.run(&mut world, FRAME);
    assert_eq!(String::from_iter(log.take()), "<ababccc>");
}

#[test]
fn steps_past_the_limit_are_dropped_for_good() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add_local(Phase::Simulation, log.note('a')).fixed(FRAME);
    schedule.add_local(Phase::Simulation, log.note('b')).fixed(FRAME).max_steps(2);
    schedule.run(&mut world, 100 * FRAME);
    assert_eq!(String::from_iter(log.take()), "aaaaaaaabb");
    schedule.run(&mut world, FRAME);
    assert_eq!(String::from_iter(log.take()), "ab");
}

#[test]
fn overstep_is_the_leftover_fraction_and_never_a_whole_step() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    let short = schedule.add(Phase::Simulation, || {}).fixed(ms(8)).id();
    let long = schedule.add(Phase::Simulation, || {}).fixed(ms(1000)).max_steps(1).id();
    assert_eq!(schedule.overstep(&world, short), 0.0);
    schedule.run(&mut world, ms(250));
    assert_eq!((schedule.overstep(&world, short), schedule.overstep(&world, long)), (0.25, 0.25));
    schedule.run(&mut world, ms(750) - Duration::from_nanos(1));
    assert!((0.999..1.0).contains(&schedule.overstep(&world, long)));
}

#[test]
fn extreme_durations_do_not_overflow() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add_local(Phase::Simulation, log.note('a')).every(Duration::from_nanos(1));
    schedule.add_local(Phase::Simulation, log.note('b')).fixed(Duration::from_nanos(1)).max_steps(2);
    schedule.add_local(Phase::Simulation, log.note('c')).every(Duration::MAX);
    schedule.run(&mut world, Duration::MAX);
    schedule.run(&mut world, Duration::MAX);
    assert_eq!(String::from_iter(log.take()), "abbc");
}

#[test]
fn an_exclusive_system_finds_its_dt_through_run() {
    let (mut schedule, log) = (Schedule::new(), Log::new());
    let mut read = log.dts();
    schedule.add_local(Phase::Simulation, move |world: &mut World| world.run(&mut read)).fixed(ms(4));
    assert_eq!(dts_per_frame(&mut schedule, &log, &[10]), [[4, 4]]);
}

#[test]
fn a_group_that_could_never_step_is_refused() {
    let mut schedule = Schedule::<World>::new();
    let text = panic_text(|| _ = schedule.add(Phase::Simulation, || {}).fixed(Duration::ZERO));
    assert!(text.contains("longer step"), "{text}");
    let text = panic_text(|| _ = schedule.add(Phase::Simulation, || {}).fixed(FRAME).max_steps(0));
    assert!(text.contains("at least 1"), "{text}");
}

use super::*;

fn drainer(log: &Log<u32>) -> impl FnMut(EventsMut<Hit>) + use<> {
    let log = log.clone();
    move |mut hits| log.extend(hits.drain().map(|hit| hit.0))
}

#[test]
fn senders_hold_nothing_back() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.add(Phase::Simulation, (send_next, send_next));
    schedule.add(Phase::Simulation, send_next).every(2 * FRAME);
    frames(21, &mut schedule, &mut world);
    assert_eq!(hits_held(&mut world), 0);
}

#[test]
fn a_sender_that_has_not_run_holds_nothing_beside_a_reader() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.add(Phase::Simulation, send_next).every(1000 * FRAME);
    schedule.add(Phase::Simulation, (send_next, |_: Events<Hit>| {}));
    frames(20, &mut schedule, &mut world);
    assert_eq!(hits_held(&mut world), 0);
}

#[test]
fn a_slow_or_early_drainer_gets_every_event() {
    for (phase, period) in [(Phase::FrameStart, 1), (Phase::FrameStart, 4), (Phase::FrameEnd, 4)] {
        let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
        schedule.add(Phase::Simulation, send_next);
        schedule.add_local(phase, drainer(&log)).every(period * FRAME);
        frames(20, &mut schedule, &mut world);
        assert_eq!(log.take(), Vec::from_iter(0..if phase == Phase::FrameEnd { 20 } else { 19 }));
    }
}

#[test]
fn draining_takes_events_from_the_readers_after_it() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    let [before, drained, after] = [(); 3].map(|()| Log::new());
    schedule.add_local(Phase::Simulation, (send_next, before.hits(), drainer(&drained), after.hits()));
    frames(2, &mut schedule, &mut world);
    assert_eq!([before.take(), drained.take(), after.take()], [vec![0, 1], vec![0, 1], vec![]]);
}

#[test]
fn a_reader_that_has_not_run_holds_events_until_the_queue_refuses_more() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add_local(Phase::Simulation, log.hits()).every(12 * FRAME);
    for number in 0..12 {
        assert_eq!(world.try_send(Hit(number)).is_ok(), number < 8);
        schedule.run(&mut world, FRAME);
    }
    assert_eq!((log.take(), hits_held(&mut world)), (Vec::from_iter(0..8), 0));
}

#[test]
fn an_event_is_dropped_in_the_frame_that_its_last_reader_sees_it() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.add(Phase::Simulation, |_: Events<Probe>| {});
    schedule.add(Phase::Simulation, |_: Events<Probe>| {}).every(3 * FRAME);
    world.send(Probe::new(1));
    frames(2, &mut schedule, &mut world);
    assert_eq!((probe::live(), world.events::<Probe>().len()), (1, 0));
    frames(1, &mut schedule, &mut world);
    assert_eq!(probe::live(), 0);
}

#[test]
fn forgetting_a_schedule_releases_its_readers_and_no_others() {
    let mut world = World::new();
    let mut schedules = ["map", "menu"].map(Schedule::named);
    for schedule in &mut schedules {
        schedule.add(Phase::Simulation, |_: Events<Probe>| {});
        schedule.run(&mut world, FRAME);
    }
    world.send(Probe::new(1));
    world.end_frame(FRAME);
    world.send(Probe::new(2));
    world.forget_schedule("map");
    world.forget_schedule("never ran");
    assert_eq!(probe::dropped(), []);
    world.forget_schedule("menu");
    assert_eq!((probe::dropped(), world.events::<Probe>().len()), (vec![1], 1));
}

#[test]
fn a_forgotten_schedule_starts_afresh() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.set_step(4 * FRAME);
    frames(3, &mut schedule, &mut world);
    world.forget_schedule("main");
    frames(1, &mut schedule, &mut world);
    assert_eq!(schedule.step_fraction(&world), 0.25);
}

#[test]
fn another_schedule_of_the_same_name_inherits_no_reader_that_it_lacks() {
    let (mut world, mut first, mut second, log) = (World::new(), Schedule::new(), Schedule::new(), Log::new());
    first.add(Phase::Simulation, (|_: Events<Probe>| {}, |_: Events<Hit>| {}, |_: Events<Hit>| {}));
    world.send(Probe::new(0));
    first.run(&mut world, FRAME);
    second.add_local(Phase::Simulation, (send_next, log.hits()));
    frames(20, &mut second, &mut world);
    assert_eq!(log.take(), Vec::from_iter(0..20));
}

#[test]
fn an_events_mut_gets_the_events_from_before_its_first_run_beside_a_reader() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let seen = log.clone();
    schedule.add(Phase::FrameStart, (send_next, |_: Events<Hit>| {}));
    let look = move |mut hits: EventsMut<Hit>| seen.extend(hits.iter().map(|hit| hit.0));
    schedule.set_step(3 * FRAME);
    schedule.add_local(Phase::Fixed, (look, drainer(&log)));
    frames(2, &mut schedule, &mut world);
    assert_eq!(world.clone().run(|mut hits: EventsMut<Hit>| hits.drain().count()), 0, "nobody else gets them");
    schedule.run(&mut world.clone(), FRAME);
    assert_eq!(log.take(), [0, 1, 2, 0, 1, 2]);
}

#[test]
fn those_events_give_way_when_the_queue_is_full() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add(Phase::FrameStart, (send_next, |_: Events<Hit>| {}));
    schedule.add_local(Phase::Simulation, drainer(&log)).every(11 * FRAME);
    frames(11, &mut schedule, &mut world);
    assert_eq!(log.take(), Vec::from_iter(3..11));
}

#[test]
fn an_events_mut_that_first_reads_late_gets_its_turns_events() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let mut drain = drainer(&log);
    let late = move |score: Res<Score>, hits: EventsMut<Hit>| _ = (score.0 >= 20).then(|| drain(hits));
    schedule.add_local(Phase::Simulation, (late, send_next));
    frames(22, &mut schedule, &mut world);
    assert_eq!(log.take(), [19, 20]);
}

#[test]
fn a_schedule_that_only_sent_lets_go_of_a_queue_when_it_no_longer_runs() {
    let (mut world, mut setup) = (World::new(), Schedule::named("setup"));
    setup.add(Phase::FrameStart, |mut probes: EventsMut<Probe>| probes.send(Probe::new(0)));
    setup.add_local(Phase::FrameEnd, |_: &mut World| {});
    setup.run(&mut world, FRAME);
    (0..64).for_each(|_| world.end_frame(FRAME));
    assert_eq!(probe::live(), 0);
}

#[test]
fn a_full_queue_names_the_reader_that_holds_it_and_its_schedule() {
    fn keeps_up(_: Events<Hit>) {}
    fn dawdles(_: Events<Hit>) {}
    let (mut world, mut game, mut menu) = (World::new(), Schedule::new(), Schedule::named("menü"));
    menu.add(Phase::Render, dawdles);
    menu.run(&mut world, FRAME);
    game.add(Phase::Simulation, (send_next, keeps_up));
    frames(8, &mut game, &mut world);
    let refusal = world.clone().try_send(Hit(0)).unwrap_err().to_string();
    assert!(refusal.contains("`dawdles` in the schedule `menü`") && refusal.contains("forget_schedule"), "{refusal}");
    assert_eq!(catch(&mut || game.run(&mut world, FRAME)).0, refusal);
}

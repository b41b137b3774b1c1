use super::*;

#[test]
fn phases_come_first_then_priorities_then_the_order_added() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add_local(Phase::FrameEnd, log.note(9)).priority(i32::MIN);
    schedule.add_local(Phase::Simulation, log.note(4)).priority(1);
    schedule.add_local(Phase::Render, log.note(8));
    schedule.add_local(Phase::Simulation, log.note(2));
    schedule.add_local(Phase::Simulation, log.note(5)).priority(-5).priority(1);
    schedule.add_local(Phase::Simulation, log.note(3)).every(FRAME);
    schedule.add_local(Phase::PreRender, log.note(7));
    schedule.add_local(Phase::Simulation, log.note(1)).priority(-1);
    schedule.add_local(Phase::Simulation, log.note(6)).every(FRAME).priority(2);
    schedule.add_local(Phase::FrameStart, log.note(0)).priority(i32::MAX);
    schedule.run(&mut world, FRAME);
    assert_eq!(log.take(), Vec::from_iter(0..10));
}

#[test]
fn nested_tuples_run_from_left_to_right() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add_local(Phase::Simulation, (log.note(0), (log.note(1), (log.note(2),)), log.note(3)));
    schedule.run(&mut world, FRAME);
    assert_eq!(log.take(), [0, 1, 2, 3]);
}

#[test]
fn a_system_added_later_takes_its_place_and_disturbs_no_reader() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    let (old, new) = (Log::new(), Log::new());
    schedule.add(Phase::Render, send_next);
    schedule.add_local(Phase::Simulation, old.hits());
    frames(3, &mut schedule, &mut world);
    schedule.add_local(Phase::FrameStart, new.hits());
    frames(2, &mut schedule, &mut world);
    assert_eq!((old.take(), new.take()), (vec![0, 1, 2, 3], vec![2, 3]));
}

#[test]
fn a_closure_keeps_its_state_and_is_dropped_with_the_schedule() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    let mut runs = Probe::new(0);
    schedule.add(Phase::Simulation, move |mut score: ResMut<Score>| {
        runs.set(runs.id() + 1);
        score.0 = runs.id();
    });
    frames(3, &mut schedule, &mut world);
    assert_eq!(*world.resource::<Score>(), Score(3));
    drop(schedule);
    assert_eq!(probe::live(), 0);
}

#[test]
fn an_empty_schedule_still_ends_the_frame() {
    let mut world = World::new();
    world.send(Hit(0));
    Schedule::default().run(&mut world, FRAME);
    assert_eq!(world.run(|dt: Dt, hits: Events<Hit>| (dt, hits.len())), (Dt(FRAME), 0));
}

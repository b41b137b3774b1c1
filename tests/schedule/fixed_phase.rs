use super::*;

fn stepping(step: Duration) -> Schedule<World> {
    let mut schedule = Schedule::new();
    schedule.set_step(step);
    schedule
}

/// Counts its steps, and notes every third in a way that depends on the count.
fn game(mut schedule: Schedule<World>) -> Schedule<World> {
    schedule.set_step(FRAME);
    schedule.set_max_steps(4);
    schedule.add(Phase::Fixed, |mut score: ResMut<Score>| score.0 += 1);
    let mark = |score: Res<Score>, mut commands: Commands<World>| _ = commands.spawn((Pos(score.0),));
    schedule.add(Phase::Fixed, mark).every(3 * FRAME);
    schedule
}

fn marks(world: &World) -> Vec<u32> {
    world.view::<&Pos>().iter().map(|pos| pos.0).collect()
}

#[test]
fn it_runs_whole_once_per_step_between_frame_start_and_simulation() {
    let (mut world, mut schedule, log) = (World::new(), stepping(ms(4)), Log::new());
    schedule.add_local(Phase::Simulation, log.note('>'));
    schedule.add_local(Phase::Fixed, log.note('a'));
    schedule.add_local(Phase::Fixed, log.note('b'));
    schedule.add_local(Phase::FrameStart, log.note('<'));
    [10, 1, 1].into_iter().for_each(|dt| schedule.run(&mut world, ms(dt)));
    assert_eq!(String::from_iter(log.take()), "<abab><><ab>");
}

#[test]
fn the_step_is_a_sixtieth_of_a_second_and_a_frame_takes_eight() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let seen = log.clone();
    schedule.add_local(Phase::Fixed, move |dt: Dt| seen.extend([dt.0.as_nanos()]));
    schedule.run(&mut world, ms(1000));
    assert_eq!(log.take(), [16_666_666; 8]);
}

#[test]
fn commands_are_applied_after_each_step() {
    let (mut world, mut schedule, log) = (World::new(), stepping(ms(3)), Log::new());
    let seen = log.clone();
    schedule.add(Phase::Fixed, |mut commands: Commands<World>| _ = commands.spawn(()));
    schedule.add_local(Phase::Fixed, move |all: View<World, Entity>| seen.extend([all.count()]));
    schedule.run(&mut world, FRAME);
    assert_eq!((log.take(), world.len()), (vec![0, 1, 2], 3));
}

#[test]
fn every_counts_the_steps_taken_at_any_frame_rate_even_one_that_drops_some() {
    for make in [Schedule::new, Schedule::transient] {
        for dt in [1, 7, 10, 33, 95, 1000] {
            let (mut world, mut schedule) = (World::new(), game(make()));
            while world.resource::<Score>().0 < 30 {
                schedule.run(&mut world, ms(dt));
            }
            assert_eq!(marks(&world)[..10], [3, 6, 9, 12, 15, 18, 21, 24, 27, 30], "at {dt} ms");
        }
    }
}

#[test]
fn the_count_of_steps_is_rewound_and_forgotten_with_the_schedule() {
    let (mut world, mut schedule) = (World::new(), game(Schedule::new()));
    schedule.run(&mut world, ms(50));
    let saved = world.clone();
    schedule.run(&mut world, ms(80));
    world.clone_from(&saved);
    frames(5, &mut schedule, &mut world);
    assert_eq!(marks(&world), [3, 6, 9]);

    world.forget_schedule("main");
    frames(3, &mut schedule, &mut world);
    assert_eq!(marks(&world), [3, 6, 9, 12]);
}

#[test]
fn a_reader_there_sees_each_event_once_whether_a_frame_has_no_step_or_several() {
    let (mut world, mut schedule, log) = (World::new(), stepping(ms(20)), Log::new());
    schedule.add(Phase::FrameStart, send_next);
    schedule.add_local(Phase::Fixed, log.hits());
    [5, 0, 5, 70, 1, 19].into_iter().for_each(|dt| schedule.run(&mut world, ms(dt)));
    assert_eq!(log.take(), Vec::from_iter(0..6));
}

#[test]
fn the_step_fraction_is_what_is_left_over() {
    let (mut world, mut schedule) = (World::new(), stepping(ms(8)));
    assert_eq!(schedule.step_fraction(&world), 0.0);
    schedule.run(&mut world, ms(1002));
    assert_eq!(schedule.step_fraction(&world), 0.25);
}

#[test]
fn extreme_durations_do_not_overflow() {
    let (mut world, mut schedule) = (World::new(), game(Schedule::new()));
    (0..2).for_each(|_| schedule.run(&mut world, Duration::MAX));
    assert_eq!((world.resource::<Score>().0, marks(&world)), (8, vec![3, 6]));
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let mut schedule = Schedule::<World>::new();
    assert!(panic_text(|| schedule.set_step(Duration::ZERO)).contains("longer step"));
    assert!(panic_text(|| schedule.set_max_steps(0)).contains("at least 1"));
}

#[test]
fn phases_compare_in_running_order() {
    assert!(Phase::FrameStart < Phase::Fixed && Phase::Fixed < Phase::Simulation && PHASES.is_sorted());
}

#[test]
fn a_change_of_step_neither_invents_nor_loses_time() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add_local(Phase::Fixed, log.dts());
    let simulated = [(10, 45), (50, 10), (500, 185), (10, 0), (10, 0), (10, 10)].map(|(step, dt)| {
        schedule.set_step(ms(step));
        schedule.run(&mut world, ms(dt));
        log.take().iter().sum::<u32>()
    });
    assert_eq!(simulated, [40, 0, 0, 80, 80, 50]);
}

#[test]
fn a_queue_needs_room_for_one_step_however_many_a_frame_takes() {
    let (mut world, mut schedule, log) = (World::new(), stepping(ms(1)), Log::new());
    schedule.add_local(Phase::Fixed, (send_next, send_next, send_next, send_next, send_next, log.hits()));
    schedule.run(&mut world, ms(8));
    assert_eq!(log.take(), Vec::from_iter(0..40));
}

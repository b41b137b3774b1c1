use super::*;

fn fail_if_paused(paused: Res<Paused>) {
    assert!(!paused.0, "the system failed");
}

fn failing_frame(schedule: &mut Schedule<World>, world: &mut World) {
    *world.resource_mut() = Paused(true);
    assert_eq!(catch(&mut || schedule.run(world, FRAME)).0, "the system failed");
    *world.resource_mut() = Paused(false);
}

#[test]
fn waiting_commands_are_dropped_and_their_handles_stay_dead() {
    let (mut world, mut schedule, promised) = (World::new(), Schedule::new(), Log::new());
    let log = promised.clone();
    schedule.add(Phase::FrameStart, |mut commands: Commands<World>| _ = commands.spawn((Pos(0),)));
    let spawn = move |mut commands: Commands<World>| log.extend([commands.spawn((Probe::new(0),))]);
    schedule.add_local(Phase::Simulation, (spawn, fail_if_paused));

    failing_frame(&mut schedule, &mut world);
    assert_eq!((world.len(), probe::live()), (1, 0));
    schedule.run(&mut world, FRAME);
    assert_eq!(world.len(), 3);
    assert_eq!(Vec::from_iter(promised.take().into_iter().map(|entity| world.contains(entity))), [false, true]);
}

#[test]
fn readers_on_both_sides_still_see_everything_once() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    let [before, after, added] = [(); 3].map(|()| Log::new());
    let seen = added.clone();
    let watch = move |new: View<World, Entity, Added<Health>>| seen.extend(new.iter().map(Entity::index));
    schedule.add_local(Phase::Simulation, (send_next, before.hits(), watch, fail_if_paused, after.hits()));
    for _ in 0..3 {
        world.spawn((Health(0),));
        failing_frame(&mut schedule, &mut world);
        world.spawn((Health(0),));
        schedule.run(&mut world, FRAME);
    }
    assert_eq!([before.take(), after.take(), added.take()], [(); 3].map(|()| Vec::from_iter(0..6)));
}

#[test]
fn the_frame_ends_and_counts_once_wherever_the_panic_was() {
    for phase in PHASES {
        let (mut world, mut schedule) = (World::new(), Schedule::new());
        schedule.add(Phase::FrameStart, send_next);
        schedule.add_local(phase, |world: &mut World| world.run(fail_if_paused));
        schedule.set_step(40 * FRAME);
        (0..10).for_each(|_| failing_frame(&mut schedule, &mut world));
        assert_eq!((schedule.step_fraction(&world), hits_held(&mut world)), (0.25, 0));
    }
}

#[test]
fn a_condition_that_panics_is_asked_again() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add_local(Phase::Simulation, log.note(1)).run_if(|paused: Res<Paused>| {
        fail_if_paused(paused);
        true
    });
    failing_frame(&mut schedule, &mut world);
    schedule.run(&mut world, FRAME);
    assert_eq!(log.take(), [1]);
}

#[test]
fn a_command_that_finds_no_room_names_the_storage_and_spares_the_others() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    let player = world.spawn((Player,));
    schedule.add(Phase::Simulation, |mut commands: Commands<World>| {
        commands.spawn((Player,));
        commands.spawn((Pos(0),));
    });
    let (text, _) = catch(&mut || schedule.run(&mut world, FRAME));
    assert!(text.starts_with("`Player` is full"), "{text}");
    world.destroy(player);
    schedule.run(&mut world, FRAME);
    assert_eq!((world.count::<Player>(), world.count::<Pos>()), (1, 2));
}

#[test]
fn a_queue_that_a_slow_reader_filled_names_the_event_and_recovers() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add_local(Phase::FrameStart, log.hits()).every(10 * FRAME);
    schedule.add(Phase::Simulation, send_next).run_if(unpaused);
    frames(8, &mut schedule, &mut world);
    let (text, _) = catch(&mut || schedule.run(&mut world, FRAME));
    assert!(text.starts_with("`Hit` is full"), "{text}");
    *world.resource_mut() = Paused(true);
    schedule.run(&mut world, FRAME);
    assert_eq!((log.take(), hits_held(&mut world)), (Vec::from_iter(0..8), 0));
}

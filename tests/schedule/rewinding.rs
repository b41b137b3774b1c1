//! A copy of a registry carries its schedules' time and read positions.

use super::*;

/// A game with timers, slow readers and change filters, which writes down all that it sees.
fn game(log: &Log<u32>) -> Schedule<World> {
    let mut schedule = Schedule::new();
    let seen = log.clone();
    let churn = |score: Res<Score>, all: View<World, Entity>, mut commands: Commands<World>| {
        commands.spawn((Health(score.0),));
        all.iter().skip(2).take(1).for_each(|entity| commands.destroy(entity));
    };
    let watch = move |changed: View<World, &Health, Changed<Health>>, removed: Removed<World, Health>| {
        seen.extend(changed.iter().map(|health| health.0).chain(removed.iter().map(Entity::generation)));
    };
    schedule.set_step(ms(7));
    schedule.add(Phase::Fixed, (send_next, churn));
    schedule.add_local(Phase::Simulation, log.hits()).priority(-1).every(ms(25));
    schedule.add_local(Phase::Render, watch).every(ms(35));
    schedule
}

/// What `game` sees in the ten frames after its first five.
fn unbroken() -> Vec<u32> {
    let (mut world, log) = (World::new(), Log::new());
    let mut schedule = game(&log);
    frames(5, &mut schedule, &mut world);
    log.take();
    frames(10, &mut schedule, &mut world);
    let seen = log.take();
    assert!(seen.len() > 30);
    seen
}

#[test]
fn a_copy_replays_the_same_under_the_same_schedule_or_a_rebuilt_one() {
    let (mut world, log) = (World::new(), Log::new());
    let mut schedule = game(&log);
    frames(5, &mut schedule, &mut world);
    let saved = world.clone();
    frames(4, &mut schedule, &mut world);
    log.take();
    for mut schedule in [schedule, game(&log)] {
        world.clone_from(&saved);
        frames(10, &mut schedule, &mut world);
        assert_eq!(log.take(), unbroken());
    }
}

#[test]
fn exclusive_systems_at_the_edges_of_a_frame_save_and_restore_as_if_between_frames() {
    for (save_in, restore_in) in [Phase::FrameStart, Phase::FrameEnd]
        .into_iter()
        .flat_map(|save_in| [(save_in, Phase::FrameStart), (save_in, Phase::FrameEnd)])
    {
        let (mut world, log, saved) = (World::new(), Log::new(), Log::new());
        let mut schedule = game(&log);
        let after_frame = |frames: u32, phase| {
            let mut runs = 0;
            move || {
                runs += 1;
                runs == frames + u32::from(phase == Phase::FrameStart)
            }
        };
        let (saving, seen) = (saved.clone(), log.clone());
        let restore = move |world: &mut World| {
            *world = saved.take().remove(0);
            seen.take();
        };
        schedule
            .add_local(save_in, move |world: &World| saving.extend([world.clone()]))
            .run_if(after_frame(5, save_in));
        schedule.add_local(restore_in, restore).run_if(after_frame(9, restore_in));
        frames(19, &mut schedule, &mut world);
        assert_eq!(log.take(), unbroken(), "saved in {save_in:?}, restored in {restore_in:?}");
    }
}

#[test]
fn a_frame_goes_on_in_a_registry_that_an_exclusive_system_has_replaced() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let spawn = |mut commands: Commands<World>| _ = commands.spawn((Pos(0),));
    let systems = (send_next, spawn, |world: &mut World| *world = World::new(), send_next, spawn, log.hits());
    schedule.set_step(ms(5));
    schedule.add_local(Phase::Fixed, systems);
    schedule.run(&mut world, FRAME);
    assert_eq!((log.take(), world.len()), (vec![0, 0], 1));
}

#[test]
fn an_exclusive_system_can_run_another_schedule_and_forget_its_own() {
    let (mut world, mut outer, mut inner, log) = (World::new(), Schedule::new(), Schedule::named("inner"), Log::new());
    inner.add(Phase::Simulation, send_next);
    let nested = move |world: &mut World| inner.run(world, FRAME);
    outer.add_local(Phase::Simulation, (nested, log.hits(), |world: &mut World| world.forget_schedule("main")));
    frames(3, &mut outer, &mut world);
    assert_eq!(log.take(), [0, 1, 2]);
}

#[test]
fn one_schedule_keeps_each_registrys_time_apart() {
    let (mut schedule, log) = (Schedule::new(), Log::new());
    let mut worlds = [World::new(), World::new()];
    schedule.add(Phase::Simulation, send_next);
    schedule.add_local(Phase::Render, log.hits()).every(2 * FRAME);
    for index in [0, 1, 1, 1, 0, 1] {
        schedule.run(&mut worlds[index], FRAME);
    }
    assert_eq!(log.take(), [0, 1, 0, 1, 2, 3]);
}

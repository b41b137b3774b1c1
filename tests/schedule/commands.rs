use super::*;

fn spawn(mut commands: Commands<World>) {
    commands.spawn((Pos(0),));
}

/// A system that writes down how many entities there are.
fn census(log: &Log<usize>) -> impl FnMut(View<World, Entity>) + use<> {
    let log = log.clone();
    move |entities| log.extend([entities.count()])
}

#[test]
fn commands_wait_for_the_end_of_their_phase() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    for phase in PHASES {
        schedule.add_local(phase, (spawn, census(&log)));
    }
    schedule.run(&mut world, FRAME);
    assert_eq!((log.take(), world.len()), (vec![0, 1, 2, 3, 4], 5));
}

#[test]
fn commands_are_applied_after_each_fixed_step() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.set_step(ms(3));
    schedule.add_local(Phase::Fixed, (spawn, census(&log)));
    schedule.add_local(Phase::Simulation, census(&log));
    schedule.run(&mut world, FRAME);
    assert_eq!(log.take(), [0, 1, 2, 3]);
}

#[test]
fn commands_are_applied_before_an_exclusive_system_that_runs_and_no_other() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let (shared, exclusive) = (log.clone(), log.clone());
    schedule.add(Phase::Simulation, spawn);
    schedule.add_local(Phase::Simulation, |_: &mut World| {}).run_if(|| false);
    schedule.add_local(Phase::Simulation, |_: &mut World| {}).every(2 * FRAME);
    schedule.add_local(Phase::Simulation, move |world: &World| shared.extend([world.len()]));
    schedule.add_local(Phase::Simulation, move |world: &mut World| exclusive.extend([world.len()]));
    schedule.run(&mut world, FRAME);
    assert_eq!(log.take(), [0, 1]);
}

#[test]
fn a_later_system_can_command_an_entity_that_is_still_waiting() {
    let (mut world, mut schedule, promised) = (World::new(), Schedule::new(), Log::new());
    let made = promised.clone();
    schedule
        .add_local(Phase::Simulation, move |mut commands: Commands<World>| made.extend([commands.spawn((Pos(1),))]));
    schedule.add_local(Phase::Simulation, move |mut commands: Commands<World>| {
        commands.add(promised.take()[0], Pos(2));
        commands.spawn((Pos(3),));
    });
    schedule.run(&mut world, FRAME);
    assert!(world.view::<&Pos>().iter().eq([&Pos(2), &Pos(3)]));
}

#[test]
fn a_queued_closure_has_the_dt_of_its_step_and_may_replace_the_registry() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let replace = |world: &mut World| {
        let dt = world.run(|dt: Dt| dt.0.subsec_millis());
        *world = World::new();
        world.send(Hit(dt));
    };
    schedule.set_step(ms(4));
    schedule.add(Phase::Fixed, (move |mut commands: Commands<World>| commands.queue(replace), spawn));
    schedule.add_local(Phase::Render, log.hits());
    schedule.run(&mut world, FRAME);
    assert_eq!((log.take(), world.len()), (vec![4], 0));
}

//! Read positions and timers belong to a system, not to its place in the list.

use crate::heap::World;
use crate::*;

type Build<'a> = &'a dyn Fn(&mut Schedule<World>);

/// Runs a frame of the first schedule, and then one of the second in its place.
fn replace(builds: [Build; 2]) -> World {
    let mut world = World::new();
    for build in builds {
        let mut schedule = Schedule::new();
        build(&mut schedule);
        schedule.run(&mut world, FRAME);
    }
    world
}

#[test]
fn closures_that_share_a_name_keep_their_own_events_in_another_order() {
    let (early, late) = (Log::new(), Log::new());
    let build = |schedule: &mut Schedule<World>, is_reversed: bool| {
        let (early, late) = (early.clone(), late.clone());
        let first = move |hits: Events<Hit>| early.extend(hits.iter().map(|hit| hit.0));
        let last = move |hits: Events<Hit>| late.extend(hits.iter().map(|hit| hit.0));
        if is_reversed {
            schedule.add_local(Phase::Simulation, last).priority(1);
            schedule.add_local(Phase::Simulation, first).priority(-1);
        } else {
            schedule.add_local(Phase::Simulation, first).priority(-1);
            schedule.add_local(Phase::Simulation, last).priority(1);
        }
        schedule.add(Phase::Simulation, send_next);
    };
    replace([&|schedule| build(schedule, false), &|schedule| build(schedule, true)]);
    assert_eq!((early.take(), late.take()), (vec![0], vec![0, 1]));
}

#[test]
fn a_function_in_two_phases_is_known_by_its_phase() {
    let logs = [Phase::FrameStart, Phase::Render].map(|phase| (phase, Log::new()));
    let build = |schedule: &mut Schedule<World>, order: [usize; 2]| {
        order.into_iter().for_each(|nth| _ = schedule.add_local(logs[nth].0, logs[nth].1.hits()));
        schedule.add(Phase::Simulation, send_next);
    };
    replace([&|schedule| build(schedule, [0, 1]), &|schedule| build(schedule, [1, 0])]);
    assert_eq!(logs.map(|(_, log)| log.take()), [vec![0], vec![0, 1]]);
}

#[test]
fn a_new_system_in_an_old_ones_place_starts_as_in_its_first_run() {
    fn old(_: View<World, Entity, Added<Health>>) {}
    fn new(added: View<World, Entity, Added<Health>>, mut score: ResMut<Score>) {
        score.0 += added.count() as u32;
    }
    let spawn = |world: &mut World| _ = world.spawn((Health(0),));
    let world = replace([&|schedule| _ = schedule.add(Phase::Render, (spawn, old)), &|schedule| {
        schedule.add(Phase::Render, (|_: &mut World| {}, new));
    }]);
    assert_eq!(*world.resource::<Score>(), Score(1));
}

#[test]
fn a_system_that_joins_a_group_leaves_its_timer_alone() {
    let (mut world, log) = (World::new(), Log::new());
    let mut schedule = Schedule::new();
    schedule.add_local(Phase::Simulation, log.dts()).every(3 * FRAME).run_if(unpaused);
    *world.resource_mut() = Paused(true);
    frames(2, &mut schedule, &mut world);

    schedule = Schedule::new();
    schedule.add_local(Phase::Simulation, (send_next, log.dts())).every(3 * FRAME).run_if(unpaused);
    *world.resource_mut() = Paused(false);
    frames(2, &mut schedule, &mut world);
    assert_eq!(log.take(), []);
    frames(1, &mut schedule, &mut world);
    assert_eq!(log.take(), [30]);
}

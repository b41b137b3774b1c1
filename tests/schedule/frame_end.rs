//! Copies and restores in `FrameEnd`.

use super::*;

/// Sends five hits a frame, into a queue of eight, and counts what an exclusive system finds new.
fn game() -> Schedule<World> {
    let mut schedule = Schedule::new();
    schedule.add(Phase::Simulation, |mut hits: EventsMut<Hit>| (0..5).for_each(|hit| hits.send(Hit(hit))));
    schedule.add(Phase::Simulation, |mut commands: Commands<World>| _ = commands.spawn((Health(0),)));
    schedule.add(Phase::Render, |_: Events<Hit>| {});
    schedule.add_local(Phase::Render, |world: &mut World| {
        let news = world.events::<Hit>().len() + world.view::<Entity>().matching::<Added<Health>>().count();
        world.resource_mut::<Score>().0 += news as u32;
    });
    schedule
}

#[test]
fn a_clone_or_a_snapshot_made_there_has_ended_its_frame() {
    let (mut world, mut schedule, copies) = (World::new(), game(), Log::new());
    let kept = copies.clone();
    let copy = move |world: &World| {
        let mut restored = World::new();
        restored.restore(&world.snapshot());
        assert!(restored == *world);
        kept.extend([world.clone(), restored]);
    };
    schedule.add_local(Phase::FrameEnd, copy).every(2 * FRAME);
    frames(2, &mut schedule, &mut world);
    for mut copy in copies.take() {
        assert_eq!(copy.run(|dt: Dt, hits: Events<Hit>| (dt.0, hits.len())), (FRAME, 0));
        schedule.run(&mut copy, FRAME);
        assert_eq!(*copy.resource::<Score>(), Score(18));
    }
}

#[test]
fn a_restore_there_keeps_what_was_new_in_the_snapshot() {
    let (mut world, mut schedule) = (World::new(), game());
    world.end_frame(ms(3));
    world.send(Hit(9));
    let mut snapshot = Some(world.snapshot());
    schedule
        .add_local(Phase::FrameEnd, move |world: &mut World| snapshot.take().iter().for_each(|old| world.restore(old)));
    schedule.run(&mut world, FRAME);
    assert_eq!(world.run(|dt: Dt, hits: Events<Hit>| (dt.0, hits.len())), (ms(3), 1));
    schedule.run(&mut world, FRAME);
    assert_eq!(*world.resource::<Score>(), Score(7));
}

#[test]
fn a_registry_that_is_moved_away_there_ends_its_frame_when_it_next_runs() {
    let (mut world, mut schedule, moved) = (World::new(), game(), Log::new());
    let kept = moved.clone();
    schedule.add_local(Phase::FrameEnd, move |world: &mut World| kept.extend([std::mem::take(world)]));
    schedule.run(&mut world, FRAME);
    let mut old = moved.take().remove(0);
    schedule.run(&mut old, FRAME);
    assert_eq!(*moved.take()[0].resource::<Score>(), Score(12));
}

#[test]
fn forgetting_the_schedule_there_still_ends_the_frame() {
    let (mut world, mut schedule) = (World::new(), game());
    schedule.add_local(Phase::FrameEnd, |world: &mut World| world.forget_schedule("main"));
    schedule.run(&mut world, FRAME);
    assert_eq!(world.run(|dt: Dt, hits: Events<Hit>| (dt.0, hits.len())), (FRAME, 0));
}

#[test]
fn a_copy_made_in_frame_start_has_the_dt_of_the_frame_before() {
    let (mut world, mut schedule, copies) = (World::new(), Schedule::new(), Log::new());
    let kept = copies.clone();
    schedule.add_local(Phase::FrameStart, move |world: &World| kept.extend([world.clone()]));
    world.end_frame(ms(3));
    schedule.run(&mut world, FRAME);
    assert_eq!(copies.take()[0].run(|dt: Dt| dt.0), ms(3));
}

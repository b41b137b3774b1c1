//! A system that takes the whole registry is a reader like any other.

use super::*;

/// What is new for it: hits, additions and removals.
fn news(world: &mut World) -> [usize; 3] {
    let added = world.view::<Entity>().matching::<Added<Health>>().count();
    assert_eq!(world.run(|hits: Events<Hit>| hits.len()), world.events::<Hit>().len());
    [world.events::<Hit>().len(), added, world.run(|removed: Removed<World, Health>| removed.len())]
}

#[test]
fn it_sees_each_event_change_and_removal_once_at_any_rate_and_place() {
    for phase in PHASES.into_iter().chain([Phase::Fixed]) {
        for (step, period) in [(3, 0), (25, 0), (10, 30)] {
            let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
            schedule.set_step(ms(step));
            let (seen, act) = (log.clone(), |world: &mut World| {
                world.run(send_next);
                let [doomed, _] = [(); 2].map(|()| world.spawn((Health(0),)));
                world.destroy(doomed);
            });
            schedule.add(Phase::Simulation, act).run_if(|score: Res<Score>| score.0 < 20);
            schedule.add_local(phase, move |world: &mut World| seen.extend([news(world)])).every(ms(period));
            frames(30, &mut schedule, &mut world);
            let runs = log.take();
            assert_eq!([0, 1, 2].map(|nth| runs.iter().map(|run| run[nth]).sum::<usize>()), [20; 3], "{phase:?}");
        }
    }
}

#[test]
fn it_gets_its_own_events_once_whether_it_reads_before_or_after_sending() {
    for (reads_first, expected) in [(true, [0, 2, 2]), (false, [2, 2, 2])] {
        let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
        let seen = log.clone();
        schedule.add_local(Phase::Simulation, move |world: &mut World| {
            seen.extend(reads_first.then(|| world.events::<Hit>().len()));
            (0..2).for_each(|_| world.run(send_next));
            seen.extend((!reads_first).then(|| world.events::<Hit>().len()));
        });
        frames(3, &mut schedule, &mut world);
        assert_eq!(log.take(), expected);
    }
}

#[test]
fn a_condition_that_takes_it_is_a_reader_too() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add_local(Phase::FrameStart, log.hits()).run_if(|world: &World| !world.events::<Hit>().is_empty());
    schedule.add(Phase::Render, send_next).every(3 * FRAME);
    frames(10, &mut schedule, &mut world);
    assert_eq!((log.take(), schedule.timings().iter().next().unwrap().runs), (vec![0, 1, 2], 3));
}

#[test]
fn one_that_does_not_read_a_queue_never_fills_it() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.add(Phase::Simulation, (send_next, |_: Events<Hit>| {}));
    schedule.add_local(Phase::FrameEnd, |_: &World| {}).every(50 * FRAME);
    frames(120, &mut schedule, &mut world);
    assert_eq!(hits_held(&mut world), 0);
}

#[test]
fn a_schedule_inside_it_leaves_its_dt_and_its_news_alone() {
    for mut inner in [Schedule::named("inner"), Schedule::transient()] {
        let (mut world, mut outer, log) = (World::new(), Schedule::new(), Log::new());
        inner.add_local(Phase::Simulation, |world: &mut World| assert_eq!(world.run(|dt: Dt| dt.0), ms(1)));
        let seen = log.clone();
        outer.set_step(ms(5));
        outer.add(Phase::Fixed, send_next);
        outer.add_local(Phase::Fixed, move |world: &mut World| {
            (0..2).for_each(|_| inner.run(world, ms(1)));
            seen.extend([(world.run(|dt: Dt| dt.0), news(world))]);
        });
        frames(2, &mut outer, &mut world);
        assert_eq!((log.take(), world.run(|dt: Dt| dt.0)), (vec![(ms(5), [1, 0, 0]); 4], FRAME));
    }
}

#[test]
fn a_snapshot_that_it_takes_shows_it_as_having_run() {
    let (mut world, mut schedule, log, copies) = (World::new(), Schedule::new(), Log::new(), Log::new());
    let (seen, kept) = (log.clone(), copies.clone());
    schedule.add_local(Phase::Simulation, move |world: &mut World| {
        seen.extend([news(world)]);
        kept.extend([world.clone()]);
    });
    world.send(Hit(0));
    world.spawn((Health(0),));
    schedule.run(&mut world, FRAME);
    let mut copy = copies.take().remove(0);
    copy.spawn_batch([(Health(0),); 2]);
    schedule.run(&mut copy, FRAME);
    assert_eq!(log.take(), [[1, 1, 0], [0, 2, 0]]);
}

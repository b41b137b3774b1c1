//! One panic over a full queue does not lead to the next.

use super::*;

/// Sends as many hits a frame as the score says, before a reader.
fn game(log: &Log<u32>, send: fn(&mut EventsMut<Hit>, Hit)) -> Schedule<World> {
    let (mut schedule, mut next) = (Schedule::new(), 0..);
    schedule.add(Phase::Simulation, move |burst: Res<Score>, mut hits: EventsMut<Hit>| {
        next.by_ref().take(burst.0 as usize).for_each(|hit| send(&mut hits, Hit(hit)));
    });
    schedule.add(Phase::PreRender, |paused: Res<Paused>| assert!(!paused.0));
    schedule.add_local(Phase::Render, log.hits());
    schedule
}

#[test]
fn after_an_overflow_the_oldest_events_give_way_and_the_reader_gets_the_rest() {
    let sends: [fn(&mut EventsMut<Hit>, Hit); 2] =
        [|hits, hit| hits.send(hit), |hits, hit| hits.try_send(hit).unwrap()];
    for send in sends {
        let (mut world, log) = (World::new(), Log::new());
        let mut schedule = game(&log, send);
        *world.resource_mut() = Score(9);
        assert!(panic_text(|| schedule.run(&mut world, FRAME)).contains("Hit"));
        *world.resource_mut() = Score(2);
        frames(2, &mut schedule, &mut world);
        assert_eq!(log.take(), [2, 3, 4, 5, 6, 7, 9, 10, 11, 12]);

        *world.resource_mut() = Score(9);
        assert!(panic_text(|| schedule.run(&mut world, FRAME)).contains("Hit"), "the next overflow is as loud");
    }
}

#[test]
fn events_that_another_panic_left_unread_give_way_to_send_but_not_to_try_send() {
    let sends: [fn(&mut EventsMut<Hit>, Hit); 2] = [|hits, hit| hits.send(hit), |hits, hit| _ = hits.try_send(hit)];
    for (send, expected) in sends.into_iter().zip([2..10, 0..8]) {
        let (mut world, log) = (World::new(), Log::new());
        let mut schedule = game(&log, send);
        (*world.resource_mut(), *world.resource_mut()) = (Score(5), Paused(true));
        panic_text(|| schedule.run(&mut world, FRAME));
        *world.resource_mut() = Paused(false);
        schedule.run(&mut world, FRAME);
        assert_eq!(log.take(), Vec::from_iter(expected));
    }
}

#[test]
fn a_loop_that_sends_before_each_frame_gets_going_again() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add_local(Phase::Simulation, log.hits()).every(10 * FRAME);
    let mut frame = |hit| {
        world.send(Hit(hit));
        schedule.run(&mut world, FRAME);
    };
    (0..8).for_each(&mut frame);
    assert!(panic_text(|| frame(8)).starts_with("`Hit` is full"));
    (9..11).for_each(frame);
    assert_eq!(log.take(), [2, 3, 4, 5, 6, 7, 9, 10]);
}

#[test]
fn a_copy_recovers_as_the_original_does() {
    let (mut world, log) = (World::new(), Log::new());
    let mut schedule = game(&log, |hits, _| hits.send(Hit(0)));
    *world.resource_mut() = Score(9);
    panic_text(|| schedule.run(&mut world, FRAME));
    *world.resource_mut() = Score(1);
    schedule.run(&mut world.clone(), FRAME);
    assert_eq!(log.take().len(), 8);
}

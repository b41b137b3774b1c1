//! Long schedules, and long waits.

use crate::*;

registry! { struct World { capacity: 8, components: {}, resources: { Score: Score(0) }, events: { Hit } } }

#[test]
fn a_transient_schedule_hears_the_last_64_frames_and_counts_the_rest() {
    let (mut world, mut game, mut sound, log) = (World::new(), Schedule::new(), Schedule::transient(), Log::new());
    let seen = log.clone();
    game.add(Phase::Simulation, send_next);
    sound.add_local(Phase::Render, move |hits: Events<Hit>| seen.extend([(hits.len(), hits.missed())]));
    for wait in [0, 64, 100, 1, 64] {
        frames(wait, &mut game, &mut world);
        sound.run(&mut world, FRAME);
    }
    assert_eq!(log.take(), [(0, 0), (64, 0), (64, 36), (1, 0), (64, 0)]);
}

#[test]
fn a_slow_system_with_the_whole_registry_gets_every_event_from_its_first_run_on() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let seen = log.clone();
    schedule.add(Phase::Simulation, send_next);
    schedule
        .add_local(Phase::Render, move |world: &World| seen.extend([world.events::<Hit>().len()]))
        .every(200 * FRAME);
    frames(400, &mut schedule, &mut world);
    assert_eq!(log.take(), [200, 200]);
}

/// Each writer releases a reader and the next writer, so a walk that recursed would go as deep as the schedule is long.
#[cfg(feature = "rayon")]
#[test]
#[cfg_attr(miri, ignore = "it is long")]
fn thousands_of_systems_run_on_a_small_stack() {
    struct Link;
    fn hang(hits: Events<Hit>) {
        assert!(hits.is_empty());
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).stack_size(1 << 19).build().unwrap();
    pool.install(|| {
        let (mut world, mut schedule) = (World::new(), Schedule::new());
        for _ in 0..3000 {
            schedule
                .add(Phase::Simulation, |mut score: ResMut<Score>, _: EventsMut<Hit>| score.0 += 1)
                .before::<Link>();
            schedule.add(Phase::Simulation, (hang, hang)).before::<Link>();
        }
        schedule.add(Phase::Simulation, |score: Res<Score>| assert_eq!(score.0 % 3000, 0)).label::<Link>();
        (0..2).for_each(|_| schedule.par_run(&mut world, FRAME));
        assert_eq!(*world.resource::<Score>(), Score(6000));
    });
}

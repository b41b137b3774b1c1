use super::*;

#[test]
fn a_skipped_system_forfeits_events_and_the_removals_of_what_it_never_saw_but_not_changes() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let seen = log.clone();
    let read = move |hits: Events<Hit>, lost: Removed<World, Health>, new: View<World, Entity, Added<Health>>| {
        seen.extend([[hits.len(), lost.len() + lost.missed(), new.count()]]);
    };
    schedule.add(Phase::FrameStart, send_next);
    schedule.add_local(Phase::Simulation, read).run_if(unpaused);
    for frame in 0..21 {
        world.resource_mut::<Paused>().0 = frame < 20;
        world.spawn((Health(0),));
        let doomed = world.spawn((Health(0),));
        world.destroy(doomed);
        schedule.run(&mut world, FRAME);
    }
    assert_eq!(log.take(), [[1, 1, 21]]);
}

#[test]
fn a_tuple_is_asked_about_once() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let pause = |mut paused: ResMut<Paused>| paused.0 = true;
    schedule.add_local(Phase::Simulation, (pause, |_: &mut World| {}, log.note(1))).run_if(unpaused);
    frames(2, &mut schedule, &mut world);
    assert_eq!(log.take(), [1]);
}

#[test]
fn a_fixed_group_is_asked_before_each_step() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.set_step(ms(2));
    schedule.add(Phase::Fixed, send_next).run_if(|score: Res<Score>| score.0 < 3);
    schedule.run(&mut world, FRAME);
    assert_eq!(*world.resource::<Score>(), Score(3));
}

#[test]
fn a_condition_that_agrees_keeps_its_events_until_the_group_is_due() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add_local(Phase::Simulation, log.hits()).every(3 * FRAME).run_if(|hits: Events<Hit>| !hits.is_empty());
    world.send(Hit(7));
    let heard = [(); 7].map(|()| {
        schedule.run(&mut world, FRAME);
        log.take().len()
    });
    assert_eq!(heard, [0, 0, 1, 0, 0, 0, 0]);
}

#[test]
fn a_system_gets_the_events_and_removals_that_its_condition_waited_for_wherever_it_stands() {
    for phase in PHASES.into_iter().chain([Phase::Fixed]) {
        let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
        schedule.set_step(ms(15));
        let spoil = |all: View<World, Entity>, mut commands: Commands<World>| match all.single() {
            Some(entity) => commands.destroy(entity),
            None => _ = commands.spawn((Health(0),)),
        };
        schedule.add(Phase::Simulation, (send_next, spoil)).every(4 * FRAME);
        let lost = log.clone();
        schedule.add_local(phase, log.hits()).run_if(|hits: Events<Hit>| !hits.is_empty());
        let mourn = move |removed: Removed<World, Health>| lost.extend(removed.iter().map(|_| 99));
        schedule.add_local(phase, mourn).run_if(|removed: Removed<World, Health>| !removed.is_empty());
        frames(19, &mut schedule, &mut world);
        assert_eq!(log.take(), [0, 1, 99, 2, 3, 99], "{phase:?}");
    }
}

#[test]
fn a_condition_sees_each_change_once() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let hurt = |changed: View<World, Entity, Changed<Health>>| !changed.is_empty();
    schedule.add_local(Phase::Simulation, log.note(())).run_if(hurt);
    world.spawn((Health(1),));
    frames(3, &mut schedule, &mut world);
    assert_eq!(log.take().len(), 1);
}

#[test]
fn every_condition_is_asked_and_all_must_hold() {
    for [first, second] in [[false, false], [false, true], [true, false], [true, true]] {
        let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
        let mut asked = log.note("asked");
        schedule.add_local(Phase::Simulation, log.note("ran")).run_if(move |_: &World| first).run_if(move || {
            asked();
            second
        });
        schedule.run(&mut world, FRAME);
        assert_eq!(log.take(), ["asked", "ran"][..1 + usize::from(first && second)]);
    }
}

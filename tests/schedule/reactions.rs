//! `on_event`.

use ecs_registry::Trigger;

use super::*;

/// Answers each hit with a weaker one.
fn echo(mut hits: EventsMut<Hit>) {
    let weaker: Vec<_> = hits.iter().filter_map(|hit| hit.0.checked_sub(1)).collect();
    weaker.into_iter().for_each(|hit| hits.send(Hit(hit)));
}

#[test]
fn a_chain_ends_within_its_step_and_each_reaction_sees_each_event_once() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.set_step(ms(5));
    schedule.add_local(Phase::Fixed, (log.note(9), |mut hits: EventsMut<Hit>| hits.send(Hit(2))));
    schedule.on_event::<Hit>((log.hits(), echo));
    schedule.run(&mut world, FRAME);
    assert_eq!(log.take(), [9, 2, 1, 0, 9, 2, 1, 0]);
}

#[test]
fn it_runs_only_for_an_event_even_if_it_does_not_read_it_and_its_commands_are_applied() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let seen = log.clone();
    schedule.on_event::<Hit>(|mut commands: Commands<World>| _ = commands.spawn(()));
    schedule.on_event::<Hit>(move |world: &mut World| seen.extend([(world.len(), world.events::<Hit>().len())]));
    for hits in [0, 2, 0, 1] {
        (0..hits).for_each(|hit| world.send(Hit(hit)));
        schedule.run(&mut world, Duration::ZERO);
    }
    assert_eq!(log.take(), [(1, 2), (2, 1)]);
    assert!(schedule.timings().iter().all(|timing| timing.trigger == Some(Trigger::Event("Hit")) && timing.runs == 2));
}

#[test]
fn a_label_lets_a_system_see_the_reactions_to_what_came_before() {
    struct Striking;
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add(Phase::Simulation, send_next).label::<Striking>();
    schedule.add_local(Phase::Simulation, log.note(9)).after::<Striking>();
    schedule.on_event::<Hit>(log.hits());
    schedule.run(&mut world, FRAME);
    assert_eq!(log.take(), [0, 9]);
}

#[test]
fn a_skipped_reaction_forfeits_its_events() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    schedule.add(Phase::Simulation, send_next);
    schedule.on_event::<Hit>(log.hits()).run_if(unpaused);
    for frame in 0..21 {
        *world.resource_mut() = Paused(frame % 20 != 0);
        schedule.run(&mut world, FRAME);
    }
    assert_eq!(log.take(), [0, 20]);
}

#[test]
fn what_else_it_reads_waits_for_it_but_fills_no_queue() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let seen = log.clone();
    schedule.add(Phase::Simulation, send_next);
    schedule.on_event::<Probe>(move |hits: Events<Hit>| seen.extend([(hits.len(), hits.missed())]));
    for wait in [3, 19] {
        frames(wait, &mut schedule, &mut world);
        world.send(Probe::new(0));
        schedule.run(&mut world, FRAME);
    }
    assert_eq!(log.take(), [(3, 0), (8, 12)]);
}

#[test]
fn one_that_panics_is_not_given_the_same_event_again() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.on_event::<Hit>(|| panic!("ouch"));
    world.send(Hit(0));
    assert_eq!(catch(&mut || schedule.run(&mut world, FRAME)).0, "ouch");
    schedule.run(&mut world, FRAME);
}

#[test]
fn past_64_rounds_it_panics_and_names_the_event_and_the_game_goes_on() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.on_event::<Hit>(echo);
    world.send(Hit(63));
    schedule.run(&mut world, FRAME);
    world.send(Hit(64));
    let text = catch(&mut || schedule.run(&mut world, FRAME)).0;
    assert!(text.contains("`Hit`") && text.contains("64 rounds") && text.contains("`on_event`"), "{text}");
    world.send(Hit(0));
    frames(2, &mut schedule, &mut world);
    assert_eq!(schedule.timings().iter().next().unwrap().runs, 64 + 64 + 1);
}

#[test]
fn it_cannot_have_a_timer() {
    let text = panic_text(|| _ = Schedule::<World>::new().on_event::<Hit>(echo).every(FRAME));
    assert!(text.contains("`on_event(Hit)` have no timer"), "{text}");
}

#[test]
fn a_pause_between_an_event_and_its_reaction_only_delays_it() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let pause = |mut paused: ResMut<Paused>, score: Res<Score>| paused.0 = score.0 == 1;
    schedule.add(Phase::Simulation, (send_next, pause)).run_if(unpaused);
    schedule.on_event::<Hit>(log.hits()).run_if(unpaused);
    for _ in 0..20 {
        schedule.run(&mut world, FRAME);
        world.send(Hit(99));
    }
    schedule.run(&mut world, FRAME);
    assert_eq!(log.take(), []);
    *world.resource_mut() = Paused(false);
    schedule.run(&mut world, FRAME);
    assert_eq!(log.take(), [0, 1]);
}

#[test]
#[cfg_attr(miri, ignore = "it is long")]
fn a_chain_that_multiplies_panics_before_it_uses_up_the_memory() {
    registry! { struct World { capacity: 8, components: {}, events: { Hit } } }
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.on_event::<Hit>(|mut hits: EventsMut<Hit>| (0..33 * hits.iter().len()).for_each(|_| hits.send(Hit(0))));
    world.send(Hit(0));
    let text = catch(&mut || schedule.run(&mut world, FRAME)).0;
    assert!(text.contains("`Hit` grew to 1185921 events") && text.contains("`on_event`"), "{text}");
    schedule.run(&mut world, FRAME);
}

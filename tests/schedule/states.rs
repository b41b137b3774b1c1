//! `State`, and `#[tracked]` resources.

use crate::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Screen {
    Menu,
    Playing,
    Over,
}
use Screen::{Menu, Over, Playing};

#[derive(Clone, Debug, PartialEq)]
struct Rain(u32);

layer! {
    mod weather {
        memory: Inline,
        components: {},
        resources: { #[tracked] Rain: Rain(0), Night = State<bool>: State::new(false) },
    }
}

registry! {
    struct World {
        capacity: 8,
        memory: Inline,
        commands: 256,
        layers: [weather],
        components: { Pos: Dense },
        resources: { Mode = State<Screen>: State::new(Menu), #[tracked] Score: Score(0), #[tracked] #[transient] Paused: Paused(false) },
        events: { Hit: 8 },
    }
}

/// A schedule that writes down each entry and exit.
fn announcing(mut schedule: Schedule<World>, log: &Log<&'static str>) -> Schedule<World> {
    for (screen, enter, exit) in [(Over, "+over", "-over"), (Playing, "+play", "-play"), (Menu, "+menu", "-menu")] {
        schedule.on_enter(screen, log.note(enter));
        schedule.on_exit(screen, log.note(exit));
    }
    schedule
}

fn set(next: Screen) -> impl FnMut(ResMut<State<Screen>>) {
    move |mut screen| screen.set(next)
}

#[test]
fn the_first_state_is_entered_and_a_change_between_frames_is_made_before_frame_start() {
    let (mut world, log) = (World::new(), Log::new());
    let mut schedule = announcing(Schedule::new(), &log);
    schedule.add_local(Phase::FrameStart, log.note("start")).in_state(Playing);
    world.run(set(Playing));
    frames(2, &mut schedule, &mut world);
    assert_eq!(log.take(), ["+menu", "-menu", "+play", "start", "start"]);
}

#[test]
fn a_change_is_made_where_commands_are_next_applied() {
    struct Setter;
    for (is_ordered, expected) in
        [(false, ["old", "-menu", "+play", "new"].as_slice()), (true, &["-menu", "+play", "new"])]
    {
        let (mut world, log) = (World::new(), Log::new());
        let mut schedule = announcing(Schedule::new(), &log);
        schedule.add(Phase::Simulation, set(Playing)).label::<Setter>();
        let old = schedule.add_local(Phase::Simulation, log.note("old")).in_state(Menu);
        if is_ordered {
            old.after::<Setter>();
        }
        schedule.add_local(Phase::PreRender, log.note("new")).in_state(Playing);
        schedule.run(&mut world, FRAME);
        assert_eq!(log.take()[1..], *expected);
    }
}

#[test]
fn an_exclusive_system_does_not_run_after_the_change_that_is_made_just_before_it() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.add(Phase::Simulation, set(Over));
    schedule.add(Phase::Simulation, |_: &mut World| panic!("the menu is gone")).in_state(Menu);
    schedule.run(&mut world, FRAME);
}

#[test]
fn the_last_of_several_settings_counts_and_the_current_state_changes_nothing() {
    let (mut world, log) = (World::new(), Log::new());
    let mut schedule = announcing(Schedule::new(), &log);
    for settings in [[Menu, Menu], [Playing, Menu], [Playing, Over], [Over, Over]] {
        settings.into_iter().for_each(|next| world.run(set(next)));
        schedule.run(&mut world, FRAME);
    }
    assert_eq!(log.take(), ["+menu", "-menu", "+over"]);
}

#[test]
fn each_side_has_its_commands_applied_and_may_set_the_state_again() {
    let (mut world, log) = (World::new(), Log::new());
    let mut schedule = announcing(Schedule::new(), &log);
    schedule.on_enter(Menu, (set(Playing), |mut commands: Commands<World>| _ = commands.spawn((Pos(0),))));
    schedule.on_exit(Menu, |all: View<World, Entity>, mut commands: Commands<World>| {
        commands.destroy(all.single().unwrap())
    });
    schedule.on_enter(Playing, (set(Over), |all: View<World, Entity>| assert!(all.is_empty())));
    schedule.run(&mut world, Duration::ZERO);
    assert_eq!(log.take(), ["+menu", "-menu", "+play", "-play", "+over"]);
}

#[test]
fn states_that_keep_setting_each_other_panic_and_the_game_goes_on() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.on_enter(Menu, set(Playing));
    schedule.on_enter(Playing, set(Menu));
    schedule.add(Phase::Render, send_next);
    let text = catch(&mut || schedule.run(&mut world, FRAME)).0;
    assert!(text.contains("`Mode`") && text.contains("`on_enter`"), "{text}");
    schedule.run(&mut world, FRAME);
    assert_eq!(*world.resource::<Score>(), Score(1));
}

#[test]
fn a_restore_or_a_rebuilt_schedule_enters_nothing_again() {
    let (mut world, log) = (World::new(), Log::new());
    let mut schedule = announcing(Schedule::new(), &log);
    schedule.run(&mut world, Duration::ZERO);
    let in_menu = world.snapshot();
    world.run(set(Playing));
    let leaving = world.snapshot();
    schedule.run(&mut world, FRAME);
    log.take();

    world.restore(&in_menu);
    schedule.run(&mut world, FRAME);
    let mut rebuilt = announcing(Schedule::new(), &log);
    rebuilt.on_enter(Menu, || panic!("the menu was entered long ago"));
    rebuilt.run(&mut world, FRAME);
    assert!(log.take().is_empty());
    world.restore(&leaving);
    rebuilt.run(&mut world, FRAME);
    assert_eq!(log.take(), ["-menu", "+play"]);
}

#[test]
fn one_function_for_several_states_is_not_run_by_a_change_of_order() {
    let (mut world, log) = (World::new(), Log::new());
    for screens in [&[Menu, Playing][..], &[Playing, Menu], &[Menu], &[Over, Menu]] {
        let mut schedule = Schedule::new();
        for &screen in screens {
            schedule.on_enter(screen, log.note("enter"));
            schedule.on_exit(screen, log.note("exit"));
        }
        schedule.run(&mut world, FRAME);
    }
    assert_eq!(log.take(), ["enter"]);
}

#[test]
fn a_rebuilt_schedule_finishes_a_change_that_it_has_yet_to_follow() {
    let (mut world, log, copies) = (World::new(), Log::new(), Log::new());
    let (mut schedule, copy) = (Schedule::new(), copies.clone());
    schedule.on_exit(Menu, move |world: &mut World| copy.extend([world.clone()]));
    schedule = announcing(schedule, &log);
    schedule.run(&mut world, FRAME);
    world.run(set(Playing));
    let mut changed_outside = world.clone();
    changed_outside.end_frame(FRAME);
    schedule.run(&mut world, FRAME);
    log.take();

    for mut world in copies.take().into_iter().chain([changed_outside]) {
        announcing(Schedule::new(), &log).run(&mut world, FRAME);
    }
    assert_eq!(log.take(), ["-menu", "+play", "-menu", "+play"]);
}

#[test]
fn every_schedule_follows_a_change_that_one_of_them_makes() {
    for ui in [Schedule::named("ui"), Schedule::transient()] {
        let (mut world, mut game, log) = (World::new(), Schedule::new(), Log::new());
        let mut ui = announcing(ui, &log);
        game.add(Phase::Simulation, set(Playing));
        for _ in 0..2 {
            ui.run(&mut world, FRAME);
            game.run(&mut world, FRAME);
        }
        assert_eq!(log.take(), ["+menu", "-menu", "+play"]);
    }
}

#[test]
fn the_systems_of_a_state_hear_what_entering_it_sends_and_nothing_from_before() {
    for phase in [Phase::FrameStart, Phase::Fixed, Phase::Simulation] {
        let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
        schedule.set_step(FRAME);
        schedule.add_local(phase, log.hits()).in_state(Playing).run_if(unpaused);
        schedule.add_local(phase, log.hits()).in_state(Playing);
        schedule.add(Phase::Simulation, (send_next, set(Playing))).in_state(Menu);
        schedule.on_enter(Playing, send_next);
        frames(2, &mut schedule, &mut world);
        assert_eq!(log.take(), [1, 1], "{phase:?}");
    }
}

#[test]
fn a_layer_declares_and_uses_states_and_tracked_resources() {
    fn install<R: weather::Layer>(schedule: &mut Schedule<R>, log: &Log<&'static str>) {
        schedule.on_enter(true, |mut rain: ResMut<Rain>| rain.0 += 1);
        schedule.add_local(Phase::Render, log.note("wet")).in_state(true).run_if(|rain: Res<Rain>| rain.is_changed());
    }
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    install(&mut schedule, &log);
    for is_night in [false, true, true, false, true] {
        world.resource_mut::<State<bool>>().set(is_night);
        schedule.run(&mut world, FRAME);
    }
    assert_eq!((log.take().len(), Vec::from_iter(World::state_names())), (2, vec!["weather.Night", "Mode"]));
}

#[test]
fn a_tracked_resource_is_changed_once_for_each_system_but_the_writer() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let watch = |name| {
        let log = log.clone();
        move |score: Res<Score>| log.extend(score.is_changed().then_some(name))
    };
    let (own, whole) = (log.clone(), log.clone());
    let write = move |mut score: ResMut<Score>, hits: Events<Hit>| {
        own.extend(score.is_changed().then_some('w'));
        hits.iter().for_each(|hit| score.0 += hit.0);
    };
    let look = move |world: &mut World| whole.extend(world.run(|score: Res<Score>| score.is_changed()).then_some('x'));
    schedule.add_local(Phase::Simulation, (watch('<'), write, watch('>'), look));
    let seen = [0, 0, 1, 0, 0, 2].map(|deed| {
        match deed {
            1 => world.send(Hit(1)),
            2 => _ = world.resource_mut::<Score>(),
            _ => {}
        }
        schedule.run(&mut world, FRAME);
        String::from_iter(log.take())
    });
    assert_eq!(seen, ["<w>x", "", ">x", "<", "", "<w>x"]);
}

#[test]
fn a_restore_rewinds_a_resources_change_unless_the_resource_stays() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let seen = log.clone();
    let look = move |score: Res<Score>, paused: Res<Paused>| seen.extend([[score.is_changed(), paused.is_changed()]]);
    schedule.add_local(Phase::Render, look);
    schedule.run(&mut world, FRAME);
    let quiet = world.snapshot();
    frames(1, &mut schedule, &mut world);
    (*world.resource_mut(), *world.resource_mut()) = (Score(1), Paused(true));
    world.restore(&quiet);
    frames(2, &mut schedule, &mut world);
    assert_eq!(log.take()[2..], [[false, true], [false, false]]);
}

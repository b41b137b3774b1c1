//! The game plays by its rules, and the same way however it is run.

use std::sync::LazyLock;

use ecs_registry::Relations;
use ecs_registry::prelude::*;
use rules::{Gun, Health, Input, Player, Respawn, Screen, Steps, Tank, Wreck};
use space::{ChildOf, Pose, Vec2};
use tanks::{
    Client, Flash, STEP, Server, Sprite, frames, load_modded_units, load_units, presentation, simulation, skirmish,
    tournament,
};

const BOTS: u32 = 4;
const STEPS: u32 = if cfg!(debug_assertions) { 2_400 } else { 10_000 };

fn play(world: &mut Server, steps: u32, per_second: u32) {
    let mut schedule = simulation();
    frames(steps, per_second).for_each(|dt| schedule.run(world, dt));
}

fn played(per_second: u32) -> Server {
    let mut world = skirmish(BOTS);
    play(&mut world, STEPS, per_second);
    world
}

static OUTCOME: LazyLock<u64> = LazyLock::new(|| {
    let world = played(60);
    assert_eq!(world.resource::<Steps>().0, u64::from(STEPS));
    assert!(world.view::<&Player>().iter().all(|player| player.kills > 0 && player.deaths > 0));
    world.checksum()
});

#[test]
fn the_frame_rate_changes_nothing() {
    assert_eq!([played(30).checksum(), played(144).checksum()], [*OUTCOME; 2]);
}

#[test]
fn threads_change_nothing_at_any_frame_rate() {
    for per_second in [30, 60, 144] {
        let (mut world, mut schedule) = (skirmish::<Server>(BOTS), simulation());
        frames(STEPS, per_second).for_each(|dt| schedule.par_run(&mut world, dt));
        assert_eq!(world.checksum(), *OUTCOME, "at {per_second} frames a second");
    }
}

#[test]
fn a_save_in_the_middle_of_a_step_changes_nothing() {
    let mut world = skirmish::<Server>(BOTS);
    play(&mut world, STEPS / 2, 144);
    simulation().run(&mut world, STEP / 4);

    let mut loaded: Server = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
    load_units(&mut loaded).unwrap();
    simulation().run(&mut loaded, STEP * 3 / 4);
    play(&mut loaded, STEPS / 2 - 1, 30);
    assert_eq!(loaded.checksum(), *OUTCOME);
}

#[test]
fn a_client_plays_the_same_game_whatever_it_shows() {
    let (mut world, mut schedule, mut show) = (skirmish::<Client>(BOTS), simulation(), presentation());
    let mut flashes = 0;
    for dt in frames(STEPS, 30) {
        schedule.run(&mut world, dt);
        show.run(&mut world, dt);
        flashes += world.count::<Flash>();
    }
    assert!(flashes > 0 && world.count::<Sprite>() > 0);
    assert_eq!(world.checksum(), *OUTCOME);
}

/// The fixture was written without the feature `odometer` of `physics`, and these tests are built with it.
#[test]
fn a_save_from_before_a_private_component_loads_and_plays_on() {
    let older = include_str!("before-odometer.json");
    assert!(older.contains("physics.Body") && !older.contains("Odometer"));
    let odometers = |world: &Server| world.stats().iter().find(|row| row.name == "physics.Odometer").unwrap().count;

    let mut world: Server = serde_json::from_str(older).unwrap();
    assert_eq!((world.count::<Player>(), odometers(&world)), (2, 0));
    play(&mut world, 1, 60);
    assert_eq!(odometers(&world), 2);
}

/// Two players who stand still, the first with its gun on the second.
fn duel() -> (Server, [Entity; 2], [Entity; 2]) {
    let mut world = skirmish::<Server>(0);
    let players = [(); 2].map(|()| rules::join(&mut world));
    play(&mut world, 1, 60);
    let tanks = players.map(|player| rules::tank_of(&world, player).unwrap());
    for (tank, x) in tanks.into_iter().zip([0.0, 10.0]) {
        world.add(tank, Pose { position: Vec2(x, 0.0), facing: Vec2::AHEAD });
    }
    (world, players, tanks)
}

#[test]
fn a_tank_pushes_another_and_carries_its_turret_to_the_wall() {
    let (mut world, [player, _], [tank, other]) = duel();
    world.add(player, Input { throttle: 1, ..Input::default() });
    play(&mut world, 1000, 60);
    let turret = world.sources::<ChildOf>(tank).next().unwrap();
    let [tank, other, turret] = [tank, other, turret].map(|entity| world.get::<Pose>(entity).unwrap().position.0);
    assert_eq!((other, turret), (46.5, tank - 0.25));
    assert!((43.0..44.0).contains(&tank), "{tank}");
}

#[test]
fn four_hits_leave_a_wreck_and_the_loser_respawns() {
    let (mut world, [winner, loser], [_, target]) = duel();
    world.add(winner, Input { fire: true, ..Input::default() });
    play(&mut world, 160, 60);
    assert_eq!(world.get::<Health>(target), Some(&Health(25)));

    play(&mut world, 45, 60);
    let wreck = world.view::<Entity>().with::<Wreck>().single().unwrap();
    assert_eq!((world.contains(target), world.count::<Gun>(), world.sources::<ChildOf>(wreck).count()), (false, 1, 1));
    assert_eq!(
        [winner, loser].map(|player| world.get::<Player>(player).map(|it| (it.kills, it.deaths))),
        [Some((1, 0)), Some((0, 1))]
    );

    let Respawn(wait) = *world.get(loser).unwrap();
    play(&mut world, wait, 60);
    assert_eq!(world.get::<Health>(rules::tank_of(&world, loser).unwrap()), Some(&Health(100)));
}

#[test]
fn the_mod_reaches_the_guns_that_are_on_the_field() {
    let (mut world, _, [tank, _]) = duel();
    play(&mut world, 5, 60);
    let turret = world.sources::<ChildOf>(tank).next().unwrap();
    assert_eq!(world.get(turret), Some(&Gun { reload: 45, ready_in: 40 }));
    load_modded_units(&mut world).unwrap();
    assert_eq!(world.get(turret), Some(&Gun { reload: 30, ready_in: 40 }));
}

fn screen(world: &Server) -> Screen {
    world.resource::<State<Screen>>().get()
}

#[test]
fn pauses_change_nothing() {
    let (mut world, mut schedule) = (skirmish::<Server>(BOTS), simulation());
    for (frame, dt) in frames(STEPS, 60).enumerate() {
        if frame % 7 == 0 {
            world.run(rules::press_button);
            schedule.run(&mut world, STEP * (frame as u32 % 11) / 4);
            assert_eq!(screen(&world), Screen::Paused);
            world.run(rules::press_button);
        }
        schedule.run(&mut world, dt);
    }
    assert_eq!(world.checksum(), *OUTCOME);
}

#[test]
fn a_match_goes_from_the_menu_to_its_end_and_back() {
    let mut world = tournament::<Server>(BOTS, 2);
    let kills = |world: &Server| world.view::<&Player>().iter().map(|player| player.kills).max();
    for _ in 0..2 {
        play(&mut world, 10, 60);
        assert_eq!((screen(&world), world.len()), (Screen::Menu, BOTS as usize));

        world.run(rules::press_button);
        play(&mut world, 1, 50);
        assert_eq!((screen(&world), world.count::<Tank>(), kills(&world)), (Screen::Playing, BOTS as usize, Some(0)));

        play(&mut world, 5_000, 30);
        assert_eq!((screen(&world), kills(&world)), (Screen::GameOver, Some(2)));
        assert!(world.run(tanks::banner::<Server>).ends_with("wins"));
        world.run(rules::press_button);
    }
}

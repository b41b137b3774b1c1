//! A loaded game goes on exactly as the saved one would have.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use ecs_files::{Format, from_bytes, to_bytes};
use ecs_registry::prelude::*;
use fastrand::Rng;

use super::FORMATS;
use super::busy::*;

fn loaded(bytes: &[u8]) -> World {
    let mut world = World::new();
    from_bytes(&mut world, bytes, LoadOptions::default()).unwrap();
    world
}

fn text(world: &World) -> String {
    String::from_utf8(to_bytes(world, Format::Ron).unwrap()).unwrap()
}

/// Plays a frame that a seed chooses, and returns what the systems saw.
fn frame(world: &mut World, schedule: &mut Schedule<World>, seed: u64) -> Vec<(char, u64)> {
    let mut rng = Rng::with_seed(seed);
    (0..rng.u8(..4)).for_each(|_| act(world, rng.u8(..), rng.u8(..)));
    schedule.run(world, Duration::from_millis(rng.u64(..25)));
    std::mem::take(&mut world.resource_mut::<Seen>().0)
}

#[test]
fn saving_and_loading_at_random_points_changes_nothing() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let [(mut unbroken, mut its_schedule), (mut world, mut own)] = [(); 2].map(|()| (World::new(), schedule()));
        for turn in 0..60 {
            let (action, amount, frame_seed) = (rng.u8(..), rng.u8(..), rng.u64(..));
            [&mut unbroken, &mut world].into_iter().for_each(|world| act(world, action, amount));
            if rng.u8(..4) == 0 {
                let save = to_bytes(&world, rng.choice(FORMATS).unwrap()).unwrap();
                if rng.bool() {
                    (world, own) = (loaded(&save), schedule());
                } else {
                    frame(&mut world, &mut own, rng.u64(..));
                    from_bytes(&mut world, &save, LoadOptions::default()).unwrap();
                }
            }
            let expected = frame(&mut unbroken, &mut its_schedule, frame_seed);
            assert_eq!(frame(&mut world, &mut own, frame_seed), expected, "seed {seed}, turn {turn}");
        }
        assert_eq!(text(&world), text(&unbroken), "seed {seed}");
    }
}

#[test]
fn a_save_made_in_any_phase_goes_on_as_a_snapshot_made_there() {
    for phase in [Phase::FrameStart, Phase::Fixed, Phase::Simulation, Phase::Render, Phase::FrameEnd] {
        let copies = Rc::new(RefCell::new(Vec::new()));
        let saving = || {
            let (mut schedule, copies) = (schedule(), copies.clone());
            let copy =
                move |world: &World| copies.borrow_mut().push((world.snapshot(), to_bytes(world, Format::Binary)));
            schedule.add_local(phase, copy).every(5 * STEP);
            schedule
        };
        let (mut world, mut schedule) = (World::new(), saving());
        (0..80).for_each(|seed| drop(frame(&mut world, &mut schedule, seed)));
        let copies = copies.take();
        assert!(copies.len() > 5);
        for (snapshot, save) in copies {
            world.restore(&snapshot);
            let (mut copy, mut rebuilt) = (loaded(&save.unwrap()), saving());
            for seed in 0..10 {
                assert_eq!(frame(&mut copy, &mut rebuilt, seed), frame(&mut world, &mut schedule, seed), "{phase:?}");
            }
        }
    }
}

/// Ends the pause of [`played`], and returns what the systems then see.
fn resumed(mut world: World, mut schedule: Schedule<World>) -> Vec<(char, u64)> {
    act(&mut world, 6, 0);
    act(&mut world, 3, 1);
    (0..4).for_each(|_| schedule.run(&mut world, STEP));
    world.resource::<Seen>().0.clone()
}

fn of_kind(seen: &[(char, u64)], kind: char) -> Vec<u64> {
    seen.iter().filter(|note| note.0 == kind).map(|note| note.1).collect()
}

/// Every later release must open these. Never change them.
#[test]
fn each_fixture_of_format_3_goes_on_as_the_game_that_wrote_it() {
    let fixture = |extension: &str| {
        std::fs::read(format!("{}/../tests/saves/fixtures/format-3.{extension}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let files = ["save", "json", "ron"].map(|extension| loaded(&fixture(extension)));
    for world in files.into_iter().chain([postcard::from_bytes(&fixture("postcard")).unwrap()]) {
        assert_eq!(world, played());
        let seen = resumed(world, schedule());
        assert_eq!(seen, resumed(played(), schedule()));
        assert!(of_kind(&seen, 'e').contains(&100) && of_kind(&seen, 'r') == [1 << 32], "{seen:?}");
    }
}

#[test]
fn a_renamed_system_starts_as_in_its_first_run_and_the_others_go_on() {
    let (save, usual) = (text(&played()), resumed(played(), schedule()));
    let seen = resumed(loaded(save.replace("::welcome", "::greet").as_bytes()), schedule());
    assert_eq!((of_kind(&usual, 'a').len(), of_kind(&seen, 'a').len()), (1, 4));
    "ercs".chars().for_each(|kind| assert_eq!(of_kind(&seen, kind), of_kind(&usual, kind)));
}

#[test]
fn a_system_that_has_moved_to_another_module_or_crate_goes_on() {
    let save = text(&played());
    let moved = save.replace("files::saves::busy::", "game::rules::");
    assert_ne!(moved, save);
    assert_eq!(resumed(loaded(moved.as_bytes()), schedule()), resumed(played(), schedule()));
}

#[test]
fn a_value_that_is_added_to_the_text_by_hand_is_new_and_one_that_is_removed_is_not_missed() {
    let mut save: serde_json::Value = serde_json::from_slice(&to_bytes(&played(), Format::Json).unwrap()).unwrap();
    save["entities"].as_array_mut().unwrap().push("9v1".into());
    let column = save["components"]["Health"].as_object_mut().unwrap();
    assert!(column.insert("9v1".into(), 4.into()).is_none() && column.remove("2v1").is_some());
    let seen = resumed(loaded(save.to_string().as_bytes()), schedule());
    assert_eq!(of_kind(&seen, 'a'), ["0v2", "9v1"].map(|text| text.parse::<Entity>().unwrap().to_bits()));
}

#[test]
fn the_parts_of_a_text_may_come_in_any_order() {
    let save: serde_json::Value = serde_json::from_slice(&to_bytes(&played(), Format::Json).unwrap()).unwrap();
    let mut parts: Vec<_> = save.as_object().unwrap().iter().map(|(key, value)| format!("{key:?}: {value}")).collect();
    for seed in 0..20 {
        Rng::with_seed(seed).shuffle(&mut parts);
        assert_eq!(text(&loaded(format!("{{{}}}", parts.join(",")).as_bytes())), text(&played()));
    }
}

#[test]
fn a_running_game_inside_another_comes_back() {
    registry! { struct Outer { capacity: 1, components: { Pocket = Box<World>: Dense } } }
    let (mut outer, mut copy) = (Outer::new(), Outer::new());
    let pocket = outer.spawn((Box::new(played()),));
    for format in FORMATS {
        from_bytes(&mut copy, &to_bytes(&outer, format).unwrap(), LoadOptions::default()).unwrap();
        assert_eq!(resumed(*copy.remove_pocket(pocket).unwrap(), schedule()), resumed(played(), schedule()));
    }
}

#[test]
fn a_schedule_may_have_a_name_that_older_formats_gave_a_meaning() {
    let save = text(&played()).replace("\"busy\"", "\"busy (dropped steps)\"");
    assert_eq!(text(&loaded(save.as_bytes())), save);
}

#[test]
fn an_event_that_would_not_come_back_is_refused_by_name() {
    registry! { struct Arena { capacity: 1, components: {}, events: { Push = Option<f32>, #[transient] Sound = fn() } } }
    let mut arena = Arena::new();
    arena.send::<fn()>(|| {});
    assert!(to_bytes(&arena, Format::Json).is_ok());
    arena.send(Some(f32::NAN));
    super::assert_fails(to_bytes(&arena, Format::Json), ecs_files::ErrorKind::Unsaveable, &["`Push`"]);
}

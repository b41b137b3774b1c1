//! Files and folders as they come, change and go.

use std::time::{Duration, SystemTime};

use ecs_files::ErrorKind;

use super::*;

fn max(game: &Game) -> u32 {
    root(&game.world, "tank").get::<Health>().unwrap().max
}

#[test]
fn a_folder_is_read_in_order_of_name_and_what_is_no_prefab_file_is_passed_over() {
    let mut game = Game::new(TANKS);
    fs::create_dir(game.path("mods/c")).unwrap();
    for (name, text, expected) in [
        ("mods/b.json", r#"{ "tank": { "Health": { "max": 2 } } }"#, 2),
        ("mods/a.toml", "tank.Health.max = 1", 2),
        ("mods/c/a.ron", r#"{ "tank": { "Health": (max: 3) } }"#, 3),
        ("mods/d.toml", "", 3),
    ] {
        assert_eq!((game.write(name, text).unwrap(), max(&game)), (true, expected), "{name}");
    }
    for name in ["mods/README.md", "mods/.z.toml", "mods/z.toml~", "mods/z.toml.swp"] {
        assert!(!game.write(name, "not a prefab").unwrap());
    }
    fs::remove_dir_all(game.path("mods/c")).unwrap();
    assert_eq!((game.reload().unwrap(), max(&game)), (true, 2));
}

#[test]
fn a_file_that_is_listed_twice_is_read_once() {
    let mut game = Game::new("a.children = [{}]");
    let paths = [game.path("units.toml"), game.path(".")];
    PrefabFiles::open(&mut game.world, paths).unwrap();
    assert_eq!(game.world.resource::<Prefabs<World>>()["a"].entity_count(), 2);
}

#[test]
fn each_edit_is_seen_however_soon_and_small_and_a_touch_is_none() {
    let mut game = Game::new(TANKS);
    for new in 10..60 {
        game.edit(&TANKS.replace("max = 60", &format!("max = {new}")));
        assert_eq!((max(&game), game.reload().unwrap()), (new, false));
    }
    let file = fs::File::options().write(true).open(game.path("units.toml")).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    assert!(!game.reload().unwrap());
    game.edit(TANKS);
}

#[test]
fn a_file_that_is_half_written_deleted_or_wrong_gives_one_error_and_the_next_good_one_is_taken() {
    let mut game = Game::new(TANKS);
    let (tank, path) = (game.spawn("tank"), game.path("units.toml"));
    let wrong = TANKS.replace("max = 60", "max = 1").replace("\"@turret\"]", "\"@turret\", \"Gun\"]");
    let versions: [Option<&[u8]>; 5] =
        [Some(b""), Some(&TANKS.as_bytes()[..30]), None, Some(wrong.as_bytes()), Some(b"# \xff\n")];
    for (bytes, new) in versions.into_iter().zip(70..) {
        let (before, prefabs) = (game.world.checksum(), game.world.resource::<Prefabs<World>>().clone());
        bytes.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
        let error = game.reload().unwrap_err();
        assert_eq!((error.path(), error.line().is_some()), (Some(&*path), bytes.is_some()), "{error}");
        assert_eq!([game.reload().unwrap(), game.reload().unwrap()], [false; 2]);
        assert_eq!((game.world.checksum(), game.world.resource()), (before, &prefabs));

        game.edit(&TANKS.replace("max = 60", &format!("max = {new}")));
        assert_eq!(game.world.get::<Health>(tank).unwrap().max, new);
    }
}

#[test]
fn deleting_a_file_that_defines_a_prefab_from_a_folder_is_an_error_once() {
    let mut game = Game::new(TANKS);
    game.write("mods/jeep.toml", "[jeep]").unwrap();
    fs::rename(game.path("mods/jeep.toml"), game.path("mods/cars.toml")).unwrap();
    assert!(game.reload().unwrap());
    fs::remove_file(game.path("mods/cars.toml")).unwrap();
    assert_mentions(game.reload().unwrap_err(), &["cars.toml", "`jeep`"]);
    assert!(!game.reload().unwrap() && game.world.resource::<Prefabs<World>>().get("jeep").is_some());
    game.edit("[tank]");
    assert_eq!(game.world.resource::<Prefabs<World>>().iter().len(), 1);
}

#[test]
fn a_missing_path_is_an_error_and_utf_16_with_windows_line_ends_opens() {
    let mut game = Game::new(TANKS);
    let (missing, before) = (game.path("mdos"), game.world.resource::<Prefabs<World>>().clone());
    let error = PrefabFiles::open(&mut game.world, [&missing]).unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::Io(std::io::ErrorKind::NotFound), Some(&*missing)));

    let text = format!("\u{feff}{}", TANKS.replace('\n', "\r\n"));
    fs::write(game.path("units.toml"), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    assert_eq!((game.reload().unwrap(), game.world.resource()), (true, &before));
}

#[test]
fn deleting_the_file_that_defines_a_prefab_does_not_leave_it_with_only_its_patch() {
    let mut game = Game::new("");
    game.write("mods/a.toml", "jeep = { Loot = 1, children = [{}] }").unwrap();
    game.write("mods/b.toml", "jeep.Armed = true").unwrap();
    game.spawn("jeep");
    let before = game.world.checksum();
    fs::remove_file(game.path("mods/a.toml")).unwrap();
    assert_mentions(game.reload().unwrap_err(), &["a.toml", "`jeep`"]);
    assert_eq!(game.world.checksum(), before);
}

#[test]
fn an_emptied_file_is_not_taken_because_another_is_saved() {
    let mut game = Game::new(TANKS);
    for (name, text) in [("units.toml", ""), ("mods/a.toml", "[jeep]")] {
        assert_mentions(game.write(name, text).unwrap_err(), &["units.toml:1: ", "empty"]);
    }
    game.edit("# nothing");
    assert_eq!(game.world.resource::<Prefabs<World>>().iter().len(), 1);
}

#[test]
fn a_version_counts_as_taken_though_a_hook_panicked() {
    let mut game = Game::new(TANKS);
    game.spawn("tank");
    let jam = || game.write("mods/a.toml", "tank.Gun = [255, 1]\n[jeep]");
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(jam)).is_err());
    fs::remove_file(game.path("mods/a.toml")).unwrap();
    assert_mentions(game.reload().unwrap_err(), &["a.toml", "`jeep`"]);
}

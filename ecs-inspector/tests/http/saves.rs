//! Downloading a save and loading one.

use ecs_registry::Relations;
use ecs_registry::prelude::*;
use serde_json::json;

use crate::game::*;
use crate::odd::{Even, Odd};

fn save(game: &mut Game, format: &str) -> String {
    game.ask(json!({ "op": "save", "format": format })).as_str().unwrap().into()
}

#[test]
fn a_download_is_the_games_own_save_and_loads_again() {
    let mut game = Game::paused();
    let [tank, turret] = [(); 2].map(|()| game.world.spawn((Name("Ada".into()), Order::Wait)));
    game.world.link::<ChildOf>(turret, tank);
    let checksum = game.world.checksum();

    let (ron, json) = (save(&mut game, "ron"), save(&mut game, "json"));
    assert_eq!(ron::from_str::<World>(&ron).unwrap().checksum(), checksum);
    assert_eq!(serde_json::from_str::<World>(&json).unwrap().checksum(), checksum);
    for text in [ron, format!("\u{feff}{json}")] {
        game.world.clear();
        assert_eq!(game.post("/api/load", &text).json(), json!({ "version": 2, "missing": [] }));
        assert_eq!(game.world.checksum(), checksum);
    }
}

#[test]
fn ron_holds_what_json_cannot_and_json_says_so() {
    let mut game = Game::paused();
    game.world.spawn((Extremes { big: u64::MAX, huge: i128::MIN, nan: f32::NAN, far: f64::INFINITY, small: 0 },));
    game.refuses(json!({ "op": "save", "format": "json" }), "Extremes");

    game.world.resource_mut::<Prices>().0.insert((1, 2), 3);
    let (checksum, text) = (game.world.checksum(), save(&mut game, "ron"));
    game.world.clear();
    assert_eq!(game.post("/api/load", &text).status, 200);
    assert_eq!(game.world.checksum(), checksum);
}

#[test]
fn a_save_from_the_end_of_time_does_not_panic_the_schedule() {
    let mut game = Game::paused();
    let longest = json!({ "secs": u64::MAX, "nanos": 999_999_999 });
    let save = json!({ "format": 1, "schedules": { "main": longest }, "dt": longest });
    assert_eq!(game.post("/api/load", &save.to_string()).status, 200);
    game.steps(2);
    assert_eq!(game.ticks(), 2);
}

#[test]
fn a_damaged_save_names_the_cause_and_changes_nothing() {
    let mut game = Game::paused();
    game.world.spawn((Fuse(9),));
    let texts = ["ron", "json"].map(|format| save(&mut game, format));
    game.world.create();
    for text in texts {
        game.refuses_at("/api/load", &text[..text.len() / 2], "cut short");
        game.refuses_at("/api/load", &format!("{text} and more"), "trailing");
        game.refuses_at("/api/load", &text.replace("Fuse", "Hose"), "unknown name `Hose`; the names are");
        game.refuses_at("/api/load", &text.replacen("0v1", "5v1", 1), "is dead");
    }
    let newer = game.post("/api/load", "(format: 1, version: 3)").json();
    assert!(newer["error"].as_str().unwrap().ends_with("this game's version 2"), "{newer}");
    game.refuses_at("/api/load", "", "empty");
    game.refuses_at("/api/load", "Dear diary", "not a save");
    game.refuses_at("/api/load", &"[".repeat(100_000), "not a save");
}

#[test]
fn a_download_that_would_not_load_is_refused() {
    let mut game = Game::of(Odd::new());
    game.world.spawn((Even(3),));
    for format in ["ron", "json", "binary"] {
        game.refuses(json!({ "op": "save", "format": format }), "Even");
    }
}

//! Pausing, stepping, going back, and comparing frames.

use ecs_registry::prelude::*;
use serde_json::{Value, json};

use crate::game::*;
use crate::odd::{Brittle, Odd};

fn history<R: ecs_registry::Saveable + ecs_registry::Loadable>(game: &mut Game<R>) -> Value {
    game.ask(json!({ "op": "status" }))["history"].take()
}

fn rewind(frame: u64) -> Value {
    json!({ "op": "rewind", "frame": frame })
}

#[test]
fn a_step_runs_exactly_one_frame() {
    let mut game = Game::paused();
    let start = game.ticks();
    game.steps(3);
    assert!(!game.turn());
    assert_eq!(game.ticks(), start + 3);
    assert_eq!(game.ask(json!({ "op": "status" }))["frame"], start + 3);
    game.ask(json!({ "op": "resume" }));
    assert!(game.turn());
}

#[test]
fn later_frames_are_kept_until_the_game_runs_or_is_edited() {
    let mut game = Game::paused();
    let start = game.ticks();
    game.steps(5);
    for frame in [start + 1, start + 5, start + 3] {
        game.ask(rewind(frame));
        assert_eq!((game.ticks(), &history(&mut game)["frames"][1]), (frame, &json!(start + 5)));
    }
    game.steps(1);
    game.refuses(rewind(start + 5), &format!("frame {} is not kept", start + 5));

    game.ask(rewind(start + 2));
    game.ask(json!({ "op": "create" }));
    assert_eq!(history(&mut game)["frames"][1], start + 2);
    game.ask(rewind(start));
    assert!(game.world.is_empty());
    game.ask(rewind(start + 2));
    assert_eq!(game.world.len(), 1);
}

#[test]
fn what_the_game_changed_in_a_pause_outlasts_going_back_and_forth() {
    let mut game = Game::paused();
    game.steps(1);
    let frame = game.ticks();
    let late = game.world.create();
    game.ask(rewind(frame - 1));
    assert!(!game.world.contains(late));
    game.ask(rewind(frame));
    assert!(game.world.contains(late));
}

#[test]
fn changes_between_two_frames_are_listed_and_searched() {
    let mut game = Game::paused();
    let from = game.ticks();
    let entity = game.world.spawn((Fuse(3),));
    game.steps(2);

    let changes = |game: &mut Game, search| {
        let window = json!({ "first": 0, "rows": 10 });
        game.ask(json!({ "op": "changes", "from": from, "to": from + 2, "search": search, "window": window }))["rows"]
            .take()
    };
    let ticks = json!({ "entity": null, "name": "Ticks", "before": from.to_string(), "after": (from + 2).to_string() });
    let spawned = json!({ "entity": entity, "name": "", "before": null, "after": "{Fuse: 3}" });
    assert_eq!(changes(&mut game, ""), json!([ticks, spawned]));
    assert_eq!(changes(&mut game, "tick"), json!([ticks]));
    assert_eq!(changes(&mut game, "0v1"), json!([spawned]));

    game.ask(json!({ "op": "destroy", "entity": entity }));
    assert_eq!(changes(&mut game, ""), json!([ticks]));
}

#[test]
fn the_history_counts_what_values_own_and_stays_within_its_limit() {
    const LIMIT: u64 = 4 << 20;
    let mut game = Game::paused();
    game.inspector.set_memory_limit(LIMIT as usize);
    // A mebibyte of the smallest numbers.
    game.world.resource_mut::<Tiles>().0 = vec![0; 1 << 17];
    game.steps(6);
    let kept = history(&mut game);
    assert_eq!(kept["frames"], json!([game.ticks() - 2, game.ticks()]));
    assert!(kept["bytes"].as_u64().unwrap() <= LIMIT);

    game.inspector.set_memory_limit(1 << 20);
    game.steps(1);
    game.refuses(rewind(game.ticks()), "raise it with `set_memory_limit`");
}

#[test]
fn recording_can_be_turned_off() {
    let mut game = Game::paused();
    game.ask(json!({ "op": "record", "on": false }));
    game.steps(1);
    game.refuses(rewind(game.ticks()), "turn recording on");
    assert_eq!(history(&mut game)["bytes"], 0);
    game.ask(json!({ "op": "record", "on": true }));
    game.ask(rewind(game.ticks()));
}

#[test]
fn a_registry_that_cannot_be_restored_has_all_but_rewinding() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Unique(u8);
    registry! { struct Plain { capacity: 8, memory: Inline, components: { Unique: Dense } } }

    let mut game = Game::of(Plain::new());
    let entity = game.world.create();
    game.ask(json!({ "op": "add", "entity": entity, "name": "Unique", "text": "(4)" }));
    assert_eq!(game.world.get::<Unique>(entity).unwrap().0, 4);
    game.refuses(rewind(0), "cannot be restored");
    game.refuses(json!({ "op": "duplicate", "entity": entity }), "neither `Clone` nor");
}

#[test]
fn a_registry_that_might_overflow_the_stack_is_not_copied() {
    registry! { struct Large { capacity: 8192, memory: Inline, components: { Wide = u64: Dense } } }
    let mut game = Game::of(Large::new());
    game.refuses(rewind(0), "use `memory: Heap`");
    game.refuses(json!({ "op": "save", "format": "binary" }), "use `memory: Heap`");
    game.refuses_at("/api/load", "(format: 1)", "use `memory: Heap`");
}

#[test]
fn a_clone_that_panics_stops_only_the_history() {
    let mut game = Game::of(Odd::new());
    game.world.spawn((Brittle,));
    assert!(history(&mut game)["obstacle"].as_str().unwrap().contains("do not copy"));
    assert!(game.turn());
}

#[test]
fn a_rewind_takes_the_figures_back_and_dropped_frames_do_not_count() {
    let mut game = Game::paused();
    let figures = |game: &mut Game| {
        [game.ask(json!({ "op": "systems", "selected": null })), game.ask(json!({ "op": "storages" }))["queues"].take()]
    };
    game.steps(2);
    let (frame, before) = (game.ticks(), figures(&mut game));
    game.world.send(Ticked);
    game.steps(3);
    game.ask(rewind(frame));
    assert_eq!(figures(&mut game), before);

    game.steps(1);
    let [systems, queues] = figures(&mut game);
    assert_eq!(column(&systems["frames"], "number"), json!([frame - 1, frame, frame + 1]));
    assert_eq!((&systems["systems"][0]["runs"], &queues[0]["peak"]), (&json!(frame + 1), &json!(1)));
}

#[test]
fn a_load_starts_the_figures_over_and_the_frames_before_it_keep_theirs() {
    let mut game = Game::paused();
    let systems = |game: &mut Game| game.ask(json!({ "op": "systems", "selected": null }));
    game.steps(2);
    let (frame, before) = (game.ticks(), systems(&mut game));
    let save = game.ask(json!({ "op": "save", "format": "ron" }));
    game.steps(1);
    assert_eq!(game.post("/api/load", save.as_str().unwrap()).status, 200);
    game.steps(1);
    assert_eq!(column(&systems(&mut game)["frames"], "number"), json!([frame + 2]));
    game.ask(rewind(frame));
    assert_eq!(systems(&mut game), before);
}

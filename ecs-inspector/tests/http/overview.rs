//! Storages, queues, advice and systems.

use ecs_registry::prelude::*;
use serde_json::json;

use crate::game::*;

#[test]
fn storages_show_their_fill_and_which_slots_they_hold() {
    let mut game = Game::paused();
    let all: Vec<_> = (0..8).map(|_| game.world.spawn((Fuse(1),))).collect();
    game.world.add(all[5], Crown);
    game.world.destroy(all[2]);

    let storages = game.ask(json!({ "op": "storages" }));
    let crown = &storages["components"][1];
    assert_eq!([&crown["strategy"], &crown["count"], &crown["limit"]], [&json!("Sparse<1>"), &json!(1), &json!(1)]);
    assert_eq!(crown["bytes"], game.world.stats().iter().nth(1).unwrap().bytes);
    assert_eq!(crown["strip"].as_array().unwrap()[4..7], [0, 1, 0]);

    let slots = game.ask(json!({ "op": "slots", "component": "Crown", "start": 2, "width": 2, "cells": 4 }));
    assert_eq!([&slots["alive"], &slots["having"]], [&json!([1, 2, 2, 0]), &json!([0, 1, 0, 0])]);
}

#[test]
fn a_queue_shows_what_the_last_frame_put_in_it() {
    let mut game = Game::paused();
    game.world.send(Ticked);
    game.steps(2);
    let queues = game.ask(json!({ "op": "storages" }))["queues"].take();
    assert_eq!(queues, json!([{ "name": "Ticked", "last": 1, "peak": 2, "limit": 8 }]));
}

#[test]
fn advice_comes_with_its_feature() {
    let mut game = Game::paused();
    game.world.spawn((Crown,));
    let advice = game.ask(json!({ "op": "advice" }));
    assert_eq!(advice["rows"][1]["warning"].is_string(), cfg!(feature = "profile"));
}

#[test]
fn systems_come_in_running_order_and_count_only_in_the_frames_that_ran_them() {
    fn nap() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    let mut game = Game::paused();
    game.schedule.add(Phase::FrameStart, nap).every(std::time::Duration::from_millis(32));
    game.steps(4);

    let systems = game.ask(json!({ "op": "systems", "selected": 0 }));
    assert_eq!(column(&systems["systems"], "name"), json!(["nap", "tick", "draw"]));
    assert_eq!(column(&systems["systems"], "phase"), json!(["FrameStart", "Simulation", "Render"]));
    let naps = column(&systems["frames"], "parts");
    let napped = naps.as_array().unwrap().iter().filter(|parts| parts[0].as_u64().unwrap() > 0).count();
    assert_eq!((naps.as_array().unwrap().len(), napped), (4, 2));
}

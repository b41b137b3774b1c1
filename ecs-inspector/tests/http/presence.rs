//! Pages that are slow or gone, and games that are.

use std::thread;
use std::time::{Duration, Instant};

use ecs_inspector::Inspector;
use ecs_registry::prelude::*;
use serde_json::json;

use crate::client::Client;
use crate::game::{Game, Tiles};

#[test]
fn frames_go_on_while_a_page_neither_finishes_asking_nor_reads() {
    let mut game = Game::running();
    game.inspector.set_memory_limit(0);
    // An answer larger than a socket's buffers.
    game.world.resource_mut::<Tiles>().0 = vec![u64::MAX; 400_000];
    let request = game.client.post("/api", r#"{ "op": "save", "format": "json" }"#);
    let _stuck = [&request[..20], &request[..request.len() - 5], &request].map(|part| game.client.begin(part));
    drop(game.client.begin(&request));

    assert!((0..200).all(|_| game.turn()));
    assert_eq!(game.ask(json!({ "op": "status" }))["paused"], false);
}

#[test]
fn a_pause_lasts_while_a_page_is_open_and_no_longer() {
    let mut game = Game::running();
    let page = game.client.begin(&game.client.post("/api/presence", ""));
    game.ask(json!({ "op": "pause" }));

    // Past the three seconds for which a request counts as a page.
    let (started, mut turns) = (Instant::now(), 0);
    while started.elapsed() < Duration::from_secs(4) {
        assert!(!game.turn());
        turns += 1;
    }
    assert!(turns <= 4000 / 16 + 1, "the paused loop spun {turns} times");

    drop(page);
    assert!((0..5000).any(|_| game.turn()));
    let frame = game.ticks();
    assert!(game.ask(json!({ "op": "status" }))["history"]["frames"][0].as_u64().unwrap() >= frame);
}

#[test]
fn a_request_that_no_frame_took_in_time_is_never_carried_out() {
    let mut game = Game::running();
    let response = game.client.send(&game.client.post("/api", r#"{ "op": "create" }"#));
    assert!(response.status == 503 && response.body.contains("nothing was changed"));
    assert_eq!(game.ask(json!({ "op": "status" }))["entities"], 0);
}

#[test]
fn an_inspector_can_move_to_the_games_thread() {
    let inspector = Inspector::start(0).unwrap();
    let playing = thread::spawn(move || {
        let mut game = Game { client: Client::new(inspector.url()), inspector, ..Game::running() };
        game.ask(json!({ "op": "create" }));
        game.world.len()
    });
    assert_eq!(playing.join().unwrap(), 1);
}

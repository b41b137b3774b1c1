//! Who is answered, and what a request may be.

use std::fs;
use std::path::Path;

use ecs_inspector::Inspector;
use ecs_registry::prelude::*;
use serde_json::json;

use crate::client::Client;
use crate::game::Game;

const CREATE: &str = r#"{ "op": "create" }"#;

#[test]
fn the_address_is_local_and_each_token_is_new() {
    let [one, other] = [(); 2].map(|()| Client::new(Inspector::start(0).unwrap().url()));
    assert!(one.address.starts_with("127.0.0.1:"));
    assert!(one.token.len() == 32 && one.token != other.token);
}

#[test]
fn a_port_is_refused_while_it_is_in_use_and_free_after_a_drop() {
    let first = Inspector::start(0).unwrap();
    let port = Client::new(first.url()).address.split_once(':').unwrap().1.parse().unwrap();
    assert!(Inspector::start(port).unwrap_err().to_string().contains(&format!("cannot listen on port {port}")));
    drop(first);
    Inspector::start(port).unwrap();
}

#[test]
fn every_request_for_data_or_change_needs_the_token() {
    let mut game = Game::running();
    let token = game.client.token.clone();
    for path in ["/api", "/api/load", "/api/presence"] {
        let request = game.client.post(path, CREATE);
        for wrong in ["", &token[1..], &"0".repeat(32)] {
            assert_eq!(game.send(request.replace(&token, wrong)).status, 401);
        }
        assert_eq!(game.send(request.replace("Authorization", "Other")).status, 401);
        assert_eq!(game.send(game.client.get(&format!("{path}?token={token}"))).status, 404);
    }
    assert!(game.world.is_empty());
    assert!(!game.send(game.client.get("/")).body.contains(&token));
}

#[test]
fn a_foreign_host_or_origin_is_refused_even_with_the_token() {
    let mut game = Game::running();
    let (ours, request) = (game.client.address.clone(), game.client.post("/api", CREATE));
    for foreign in [ours.replace("127.0.0.1", "game.invalid"), format!("{ours}.invalid"), "127.0.0.1:1".into()] {
        for header in ["Host: ", "Origin: http://"] {
            let changed = request.replace(&format!("{header}{ours}"), &format!("{header}{foreign}"));
            assert_eq!(game.send(changed).status, 403, "{header}{foreign}");
        }
        assert_eq!(game.send(game.client.get("/").replace(&ours, &foreign)).status, 403);
    }
    assert_eq!(game.send(request.replace(&format!("http://{ours}"), "null")).status, 403);
    assert!(game.world.is_empty());

    assert_eq!(game.send(request.replace("127.0.0.1", "localhost")).status, 200);
    assert_eq!(game.world.len(), 1);
}

#[test]
fn a_body_past_the_limit_is_refused() {
    let mut game = Game::running();
    for (path, mebibytes) in [("/api", 1), ("/api/load", 256)] {
        let claim = format!("Content-Length: {}", (mebibytes << 20) + 1);
        let response = game.send(game.client.post(path, "").replace("Content-Length: 0", &claim));
        assert_eq!(response.status, 413);
        assert!(response.body.contains(&format!("the limit is {mebibytes} MiB")));
    }
    let largest = CREATE.to_owned() + &" ".repeat((1 << 20) - CREATE.len());
    assert_eq!(game.post("/api", &largest).status, 200);

    let chunked = game.client.post("/api", "").replace("Content-Length: 0", "Transfer-Encoding: chunked");
    assert_eq!(game.send(format!("{chunked}100001\r\n{largest} ")).status, 413);
}

#[test]
fn a_malformed_request_is_an_error() {
    let mut game = Game::running();
    let deep = "[".repeat(100_000);
    for body in ["", "{", "7", r#"{ "op": "load" }"#, r#"{ "op": "destroy", "entity": "1v0" }"#, &deep] {
        let response = game.post("/api", body);
        assert!(response.status == 400 && response.body.contains("not a request"), "{response:?}");
    }
}

#[test]
fn extreme_numbers_are_answered_without_a_panic() {
    let mut game = Game::paused();
    let entity = game.world.create();
    game.steps(1);
    for n in [0, 1, usize::MAX] {
        let window = json!({ "first": n, "rows": n });
        game.ask(json!({ "op": "list", "filter": { "handle": "4294967295" }, "window": window }));
        game.ask(json!({ "op": "list", "filter": {}, "window": window }));
        game.ask(json!({ "op": "tree", "relation": "AimsAt", "expanded": [Entity::DANGLING], "window": window }));
        game.ask(json!({ "op": "slots", "component": null, "start": n, "width": n, "cells": n }));
        game.ask(json!({ "op": "entity", "entity": entity, "items": n }));
        game.ask(json!({ "op": "systems", "selected": n }));
        let frame = game.ticks();
        game.ask(json!({ "op": "changes", "from": frame - 1, "to": frame, "search": "", "window": window }));
    }
}

#[test]
fn each_file_of_the_page_is_served_and_may_load_nothing_foreign() {
    fn check(client: &Client, folder: &Path, prefix: &str) {
        for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let path = format!("{prefix}/{}", file.file_name().unwrap().to_str().unwrap());
            if file.is_dir() {
                check(client, &file, &path);
            } else if !path.ends_with(".d.ts") {
                let response = client.send(&client.get(&path));
                assert!(response.body == fs::read_to_string(&file).unwrap(), "add {path} to src/http/assets.rs");
                assert!(response.head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
            }
        }
    }
    let game = Game::running();
    check(&game.client, &Path::new(env!("CARGO_MANIFEST_DIR")).join("page"), "");
    assert_eq!(game.client.send(&game.client.get("/../Cargo.toml")).status, 404);
}

//! The game of `make inspect` survives whatever is typed into its fields.

use std::collections::BTreeSet;

use ecs_registry::prelude::*;
use serde_json::{Value, json};
use tanks::{STEP, Server};

use crate::game::Game;

/// The path of each number in a value, with the extremes of its type.
fn numbers(value: &Value, path: &[Value]) -> Vec<(Vec<Value>, Vec<String>)> {
    if let Some(parts) = value["parts"].as_array() {
        return parts.iter().flat_map(|part| numbers(&part[1], &[path, &[part[0].clone()]].concat())).collect();
    }
    let extremes = match value["type"].as_str().and_then(|name| name.split_at_checked(1)) {
        Some(("f", _)) => ["NaN", "inf", "-3e38", "0"].map(String::from).into(),
        Some(("u", bits)) => vec!["0".into(), (u128::MAX >> (128 - bits.parse::<u32>().unwrap())).to_string()],
        Some(("i", bits)) => {
            [i128::MIN, i128::MAX].map(|n| (n >> (128 - bits.parse::<u32>().unwrap())).to_string()).into()
        }
        _ => vec![],
    };
    vec![(path.to_vec(), extremes)]
}

#[test]
fn no_extreme_number_and_no_missing_component_panics_the_tanks() {
    let mut game = Game { schedule: tanks::simulation(), ..Game::of(tanks::skirmish::<Server>(8)) };
    while game.world.count::<rules::Wreck>() == 0 || game.world.count::<rules::Shell>() == 0 {
        game.schedule.run(&mut game.world, STEP);
    }
    game.ask(json!({ "op": "pause" }));
    game.ask(json!({ "op": "record", "on": false }));
    let start = game.world.snapshot();

    let (mut requests, mut seen) = (vec![], BTreeSet::new());
    let entities: Vec<_> =
        game.world.entities().filter(|&e| seen.insert(format!("{:?}", game.world.signature(e)))).collect();
    for entity in entities.into_iter().map(Some).chain([None]) {
        let cards = match entity {
            Some(entity) => game.ask(json!({ "op": "entity", "entity": entity, "items": 10 }))["components"].take(),
            None => game.ask(json!({ "op": "resources", "items": 10 })),
        };
        for card in cards.as_array().unwrap() {
            let place = json!({ "entity": entity, "name": card["name"] });
            for (path, texts) in numbers(&card["value"], &[]) {
                requests.extend(
                    texts
                        .iter()
                        .map(|text| json!({ "op": "edit", "place": place, "path": path, "edit": { "set": text } })),
                );
            }
            requests.extend(entity.map(|entity| json!({ "op": "remove", "entity": entity, "name": card["name"] })));
        }
    }
    assert!(requests.len() > 100);
    for request in requests {
        println!("{request}");
        game.world.restore(&start);
        game.ask(request);
        (0..5).for_each(|_| game.schedule.run(&mut game.world, STEP));
    }
}

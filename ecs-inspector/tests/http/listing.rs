//! The entity list and its trees.

use std::rc::Rc;

use ecs_registry::Relations;
use ecs_registry::prelude::*;
use serde_json::{Value, json};

use crate::game::*;

fn list(filter: Value) -> Value {
    json!({ "op": "list", "filter": filter, "window": { "first": 0, "rows": 50 } })
}

#[test]
fn the_list_is_filtered_by_components_tag_and_handle() {
    let mut game = Game::paused();
    let king = game.world.spawn((Name("Ada".into()), Crown));
    let page = game.world.spawn((Name("Bo".into()), Sprite(Rc::new(()))));
    let rock = game.world.create();
    game.world.set_enabled(page, false);
    game.world.tag(king, "court");
    game.world.tag(page, "court");
    game.world.tag(rock, 7);
    game.world.tag(king, "#7");

    let rows = game.ask(list(json!({})))["rows"].take();
    assert_eq!(rows[1], json!({ "entity": page, "enabled": false, "label": "Bo", "components": ["Name", "Sprite"] }));
    assert_eq!(game.ask(json!({ "op": "facets" }))["tags"], json!(["#7", "##7", "court"]));
    for (filter, expected) in [
        (json!({ "have": ["Name"], "lack": ["Crown"] }), vec![page]),
        (json!({ "tag": "court", "lack": ["Sprite"] }), vec![king]),
        (json!({ "tag": "#7" }), vec![rock]),
        (json!({ "tag": "##7" }), vec![king]),
        (json!({ "tag": "7" }), vec![]),
        (json!({ "handle": " 1 " }), vec![page]),
        (json!({ "handle": "1v1" }), vec![page]),
        (json!({ "handle": "1v2" }), vec![]),
    ] {
        let found = game.ask(list(filter));
        assert_eq!((column(&found["rows"], "entity"), &found["total"]), (json!(expected), &json!(expected.len())));
    }
    game.refuses(list(json!({ "handle": "Ada" })), "`Ada` is no handle");
    game.refuses(list(json!({ "have": ["Hat"] })), "the components are `Name`, `Crown`");
}

#[test]
fn only_the_rows_on_screen_are_sent() {
    let mut game = Game::paused();
    game.world.spawn_batch((0..4000).map(|_| (Fuse(1),)));
    let mut window =
        |first, rows| game.ask(json!({ "op": "list", "filter": {}, "window": { "first": first, "rows": rows } }));
    let end = window(3998, 30);
    assert_eq!((&end["total"], column(&end["rows"], "entity")), (&json!(4000), json!(["3998v1", "3999v1"])));
    assert_eq!(window(0, 4000)["rows"].as_array().unwrap().len(), 200);
}

#[test]
fn a_tree_opens_branch_by_branch_and_a_cycle_ends() {
    let mut game = Game::paused();
    let [tank, turret, gun, flag, _rock] = [(); 5].map(|()| game.world.create());
    for (source, target) in [(flag, tank), (turret, tank), (gun, turret)] {
        game.world.link::<ChildOf>(source, target);
    }
    game.world.link::<AimsAt>(tank, gun);
    game.world.link::<AimsAt>(gun, tank);

    let mut tree = |relation, expanded: &[Entity]| {
        let request =
            json!({ "op": "tree", "relation": relation, "expanded": expanded, "window": { "first": 0, "rows": 50 } });
        let rows = game.ask(request)["rows"].take();
        (column(&rows, "entity"), column(&column(&rows, "branch"), "depth"))
    };
    assert_eq!(tree("ChildOf", &[turret]), (json!([tank]), json!([0])));
    assert_eq!(tree("ChildOf", &[tank, turret]), (json!([tank, flag, turret, gun]), json!([0, 1, 1, 2])));
    assert_eq!(tree("AimsAt", &[tank, gun]), (json!([tank, gun, tank, gun, tank, gun]), json!([0, 1, 2, 0, 1, 2])));

    let links = game.ask(json!({ "op": "entity", "entity": turret, "items": 10 }))["relations"].take();
    assert_eq!(links, json!([{ "name": "ChildOf", "target": tank, "sources": [gun], "count": 1 }]));
}

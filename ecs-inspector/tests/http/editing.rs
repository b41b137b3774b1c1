//! Reading and changing values and entities.

use std::num::NonZeroU8;
use std::rc::Rc;

use ecs_registry::Relations;
use ecs_registry::prelude::*;
use serde_json::{Value, json};

use crate::game::*;

const ODD_NAN: u32 = 0xffc0_1234;

fn extremes() -> Extremes {
    Extremes { big: u64::MAX, huge: i128::MIN, nan: f32::from_bits(ODD_NAN), far: f64::NEG_INFINITY, small: 1 }
}

fn edit(entity: impl Into<Option<Entity>>, name: &str, path: &[&str], edit: Value) -> Value {
    json!({ "op": "edit", "place": { "entity": entity.into(), "name": name }, "path": path, "edit": edit })
}

fn add(entity: Entity, name: &str, text: &str) -> Value {
    json!({ "op": "add", "entity": entity, "name": name, "text": text })
}

fn cards(game: &mut Game, entity: Entity) -> Value {
    game.ask(json!({ "op": "entity", "entity": entity, "items": 10 }))["components"].take()
}

#[test]
fn extreme_numbers_show_exactly_and_a_transient_component_by_name() {
    let mut game = Game::paused();
    let entity = game.world.spawn((extremes(), Sprite(Rc::new(()))));
    let cards = cards(&mut game, entity);
    let texts: Vec<_> = (0..4).map(|field| cards[0]["value"]["parts"][field][1]["text"].as_str().unwrap()).collect();
    assert_eq!(texts, ["18446744073709551615", "-170141183460469231731687303715884105728", "NaN", "-inf"]);
    assert_eq!(cards[1], json!({ "name": "Sprite", "transient": true }));
}

#[test]
fn editing_one_field_leaves_the_others_bit_for_bit() {
    let mut game = Game::paused();
    let entity = game.world.spawn((extremes(),));
    game.ask(edit(entity, "Extremes", &["big"], json!({ "set": "9007199254740993" })));
    let Extremes { big, huge, nan, far, small } = game.world.read(entity).unwrap();
    assert_eq!((big, huge, nan.to_bits(), far, small), ((1 << 53) + 1, i128::MIN, ODD_NAN, f64::NEG_INFINITY, 1));

    game.ask(edit(entity, "Extremes", &["nan"], json!({ "set": "inf" })));
    assert_eq!(game.world.read::<Extremes>(entity).unwrap().nan, f32::INFINITY);
}

#[test]
fn enums_options_lists_and_maps_change_shape() {
    let mut game = Game::paused();
    let entity = game.world.spawn((Order::Wait, Shape::Circle { radius: 1.0, order: Order::Follow(Entity::DANGLING) }));
    assert_eq!(cards(&mut game, entity)[0]["value"]["choices"], json!(["Wait", "Follow", "Patrol"]));

    game.ask(edit(entity, "Order", &[], json!({ "choose": "Follow" })));
    assert_eq!(game.world.get(entity), Some(&Order::Follow(Entity::DANGLING)));
    game.ask(edit(entity, "Order", &[], json!({ "choose": "Patrol" })));
    game.ask(edit(entity, "Order", &["Patrol", "rest"], json!({ "choose": "Some" })));
    game.ask(edit(entity, "Order", &["Patrol", "stops"], json!("push")));
    game.ask(edit(entity, "Order", &["Patrol", "stops"], json!("push")));
    game.ask(edit(entity, "Order", &["Patrol", "stops", "1", "0"], json!({ "set": "-3" })));
    game.ask(edit(entity, "Order", &["Patrol", "stops"], json!({ "delete": "0" })));
    assert_eq!(
        game.world.get(entity),
        Some(&Order::Patrol { stops: vec![(-3, 0)], laps: NonZeroU8::MIN, rest: Some(0.0) })
    );

    game.ask(edit(entity, "Shape", &["radius"], json!({ "set": "2.5" })));
    assert_eq!(game.world.get(entity), Some(&Shape::Circle { radius: 2.5, order: Order::Follow(Entity::DANGLING) }));

    game.world.resource_mut::<Prices>().0.extend([((0, 1), 5), ((2, 3), 6)]);
    game.ask(edit(None, "Prices", &["(2, 3)"], json!({ "set": "9" })));
    game.ask(edit(None, "Prices", &[], json!({ "delete": "(0, 1)" })));
    assert_eq!(game.world.resource::<Prices>().0, [((2, 3), 9)].into());
}

#[test]
fn a_long_list_shows_its_start_and_an_edit_keeps_the_rest() {
    let mut game = Game::paused();
    game.world.resource_mut::<Tiles>().0 = (0..1000).collect();
    let tiles = game.ask(json!({ "op": "resources", "items": 10 }))[2]["value"].take();
    assert_eq!((&tiles["len"], tiles["parts"].as_array().unwrap().len()), (&json!(1000), 10));
    game.ask(edit(None, "Tiles", &["0"], json!({ "set": "7" })));
    assert!(game.world.resource::<Tiles>().0.iter().copied().eq([7].into_iter().chain(1..1000)));
}

#[test]
fn a_whole_value_goes_out_and_back_as_text() {
    let mut game = Game::paused();
    let entity = game.world.spawn((extremes(),));
    let place = json!({ "entity": entity, "name": "Extremes" });
    let text = game.ask(json!({ "op": "text", "place": place })).as_str().unwrap().replace("small: 1", "small: 2");
    game.refuses(json!({ "op": "write", "place": place, "text": format!("{text} more") }), "trailing");
    game.ask(json!({ "op": "write", "place": place, "text": text }));
    let Extremes { big, nan, small, .. } = game.world.read(entity).unwrap();
    assert!(big == u64::MAX && nan.is_nan() && small == 2);
}

#[test]
fn a_new_component_is_typed_or_copied_or_blank() {
    let mut game = Game::paused();
    let [first, second] = [(); 2].map(|()| game.world.create());
    game.ask(add(first, "Name", "(\"Ada\")"));
    game.ask(add(second, "Name", ""));
    game.ask(add(second, "Extremes", ""));
    game.ask(add(second, "Crown", ""));
    assert_eq!(game.world.get(second), Some(&Name("Ada".into())));
    assert!(game.world.read::<Extremes>(second).unwrap().big == 0 && game.world.has::<Crown>(second));

    game.ask(json!({ "op": "remove", "entity": second, "name": "Name" }));
    assert!(!game.world.has::<Name>(second));
}

#[test]
fn entities_are_disabled_duplicated_and_destroyed_with_their_children() {
    let mut game = Game::paused();
    let [tank, turret] = [(); 2].map(|()| game.world.spawn((Fuse(3),)));
    game.world.link::<ChildOf>(turret, tank);
    game.ask(json!({ "op": "enable", "entity": tank, "enabled": false }));
    let twin: Entity = serde_json::from_value(game.ask(json!({ "op": "duplicate", "entity": tank }))).unwrap();
    assert_eq!((game.world.len(), game.world.is_enabled(twin), game.world.get(twin)), (4, false, Some(&Fuse(3))));

    game.ask(json!({ "op": "destroy", "entity": tank }));
    assert!(!game.world.contains(turret));
    assert_eq!(game.ask(json!({ "op": "entity", "entity": tank, "items": 10 })), Value::Null);
}

#[test]
fn bad_input_names_the_cause_and_changes_nothing() {
    let mut game = Game::paused();
    let [king, page, dead] =
        [game.world.spawn((Crown, extremes(), Order::Wait)), game.world.create(), game.world.create()];
    game.world.destroy(dead);

    game.refuses(edit(king, "Extremes", &["small"], json!({ "set": "256" })), "a whole number from 0 to 255");
    game.refuses(edit(king, "Extremes", &["nan"], json!({ "set": "1e39" })), "`1e39` is no f32");
    game.refuses(edit(king, "Extremes", &["gone"], json!({ "set": "1" })), "has moved or is gone");
    game.refuses(edit(king, "Order", &["Follow"], json!({ "set": "1v1" })), "has moved or is gone");
    game.refuses(edit(king, "Order", &[], json!({ "choose": "Flee" })), "unknown variant `Flee`");
    game.refuses(edit(None, "Tiles", &[], json!({ "delete": "0" })), "has moved or is gone");
    game.refuses(edit(None, "Window", &[], json!("push")), "transient");
    game.refuses(edit(page, "Fuse", &[], json!({ "set": "1" })), "has no `Fuse`");
    game.refuses(add(page, "Crown", ""), "`Crown` is full");
    game.refuses(add(king, "Order", ""), "already has");
    game.refuses(add(page, "Fuse", "(-1)"), "line 1, column 3: -1 does not fit");
    game.refuses(add(page, "Chain", ""), "type a value in RON");
    game.refuses(add(page, "Chain", &"Link(".repeat(100_000)), "recursion limit");
    game.refuses(json!({ "op": "duplicate", "entity": king }), "`Crown` is full");

    game.refuses(edit(dead, "Fuse", &[], json!({ "set": "1" })), "2v1 is dead");
    game.refuses(add(dead, "Fuse", "(1)"), "2v1 is dead");
    game.refuses(json!({ "op": "remove", "entity": dead, "name": "Fuse" }), "2v1 is dead");
    game.refuses(json!({ "op": "enable", "entity": dead, "enabled": true }), "2v1 is dead");
    game.refuses(json!({ "op": "duplicate", "entity": dead }), "2v1 is dead");
    game.refuses(json!({ "op": "destroy", "entity": dead }), "2v1 is dead");

    while game.world.try_create().is_ok() {}
    game.refuses(json!({ "op": "create" }), "`World` is full");
}

#[test]
fn a_hook_that_panics_is_reported_and_the_game_goes_on() {
    let mut game = Game::paused();
    let entity = game.world.create();
    let response = game.post("/api", &add(entity, "Fuse", "(0)").to_string());
    assert!(response.status == 422 && response.body.contains("the fuse is too short"), "{response:?}");
    assert_eq!(game.world.get(entity), Some(&Fuse(0)));

    // The hook runs again on a restore and on a load.
    let frame = game.ticks();
    let save = game.ask(json!({ "op": "save", "format": "ron" }));
    game.steps(1);
    assert!(game.post("/api", &json!({ "op": "rewind", "frame": frame }).to_string()).body.contains("too short"));
    assert_eq!(game.ask(json!({ "op": "status" }))["frame"], game.ticks());
    assert!(game.post("/api/load", save.as_str().unwrap()).body.contains("too short"));
    game.ask(json!({ "op": "resume" }));
    assert!(game.turn());
}

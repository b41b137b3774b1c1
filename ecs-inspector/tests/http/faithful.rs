//! An edit changes what the user chose and nothing else, or is refused.

use ecs_registry::prelude::*;
use serde_json::{Value, json};

use crate::game::*;
use crate::odd::*;

fn place(entity: impl Into<Option<Entity>>, name: &str) -> Value {
    json!({ "entity": entity.into(), "name": name })
}

fn set(place: Value, path: &[&str], text: &str) -> Value {
    json!({ "op": "edit", "place": place, "path": path, "edit": { "set": text } })
}

#[test]
fn an_edit_that_would_reset_a_skipped_field_is_refused_unless_the_user_insists() {
    let mut game = Game::of(Odd::new());
    let entity = game.world.spawn((Printed { scale: f32::NAN, flip: false, dirty: true }, Compared::Layer(1, 9)));
    game.world.resource_mut::<Atlas>().0.push(Bare { scale: 1.0, texture: 7 });
    game.world.resource_mut::<Shuffled>().0.extend((0..50).zip(0..));

    let mut flip = set(place(entity, "Printed"), &["flip"], "true");
    game.refuses(flip.clone(), "serde skips");
    game.refuses(
        json!({ "op": "write", "place": place(entity, "Printed"), "text": "(scale: 2, flip: true)" }),
        "skips",
    );
    game.refuses(set(place(entity, "Compared"), &["Layer", "0"], "2"), "serde skips");
    game.refuses(set(place(None, "Atlas"), &["0", "scale"], "2"), "serde skips");
    assert_eq!(game.world.resource::<Atlas>().0[0].texture, 7);
    game.ask(set(place(None, "Padded"), &["0"], "2"));
    game.ask(set(place(None, "Shuffled"), &["0"], "2"));

    flip["anyway"] = true.into();
    game.ask(flip);
    assert!(matches!(game.world.get(entity), Some(Printed { flip: true, dirty: false, .. })));
    // Now there is nothing to lose.
    game.ask(set(place(entity, "Printed"), &["scale"], "2"));
}

#[test]
fn text_that_would_be_misread_is_refused_with_its_place() {
    let mut game = Game::paused();
    let entity = game.world.spawn((Extremes { big: 1, huge: 2, nan: 3.0, far: 4.0, small: 5 },));
    let write = |text: &str| json!({ "op": "write", "place": place(entity, "Extremes"), "text": text });
    let text = "(big: 1, huge: 2,\nnan: 3.0, far: 4.0, small: 5)";
    for (right, wrong, cause) in [
        ("5)", "5, smal: 6)", "line 2, column"),
        ("5)", "5, smal: 6)", "unknown field `smal`"),
        ("3.0", "1e99", "1e99 does not fit an f32"),
        ("3.0", "-1e999", "line 2: -1e999 is too large"),
        ("4.0", "1e999", "line 2: 1e999 is too large"),
        (", small: 5", "", "missing field `small`"),
    ] {
        game.refuses(write(&text.replace(right, wrong)), cause);
    }
    game.ask(write(&text.replace("4.0", "inf")));
    assert_eq!(game.world.read::<Extremes>(entity).unwrap().far, f64::INFINITY);
}

#[test]
fn text_does_not_undo_what_the_game_did_while_it_was_typed() {
    let mut game = Game::paused();
    game.world.resource_mut::<Prices>().0.extend([((0, 1), 50), ((2, 3), 60)]);
    let base = game.ask(json!({ "op": "text", "place": place(None, "Prices") }));
    game.world.resource_mut::<Prices>().0.extend([((0, 1), 51), ((4, 5), 70)]);
    let text = base.as_str().unwrap().replace("60", "9");
    game.ask(json!({ "op": "write", "place": place(None, "Prices"), "text": text, "base": base }));
    assert_eq!(game.world.resource::<Prices>().0, [((0, 1), 51), ((2, 3), 9), ((4, 5), 70)].into());
}

#[test]
fn an_edit_follows_an_item_that_has_moved_and_is_refused_if_that_is_in_doubt() {
    let mut game = Game::paused();
    let plain = [10, 20, 30, 40];
    for (seen, now, after) in [
        (plain, vec![20, 30, 40], Some(vec![20, 7, 40])),
        (plain, vec![11, 21, 31, 41], Some(vec![11, 21, 7, 41])),
        (plain, vec![10, 20, 40], None),
        (plain, vec![30, 30, 30], None),
        (plain, vec![20, 30, 40, 50], None),
        // A queue that has moved on past it, and a set that an edit of it has shuffled.
        (plain, vec![40, 50, 60, 70], None),
        (plain, vec![31, 10, 40, 20], None),
        // Among its twins.
        ([5, 5, 5, 5], vec![5, 5, 6, 5], Some(vec![5, 5, 7, 5])),
        ([5, 5, 5, 5], vec![5, 5, 5, 5, 5], Some(vec![5, 5, 7, 5, 5])),
        ([1, 5, 5, 2], vec![1, 5, 2], None),
    ] {
        game.world.resource_mut::<Tiles>().0 = seen.into();
        let shown = game.ask(json!({ "op": "resources", "items": 10 }))[2]["value"].take();
        let mut request = set(place(None, "Tiles"), &["2"], "7");
        request["seen"] = json!([{ "len": 4, "marks": shown["marks"] }]);
        game.world.resource_mut::<Tiles>().0 = now;
        let Some(after) = after else {
            game.refuses(request, "has moved or is gone");
            continue;
        };
        game.ask(request);
        assert_eq!(game.world.resource::<Tiles>().0, after);
    }
}

#[test]
fn a_dead_handle_is_refused_and_one_that_died_is_marked() {
    let mut game = Game::paused();
    let [leader, dead] = [(); 2].map(|()| game.world.create());
    game.world.destroy(dead);
    let entity = game.world.spawn((Name("1v1".into()), Order::Follow(leader)));
    game.refuses(set(place(entity, "Order"), &["Follow"], "1v1"), "1v1 is dead");
    game.refuses(json!({ "op": "write", "place": place(entity, "Order"), "text": "Follow(\"1v1\")" }), "1v1 is dead");
    game.refuses(json!({ "op": "add", "entity": leader, "name": "Order", "text": "Follow(\"1v1\")" }), "1v1 is dead");
    game.ask(set(place(entity, "Name"), &[], "9v9"));

    game.world.add(entity, Shape::Circle { radius: 1.0, order: Order::Follow(leader) });
    game.world.destroy(leader);
    game.ask(set(place(entity, "Shape"), &["radius"], "2"));
    let cards = game.ask(json!({ "op": "entity", "entity": entity, "items": 10 }))["components"].take();
    assert_eq!([&cards[0]["value"]["alive"], &cards[1]["value"]["content"]["alive"]], [&Value::Null, &json!(false)]);
}

use ecs_registry::Relations;
use serde_json::{Value, json};

use crate::*;

fn load(world: &mut World, save: &Value) -> Result<(), String> {
    world.load(save, LoadOptions::default()).map(drop).map_err(|error| error.to_string())
}

#[test]
fn links_keep_their_order_through_a_save() {
    let (mut world, [a, b, c, d]) = world_of();
    [d, b, c].into_iter().for_each(|child| world.link::<ChildOf>(child, a));
    [(a, b), (b, a), (c, c)].into_iter().for_each(|(source, target)| world.link::<AimsAt>(source, target));
    world.set_enabled(b, false);
    assert_eq!(postcard::from_bytes::<World>(&postcard::to_allocvec(&world).unwrap()).unwrap(), world);

    let text = serde_json::to_string(&world).unwrap();
    for text in [&text, &text.replace("ChildOf", "Parent")] {
        assert_eq!(serde_json::from_str::<World>(text).unwrap(), world);
    }
}

#[test]
fn a_damaged_link_is_refused_by_its_cause_and_changes_nothing() {
    let (mut world, [a, b, _, _, dead]) = world_of();
    world.link::<ChildOf>(b, a);
    world.destroy(dead);
    let (before, mut save) = (world.clone(), serde_json::to_value(&world).unwrap());
    for (links, cause) in [
        (json!({ "0v1": ["0v1"] }), "cycle"),
        (json!({ "1v1": ["0v1", "2v1"], "2v1": ["3v1"], "3v1": ["1v1"] }), "cycle"),
        (json!({ "4v1": ["0v1"] }), "4v1"),
        (json!({ "0v1": ["4v1"] }), "4v1"),
        (json!({ "0v1": ["1v2"] }), "1v2"),
        (json!({ "0v1": ["1v1"], "2v1": ["1v1"] }), "1v1"),
    ] {
        save["relations"]["ChildOf"] = links;
        let error = load(&mut world, &save).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert_eq!(world, before);
    }
}

#[test]
fn a_save_from_before_a_relation_was_declared_loads() {
    registry! { struct Older { capacity: 200, components: { Local: Dense } } }
    let mut older = Older::new();
    let entity = older.spawn((Local(3),));
    let (mut world, [a, b]) = world_of();
    world.link::<ChildOf>(a, b);
    load(&mut world, &serde_json::to_value(&older).unwrap()).unwrap();
    assert_eq!((world.get(entity), world.target::<ChildOf>(entity)), (Some(&Local(3)), None));
}

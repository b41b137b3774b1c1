//! Saves as people write and edit them.

use ecs_registry::prelude::*;

use crate::formats::Format;
use crate::game::{Health, START, World, entity, played};
use crate::released::JSON;

#[test]
fn the_parts_may_come_in_any_order() {
    let save: serde_json::Map<_, _> = serde_json::from_str(JSON).unwrap();
    let mut parts: Vec<_> = save.iter().map(|(key, value)| format!("{key:?}: {value}")).collect();
    let expected = Format::Json.save(&serde_json::from_str::<World>(JSON).unwrap());
    for turn in 0..2 * parts.len() {
        if turn == parts.len() {
            parts.reverse()
        } else {
            parts.rotate_left(1)
        }
        let world: World = serde_json::from_str(&format!("{{ {} }}", parts.join(","))).unwrap();
        assert_eq!(world, played::<World>(), "{parts:?}");
        assert_eq!(Format::Json.save(&world), expected, "{parts:?}");
    }
}

#[test]
fn entities_may_come_in_any_order_and_leave_gaps() {
    let save = r#"{ "format": 1, "entities": ["70v9", "1v1"], "components": { "Health": { "70v9": 2, "1v1": 1 } } }"#;
    let mut world: World = serde_json::from_str(save).unwrap();
    assert!(
        world.view::<(Entity, &Health)>().into_iter().eq([(entity(1, 1), &Health(1)), (entity(70, 9), &Health(2))])
    );
    assert_eq!([world.create(), world.create()], [entity(0, 1), entity(2, 1)]);
}

#[test]
fn every_part_but_the_format_may_be_left_out() {
    let mut world = played::<World>();
    assert_eq!(Format::Json.load(&mut world, br#"{ "format": 1 }"#).unwrap().version, 0);
    assert_eq!(world, World::new());
    assert_eq!(*world.resource::<u64>(), START);
}

#[test]
fn line_ends_and_whole_numbers_for_floats_make_no_difference() {
    let typed = JSON.replace('\n', "\r\n").replace(".0", "");
    assert_eq!(serde_json::from_str::<World>(&typed).unwrap(), played::<World>());
}

#[test]
fn a_marker_may_be_true_and_may_not_be_false() {
    let json = r#"{ "format": 1, "entities": ["0v1"], "components": { "Frozen": { "0v1": true } } }"#;
    let ron = r#"(format: 1, entities: ["0v1"], components: { "Frozen": { "0v1": true } })"#;
    for (format, save) in [(Format::Json, json), (Format::Ron, ron)] {
        let mut world = World::new();
        format.load(&mut world, save.as_bytes()).unwrap();
        assert_eq!(world.count::<crate::game::Frozen>(), 1);
        let off = format.load(&mut world, save.replace("true", "false").as_bytes());
        crate::formats::assert_mentions(off, &["cannot switch `Frozen` off"]);
    }
}

//! A save outlives changes to the declaration.

use ecs_registry::prelude::*;

use crate::formats::{FORMATS, Format, assert_mentions};
use crate::game::{Health, Position, World, entity, played};

registry! {
    struct Older { capacity: 300, version: 1, components: { Hp = Health: Dense }, resources: { Gold = u64: 1 } }
}

registry! {
    struct Newer {
        capacity: 70,
        memory: Inline,
        version: 2,
        components: {
            Position: Dense,
            #[cfg(any())] Gone = NoSuchType: Dense,
            #[alias = "Life"] #[alias = "Hp"] Health: Packed<70>,
        },
        resources: { Lives = u8: 3, #[alias = "Gold"] Score = u64: 0 },
    }
}

#[test]
fn aliases_find_renamed_entries_and_new_entries_start_afresh() {
    let mut old = Older::new();
    let hero = old.spawn((Health(5),));
    for format in FORMATS {
        let mut new = Newer::new();
        new.spawn((Position { x: 0.0, y: 0.0 },));
        *new.resource_mut::<u8>() = 0;
        let loaded = format.load(&mut new, &format.save(&old)).unwrap();
        assert_eq!((loaded.version, loaded.skipped.len()), (1, 0));
        assert_eq!((new.get(hero), new.count::<Position>()), (Some(&Health(5)), 0));
        assert_eq!((*new.resource::<u64>(), *new.resource::<u8>()), (1, 3));
    }
}

#[test]
fn a_name_and_its_alias_together_are_a_repeat() {
    let save = br#"{ "format": 1, "components": { "Hp": {}, "Health": {} } }"#;
    assert_mentions(Format::Json.load(&mut Newer::new(), save), &["`Health` is repeated"]);
}

#[test]
fn a_declared_name_wins_over_an_alias() {
    registry! { struct Split { capacity: 4, components: { #[alias = "Hp"] Armour = u32: Dense, Hp = Health: Dense } } }
    let save = r#"{ "format": 1, "entities": ["0v1"], "components": { "Hp": { "0v1": 5 } } }"#;
    assert_eq!(serde_json::from_str::<Split>(save).unwrap().get(entity(0, 1)), Some(&Health(5)));
}

#[test]
fn a_smaller_capacity_loads_once_the_live_entities_fit() {
    let mut old = Older::new();
    old.spawn_batch((0..300).map(|n| (Health(n),)));
    old.retain::<&Health>(|health| health.0 <= 70);
    for format in FORMATS {
        assert_mentions(format.carry::<Newer>(&old), &["index 70", "capacity of 70", "raise `capacity`"]);
    }
    old.destroy(entity(70, 1));
    for format in FORMATS {
        assert_eq!(format.carry::<Newer>(&old).unwrap().count::<Health>(), 70);
    }
}

#[test]
fn unknown_names_are_skipped_on_request_and_reported() {
    registry! { struct Lean { capacity: 8, version: 3, components: { Health: Dense, #[transient] Position: Dense } } }
    let skipping = || LoadOptions::default().skip_unknown(true);
    for format in FORMATS {
        let (save, mut lean) = (format.save(&played::<World>()), Lean::new());
        assert_mentions(format.load(&mut lean, &save), &["`Position` is `#[transient]`", "skip_unknown"]);
        let outcome = format.load_with(&mut lean, &save, skipping());
        if format == Format::Postcard {
            assert_mentions(outcome, &["`Position` cannot be skipped", "self-describing"]);
        } else {
            assert_eq!(outcome.unwrap().skipped, ["Position", "Name", "Order", "Frozen", "Score"]);
            assert_eq!((lean.len(), lean.count::<Health>(), lean.count::<Position>()), (5, 2, 0));
        }
    }
}

#[test]
fn a_component_that_no_entity_had_can_be_dropped_from_the_declaration() {
    registry! { struct Bare { capacity: 1, version: 3, components: {}, resources: { Score = u64 } } }
    for format in FORMATS {
        assert!(format.carry::<Bare>(&World::new()).unwrap().is_empty());
    }
}

#[test]
fn tags_do_not_fit_an_inline_registry() {
    let mut old = Older::new();
    let hero = old.create();
    old.tag(hero, 7);
    for format in FORMATS {
        assert_mentions(format.carry::<Newer>(&old), &["tags", "memory: Heap"]);
    }
}

/// Two releases of a crate. Both layers are public and have one name, as two copies of its code would.
pub mod releases {
    use super::*;

    /// `Health` has moved here from the game.
    pub mod first {
        use super::*;

        ecs_registry::layer! {
            /// The layer.
            pub mod vitals { components: { #[alias = "Hp"] Health: Dense }, resources: { #[alias = "Gold"] Score = u64: 0 } }
        }
    }

    /// It adds a component and a resource.
    pub mod second {
        use super::*;

        ecs_registry::layer! {
            /// The layer.
            pub mod vitals { components: { Pulse = i8: Packed, Health: Dense }, resources: { Score = u64: 0, Lives = u8: 3 } }
        }
    }
}

#[test]
fn a_save_outlives_a_move_into_a_layer_and_the_layer_s_growth() {
    registry! { struct Moved { capacity: 4, version: 1, layers: [releases::first::vitals], components: {} } }
    registry! { struct Grown { capacity: 4, version: 1, layers: [releases::second::vitals { Health: Sparse<1> }], components: {} } }
    let mut old = Older::new();
    let hero = old.spawn((Health(5),));

    let moved: Moved = serde_json::from_str(&serde_json::to_string(&old).unwrap()).unwrap();
    assert!(serde_json::to_string(&moved).unwrap().contains(r#""vitals.Health":{"0v1":5}"#));
    let through_ron: Grown = ron::from_str(&ron::to_string(&moved).unwrap()).unwrap();
    let through_postcard: Grown = postcard::from_bytes(&postcard::to_allocvec(&moved).unwrap()).unwrap();
    for grown in [through_ron, through_postcard] {
        assert_eq!((grown.get::<Health>(hero), grown.count::<i8>()), (Some(&Health(5)), 0));
        assert_eq!((grown.resource::<u64>(), grown.resource::<u8>()), (&1, &3));
    }
}

#[test]
fn a_resource_that_the_save_lacks_is_listed_and_its_hooks_write_nothing_else() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Born;
    fn born(_: Entity, _: &Health, mut alive: ResMut<i32>, mut ever: ResMut<u64>, mut news: EventsMut<Born>) {
        (*alive, *ever) = (*alive + 1, *ever + 1);
        news.send(Born);
    }
    registry! {
        struct Counted {
            capacity: 8,
            version: 1,
            components: { #[on_add = born] #[alias = "Hp"] Health: Dense },
            resources: { Alive = i32, #[alias = "Gold"] Score = u64, #[transient] Cache = u8 },
            events: { Born: 1 },
        }
    }
    let mut old = Older::new();
    old.spawn_batch([(Health(1),), (Health(2),), (Health(3),)]);
    *old.resource_mut::<u64>() = 50;
    for format in FORMATS {
        let mut new = Counted::new();
        assert_eq!(format.load(&mut new, &format.save(&old)).unwrap().missing, ["Alive"]);
        assert_eq!((*new.resource::<i32>(), *new.resource::<u64>(), new.events::<Born>().len()), (3, 50, 0));
        let save = format.save(&new);
        assert!(format.load(&mut new, &save).unwrap().missing.is_empty() && *new.resource::<i32>() == 3);
    }
    assert_eq!(*serde_json::from_slice::<Counted>(&Format::Json.save(&old)).unwrap().resource::<i32>(), 3);
}

#[test]
fn a_save_from_a_newer_game_is_refused_unless_that_is_allowed() {
    registry! { struct Next { capacity: 1, version: 2, components: {} } }
    for format in FORMATS {
        let (save, mut old) = (format.save(&Next::new()), Older::new());
        assert_mentions(format.load(&mut old, &save), &["too new", "version 2", "version 1", "allow_newer(true)"]);
        assert_eq!(format.load_with(&mut old, &save, LoadOptions::default().allow_newer(true)).unwrap().version, 2);
    }
    assert!(serde_json::from_slice::<Older>(&Format::Json.save(&Next::new())).is_err());
}

#[test]
fn a_dead_handle_stays_dead_through_builds_with_a_lower_capacity() {
    registry! { struct Tiny { capacity: 2, version: 1, components: {}, resources: { Gold = u64 } } }
    let mut world = Older::new();
    let mut dead = Vec::new();
    for count in [200, 100, 3] {
        dead.extend((0..count).map(|_| world.create()));
        world.clear();
    }
    for format in FORMATS {
        let tiny: Tiny = format.carry(&format.carry::<Tiny>(&world).unwrap()).unwrap();
        let mut back: Older = format.carry(&tiny).unwrap();
        (0..Older::CAPACITY).for_each(|_| assert!(!dead.contains(&back.create())));
    }
}

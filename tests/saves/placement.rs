//! Saves of registries under `placement: ByKind`.

use ecs_registry::prelude::*;
use serde_json::{Value, json};

use crate::formats::{FORMATS, Format, assert_mentions};
use crate::game::{Frozen, Health, Placed, Position, Rearranged, START, entity, played};

/// Saves of [`village`]. Never change them.
const FIXTURES: [(Format, &[u8]); 3] = [
    (Format::Json, include_bytes!("fixtures/format-2-by-kind.json")),
    (Format::Ron, include_bytes!("fixtures/format-2-by-kind.ron")),
    (Format::Postcard, include_bytes!("fixtures/format-2-by-kind.postcard")),
];

const HOME: Position = Position { x: 1.0, y: 2.0 };

/// Three kinds on pages 0, 2 and 3. Page 1 was used and is free, and 192 has changed since it was spawned.
fn village() -> Placed {
    let mut world = Placed::new();
    let [_, gone, ..] =
        [world.spawn((HOME, Health(5))), world.spawn((Frozen,)), world.create(), world.spawn((Health(7), HOME))];
    let ghost = world.spawn((HOME,));
    world.add(ghost, Frozen);
    world.destroy(gone);
    world
}

fn next_handles(world: &mut Placed) -> [Entity; 4] {
    [world.spawn((HOME,)), world.create(), world.spawn((Health(0), HOME)), world.spawn((HOME, Frozen))]
}

#[test]
fn each_fixture_loads_with_its_handles_and_its_pages() {
    for (format, save) in FIXTURES {
        let mut world = Placed::new();
        format.load(&mut world, save).unwrap();
        assert!(world.entities().eq([0, 1, 128, 192].map(|index| entity(index, 1))), "{format:?}");
        assert!(world.view::<&Health>().iter().eq(&[Health(5), Health(7)]) && world.has::<Frozen>(entity(192, 1)));
        assert_eq!(next_handles(&mut world), [entity(193, 1), entity(129, 1), entity(2, 1), entity(64, 2)]);
    }
}

#[test]
fn a_save_loads_under_the_other_placement_with_its_handles() {
    for format in FORMATS {
        let mut lowest: Rearranged = format.carry(&village()).unwrap();
        assert!(lowest.entities().eq(village().entities()));
        assert_eq!((lowest.checksum(), lowest.create()), (village().checksum(), entity(2, 1)));

        let original = played::<Rearranged>();
        let mut by_kind: Placed = format.carry(&original).unwrap();
        assert!(by_kind.entities().eq(original.entities()));
        assert_eq!((by_kind.checksum(), by_kind.create().index()), (original.checksum(), 64));
        while by_kind.try_create().is_ok() {}
        assert_eq!(by_kind.len(), Placed::CAPACITY);
    }
}

#[test]
fn with_no_placement_each_page_goes_to_the_kind_of_its_first_entity() {
    let mut world = Placed::new();
    Format::Json.load(&mut world, &with_runs(json!([]))).unwrap();
    assert_eq!(next_handles(&mut world), [entity(64, 2), entity(129, 1), entity(2, 1), entity(193, 1)]);
}

fn with_runs(runs: Value) -> Vec<u8> {
    let mut save = serde_json::to_value(village()).unwrap();
    save["placement"] = runs;
    save.to_string().into_bytes()
}

#[test]
fn a_page_table_that_lies_is_refused_and_changes_nothing() {
    let run = |first: u32, pages: u32| json!([first, pages, false, [(["Position", "Health"][first as usize % 2])]]);
    let lies = [
        (json!([run(0, 1), run(2, 1)]), "page 3 holds entities, and is in no run"),
        (json!([run(0, 3), run(2, 2)]), "page 2 starts before"),
        (json!([run(2, 2), run(0, 1)]), "page 0 starts before"),
        (json!([run(0, 0), run(2, 2)]), "page 0 has no pages"),
    ];
    let mut world = played::<Placed>();
    let before = Format::Postcard.save(&world);
    for (runs, words) in lies {
        assert_mentions(Format::Json.load(&mut world, &with_runs(runs)), &["`placement`", "damaged", words]);
    }
    assert_mentions(Format::Json.load(&mut world, &with_runs(json!([[0, 4]]))), &["`placement`", "length 2"]);
    assert_eq!(Format::Postcard.save(&world), before);
}

#[test]
fn runs_may_be_empty_pass_the_capacity_or_name_what_is_gone() {
    let runs = json!([[0, 4, false, ["Position", "Gone"]], [9, u32::MAX, false, ["Frozen"]], [u32::MAX, 1, true, []]]);
    let mut world = Placed::new();
    Format::Json.load(&mut world, &with_runs(runs)).unwrap();
    assert_eq!([world.spawn((HOME,)), world.spawn((Frozen,)), world.create()].map(Entity::index), [2, 9 * 64, 4 * 64]);
}

#[test]
fn a_kind_with_no_entity_keeps_its_pages_through_a_save() {
    for format in FORMATS {
        let (mut original, mut loaded) = (village(), format.carry::<Placed>(&village()).unwrap());
        assert_eq!(next_handles(&mut loaded), next_handles(&mut original));
        assert_eq!(loaded.spawn((Frozen,)), entity(64, 2));
    }
}

#[test]
fn any_changed_byte_fails_or_loads_a_registry_that_fills_exactly() {
    let (format, save) = FIXTURES[2];
    for (at, byte) in (0..save.len()).flat_map(|at| [0, 1, 3, 0x7f, 0xff].map(|byte| (at, byte))) {
        let (mut save, mut world) = (save.to_vec(), Placed::new());
        save[at] = byte;
        if format.load(&mut world, &save).is_ok() {
            let mut again: Placed = format.carry(&world).unwrap();
            assert_eq!(next_handles(&mut again), next_handles(&mut world));
            while world.try_create().is_ok() {}
            assert_eq!(world.entities().count(), Placed::CAPACITY);
        }
    }
}

#[test]
fn a_kind_follows_an_alias_and_loses_what_is_skipped() {
    registry! {
        struct Later {
            capacity: 1000,
            placement: ByKind,
            version: 3,
            components: { Frozen: Empty, #[alias = "Position"] Place = Position: Dense },
            resources: { Score = u64: START },
        }
    }
    let mut world = Later::new();
    Format::Json.load_with(&mut world, FIXTURES[0].1, LoadOptions::default().skip_unknown(true)).unwrap();
    assert_eq!(world.spawn((HOME,)), entity(2, 1));
}

#[test]
fn a_lower_capacity_does_without_spare_pages_but_not_without_entities() {
    registry! { struct Roomy { capacity: 9_000, placement: ByKind, components: { Frozen: Empty } } }
    registry! { struct Tight { capacity: 300, placement: ByKind, components: { Frozen: Empty } } }
    let mut world = Roomy::new();
    world.spawn_batch([const { (Frozen,) }; 260]);
    assert_eq!(Format::Postcard.carry::<Tight>(&world).unwrap().spawn((Frozen,)), entity(260, 1));
    world.create();
    assert_mentions(Format::Postcard.carry::<Tight>(&world), &["raise `capacity`"]);
}

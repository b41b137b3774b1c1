//! Saves in format 2 with layers and relations, which every later release must open. Never change the fixtures.

use ecs_registry::Relations;
use ecs_registry::prelude::*;

use crate::formats::{FORMATS, Format, assert_mentions};
use crate::game::{Health, Position, World, entity};
use crate::layered::{AimsAt, ChildOf, Layered, LayeredLowest, convoy};

const FIXTURES: [(Format, &[u8]); 3] = [
    (Format::Json, include_bytes!("fixtures/format-2-layers.json")),
    (Format::Ron, include_bytes!("fixtures/format-2-layers.ron")),
    (Format::Postcard, include_bytes!("fixtures/format-2-layers.postcard")),
];

#[test]
fn each_fixture_loads_whole_under_each_placement() {
    let [tank, wreck, left, right] = [0, 1, 64, 65].map(|index| entity(index, 1));
    for (format, save) in FIXTURES {
        let (mut world, mut lowest) = (Layered::new(), LayeredLowest::new());
        assert_eq!(format.load(&mut world, save).unwrap().version, 5);
        assert_eq!(world, convoy(), "{format:?}");

        format.load(&mut lowest, save).unwrap();
        assert!(lowest.sources::<ChildOf>(tank).eq([right, left]) && lowest.target::<AimsAt>(wreck) == Some(tank));
        assert_eq!((lowest.get(wreck), lowest.resource()), (Some(&Position { x: 4.0, y: 1.0 }), &1.5_f32));
        assert_eq!(lowest.checksum(), world.checksum());
    }
}

#[test]
fn a_registry_with_layers_opens_the_save_of_one_without() {
    for format in FORMATS {
        let mut old = World::new();
        let hero = old.spawn((Position { x: 1.0, y: 2.0 }, Health(3)));
        let new: Layered = format.carry(&old).unwrap();
        assert_eq!(new.fetch::<(&Position, &Health)>(hero), old.fetch::<(&Position, &Health)>(hero));
    }
}

#[test]
fn a_registry_without_layers_opens_the_save_of_one_with_unless_it_would_lose_something() {
    registry! {
        struct Flat {
            capacity: 100,
            version: 5,
            components: { #[alias = "space.Position"] Position: Dense, Health: Dense, Frozen = crate::game::Frozen: Empty },
            resources: { Score = u64, #[alias = "space.Gravity"] Gravity = f32 },
        }
    }
    let mut unlinked = Layered::new();
    let hero = unlinked.spawn((Health(3),));
    for (format, save) in FIXTURES {
        assert_eq!(format.carry::<Flat>(&unlinked).unwrap().get(hero), Some(&Health(3)));
        assert_mentions(format.load(&mut Flat::new(), save), &["`relations`", "unknown name `"]);
    }
    let skipping = Format::Json.load_with(&mut Flat::new(), FIXTURES[0].1, LoadOptions::default().skip_unknown(true));
    assert_eq!(skipping.unwrap().skipped.len(), 2);
}

#[test]
fn every_truncation_fails_and_any_changed_byte_fails_or_loads_a_whole_registry() {
    let (format, save) = FIXTURES[2];
    for at in 0..save.len() {
        assert!(format.load(&mut Layered::new(), &save[..at]).is_err());
        for byte in [0, 1, 0x40, 0x41, 0xff] {
            let (mut world, mut save) = (Layered::new(), save.to_vec());
            save[at] = byte;
            if format.load(&mut world, &save).is_ok() {
                assert_eq!(format.carry::<Layered>(&world).unwrap().checksum(), world.checksum());
                world.entities().collect::<Vec<_>>().into_iter().for_each(|entity| _ = world.destroy(entity));
                assert!(world.is_empty());
            }
        }
    }
}

//! Saves in format 1, which every release must open. Add fixtures for a new format; never change these.

use ecs_registry::prelude::*;

use crate::formats::Format;
use crate::game::{Placed, Rearranged, World, played};

pub const JSON: &str = include_str!("fixtures/format-1.json");
pub const RON: &str = include_str!("fixtures/format-1.ron");
pub const POSTCARD: &[u8] = include_bytes!("fixtures/format-1.postcard");

pub const FIXTURES: [(Format, &[u8]); 3] =
    [(Format::Json, JSON.as_bytes()), (Format::Ron, RON.as_bytes()), (Format::Postcard, POSTCARD)];

#[test]
fn each_fixture_loads_as_the_game_that_wrote_it() {
    for (format, save) in FIXTURES {
        let mut world = World::new();
        assert_eq!(format.load(&mut world, save).unwrap().version, 3);
        assert_eq!(world, played::<World>(), "{format:?}");
        // Equality leaves out dead slots and time, which a save shows.
        let [loaded, original] = [world, played()].map(|world| serde_json::to_value(world).unwrap());
        ["dead", "schedules", "dt"].into_iter().for_each(|part| assert_eq!(loaded[part], original[part], "{format:?}"));

        let mut rearranged = Rearranged::new();
        format.load(&mut rearranged, save).unwrap();
        assert_eq!(rearranged, played::<Rearranged>(), "{format:?}");
    }
}

#[test]
fn each_fixture_loads_whole_under_the_default_placement() {
    for (format, save) in FIXTURES {
        let mut world = Placed::new();
        format.load(&mut world, save).unwrap();
        assert_eq!(world.checksum(), played::<World>().checksum(), "{format:?}");
        while world.try_create().is_ok() {}
        assert_eq!(world.entities().count(), Placed::CAPACITY);
    }
}

#[test]
fn deserialize_reads_them_too() {
    assert_eq!(serde_json::from_str::<World>(JSON).unwrap(), played::<World>());
    assert_eq!(ron::from_str::<World>(RON).unwrap(), played::<World>());
    assert_eq!(postcard::from_bytes::<World>(POSTCARD).unwrap(), played::<World>());
}

#[test]
fn blocks_have_gaps_masks_and_generations_a_byte_at_a_time() {
    let json = r#"{
        "format": 1,
        "entities": ["64v1", "65v2", "68v259", "256v7"],
        "components": { "Health": { "65v2": 8, "256v7": 9 } }
    }"#;
    let bytes = [
        &[1, 3][..],
        &[2, 1, 0b10011, 6, 1, 2, 3, 0, 0, 1, 2, 0b1, 1, 7],
        &[0, 0],
        b"\x01\x06Health",
        &[2, 1, 0b10, 8, 2, 0b1, 9],
        b"\x01\x05Score\x64",
        &[0, 0, 0, 0, 0],
    ];
    let world: Rearranged = serde_json::from_str(json).unwrap();
    assert_eq!(postcard::from_bytes::<Rearranged>(&bytes.concat()).unwrap(), world);
    // Later formats add parts at the end.
    assert!(Format::Postcard.save(&world)[1..].starts_with(&bytes.concat()[1..]));
}

#[test]
fn an_entity_is_text_where_people_read_it_and_bits_elsewhere() {
    let entity = crate::game::entity(7, 2);
    assert_eq!(Format::Json.save(&entity), br#""7v2""#);
    assert_eq!(Format::Postcard.save(&entity), Format::Postcard.save(&entity.to_bits()));
    for entity in [entity, Entity::DANGLING] {
        assert_eq!(serde_json::from_slice::<Entity>(&Format::Json.save(&entity)).unwrap(), entity);
        assert_eq!(postcard::from_bytes::<Entity>(&Format::Postcard.save(&entity)), Ok(entity));
    }
    for text in ["", "7", "7v", "v2", "7v0", "-1v1", "7v2v3", "4294967296v1"] {
        let error = serde_json::from_value::<Entity>(text.into()).unwrap_err();
        assert!(error.to_string().contains("an entity such as \"7v2\""), "{error}");
    }
    assert!(postcard::from_bytes::<Entity>(&[7]).is_err());
}

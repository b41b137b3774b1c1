//! What is written without an error loads: in each format, and inside the types that serde buffers.

use std::collections::BTreeMap;

use ecs_registry::SaveHeader;
use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

use crate::codecs::CODECS;
use crate::codecs::Codec::{self, *};
use crate::formats::assert_mentions;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Aim(Option<Entity>);
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Frozen;

registry! {
    struct World {
        capacity: 200,
        placement: ByKind,
        version: 4,
        components: { Aim: Dense, Frozen: Empty },
        resources: { Prefab = Blueprint<World>, Leader = Option<Entity> },
        relations: { ChildOf: Tree },
    }
}

struct ChildOf;

/// Everything but what TOML cannot hold.
fn plain() -> World {
    let mut world = World::new();
    let all: Vec<_> = (0..70).map(|_| world.create()).collect();
    world.destroy(all[3]);
    world.set_enabled(all[4], false);
    world.spawn((Aim(Some(all[69])),));
    [7, u64::MAX].into_iter().for_each(|number| world.tag(all[1], number));
    ["", "7", "a.b \"c\"", &"x".repeat(5000)].into_iter().for_each(|name| world.tag(all[68], name));
    [9, 2, 66].into_iter().for_each(|child| ecs_registry::Relations::link::<ChildOf>(&mut world, all[child], all[5]));
    *world.resource_mut() = Blueprint::<World>::new().with(Frozen).with(Aim(Some(all[0])));
    *world.resource_mut() = Some(all[2]);
    Schedule::<World>::named("y".repeat(5000)).run(&mut world, std::time::Duration::from_millis(1500));
    world
}

fn full(codec: Codec) -> World {
    let mut world = plain();
    if codec != Toml {
        world.spawn((Aim(None), Frozen));
    }
    world
}

/// Postcard cannot read what serde buffers, whatever is in it, and RON loses newtypes there unless it unwraps them.
fn self_describing() -> impl Iterator<Item = Codec> {
    CODECS.into_iter().filter(|codec| ![Postcard, Ron, RonWithNames].contains(codec))
}

#[test]
fn a_registry_comes_back_from_each_format() {
    CODECS.into_iter().for_each(|codec| codec.assert_carries(&full(codec)));
}

/// Each of serde's buffered forms around a `T`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Wrapped<T> {
    tagged: Tagged<T>,
    untagged: Untagged<T>,
    flattened: Flattened<Inner<T>>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged<T> {
    Field { value: T },
    Whole(T),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged<T> {
    Text { text: String },
    Value(T),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flattened<T> {
    title: String,
    #[serde(flatten)]
    rest: T,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Inner<T> {
    value: T,
}

fn wrapped<T: Clone>(value: T) -> Wrapped<T> {
    Wrapped {
        tagged: Tagged::Field { value: value.clone() },
        untagged: Untagged::Value(value.clone()),
        flattened: Flattened { title: "one".into(), rest: Inner { value } },
    }
}

#[test]
fn handles_come_back_from_the_buffer_as_values_and_as_keys() {
    let entity = World::new().create();
    self_describing().for_each(|codec| codec.assert_carries(&wrapped(BTreeMap::from([(entity, [Entity::DANGLING])]))));
}

#[test]
fn plain_ron_brings_handles_in_newtypes_markers_and_tags_back_from_the_buffer() {
    let mut world = plain();
    world.spawn((Frozen,));
    Ron.assert_carries(&wrapped(world));
}

#[test]
fn a_registry_comes_back_from_the_buffer() {
    for codec in self_describing() {
        codec.assert_carries(&wrapped(full(codec)));
    }
}

#[test]
fn a_registry_may_share_its_map_with_other_fields() {
    for codec in self_describing() {
        codec.assert_carries(&Tagged::Whole(full(codec)));
        codec.assert_carries(&Flattened { title: "one".into(), rest: full(codec) });
    }
}

#[test]
fn a_blueprint_may_share_its_map_with_other_fields() {
    let blueprint = plain().resource::<Blueprint<World>>().clone();
    for codec in self_describing() {
        codec.assert_carries(&Flattened { title: "one".into(), rest: blueprint.clone() });
    }
}

#[test]
fn a_buffered_save_cannot_switch_a_marker_off() {
    let save = r#"{ "kind": "Whole", "format": 1, "entities": ["0v1"], "components": { "Frozen": { "0v1": false } } }"#;
    assert_mentions(Json.read::<Tagged<World>>(save.as_bytes()), &["cannot switch `Frozen` off"]);
}

#[test]
fn what_toml_cannot_hold_is_an_error_that_names_it() {
    let with = |blueprint: Blueprint<World>| {
        let mut world = plain();
        world.spawn(&blueprint);
        Toml.write(&world)
    };
    assert_mentions(with(Blueprint::new().with(Aim(None))), &["would lose a `Aim`"]);
    assert_mentions(with(Blueprint::new().with(Frozen)), &["Frozen"]);
    assert_mentions(Toml.write(&World::new()), &["would lose a `Leader`"]);
    assert_mentions(Toml.write(&Blueprint::<World>::new().with(Aim(None))), &["would lose a `Aim`"]);
    assert!(toml::Value::try_from(World::new()).unwrap_err().to_string().contains("would lose a `Leader`"));
}

#[test]
fn bitcode_is_refused_with_an_error() {
    assert!(bitcode::serialize(&full(Json)).is_err());
    assert!(bitcode::serialize(plain().resource::<Blueprint<World>>()).is_err());
    let handles = [Entity::DANGLING, World::new().create()];
    assert_eq!(bitcode::deserialize::<[Entity; 2]>(&bitcode::serialize(&handles).unwrap()).unwrap(), handles);
}

#[test]
fn the_header_is_read_alone_in_each_format() {
    for codec in CODECS {
        let header: SaveHeader = codec.read(&codec.write(&full(codec)).unwrap()).unwrap();
        assert_eq!((header.format, header.version), (3, 4), "{codec:?}");
    }
    let header: SaveHeader = Json.read(br#"{ "future": [1], "format": 9 }"#).unwrap();
    assert_eq!((header.format, header.version), (9, 0));
    assert_mentions(Json.read::<SaveHeader>(b"{}"), &["missing field `format`"]);
}

/// A debug build has another loop for these.
#[test]
fn a_registry_of_many_components_writes_the_same_blocks_and_reads_them() {
    macro_rules! wide {
        ($($name:ident $len:literal)*) => {
            registry! { struct Wide { capacity: 200, components: { $($name = [u8; $len]: Packed<1>,)* Aim: Sparse<70> } } }
        };
    }
    wide!(A 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I 9 J 10 K 11 L 12 M 13 N 14 O 15 P 16);
    registry! { struct Narrow { capacity: 200, components: { Aim: Dense } } }

    let mut narrow = Narrow::new();
    narrow.spawn_batch((0..70).map(|n| (Aim(Entity::from_bits(n << 32)),)));
    let save = Postcard.write(&narrow).unwrap();
    assert_eq!(Postcard.write(&Postcard.read::<Wide>(&save).unwrap()), Ok(save));
    narrow.spawn((Aim(None),));
    assert!(Postcard.read::<Wide>(&Postcard.write(&narrow).unwrap()).is_err());
}
